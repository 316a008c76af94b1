from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from workshop.management.base import SiteCommand
from workshop.site.backups.archive import lost_files_warning, write_backup


class Command(SiteCommand):
    help = "Write a consistent copy of the database, sprites and sounds to one zip file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path)

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        if path.is_dir():
            raise CommandError(f"{path} is a folder. Name the file to write, such as {path / 'spinforge.zip'}.")
        write_backup(path)
        self.stdout.write(f"Wrote {path}.")
        if warning := lost_files_warning():
            self.stderr.write(warning)
