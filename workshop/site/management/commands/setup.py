from typing import Any

from django.core.management import call_command

from workshop.management.base import SiteCommand
from workshop.site.backups.archive import safety_backup
from workshop.site.backups.database import create_tables, has_tables, is_migrated
from workshop.store.locks import turn_to_set_up
from workshop.store.starter.loading import load_starter_content


class Command(SiteCommand):
    help = "Migrate the database and, on a new home, load and publish the starter content."
    needs_setup = False

    @turn_to_set_up()
    def handle(self, *args: Any, **options: Any) -> None:
        if not has_tables():
            create_tables()
        elif not is_migrated():
            self.stdout.write(f"Backed up to {safety_backup('upgrade')} before upgrading.")
            call_command("migrate", verbosity=0, skip_checks=True)
        if load_starter_content(self.draft):
            self.stdout.write("Loaded and published the starter content.")
