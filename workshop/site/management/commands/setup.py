from typing import Any

from django.core.management import call_command

from workshop.commands import SiteCommand
from workshop.starter.loading import load_starter_content


class Command(SiteCommand):
    help = "Migrate the database and, on a new home, load and publish the starter content."
    needs_setup = False

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        if load_starter_content():
            self.stderr.write("Loaded and published the starter content.", str)
