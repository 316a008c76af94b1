from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from workshop.management.base import SiteCommand
from workshop.site.backups.archive import lost_files_warning, restore_backup


class Command(SiteCommand):
    help = "Replace this home with a backup, keeping a copy of what it held. Stop the site first."
    needs_setup = False
    needs_site_stopped = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path)

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        if kept := restore_backup(path):
            self.stdout.write(f"What this home held before is in {kept}.")
        self.stdout.write(f"Restored {path}.")
        if warning := lost_files_warning():
            self.stderr.write(warning)
