from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from workshop.exchange.exporting import FORMATS, Export
from workshop.exchange.sheets.columns import kinds_named_in
from workshop.management.base import SiteCommand


class Command(SiteCommand):
    help = "Exports the draft or a release. cybertop, godot, and csv without --kind, write a folder."
    takes_branch = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, metavar="PATH")
        parser.add_argument("--format", required=True, choices=list(FORMATS))
        parser.add_argument("--kind", help="export only this kind")
        parser.add_argument("--release", metavar="NUMBER", help="export this release instead of the draft")

    def handle(self, *args: Any, path: Path, kind: str | None, release: str | None, **flags: Any) -> None:
        path = Path(path)
        if flags["format"] == "csv" and not kind and path.suffix.lower() == ".csv":
            if len(named := kinds_named_in([path.stem])) != 1:
                raise CommandError("A CSV file holds one kind. Add --kind, or name a folder to get a file for each.")
            kind = named[0].key
        export = Export.named(self.draft, flags["format"], kind or "", release)
        if export.is_folder and path.is_file():
            raise CommandError(f"{path} is a file, and this export is a folder.")
        for note in [*export.write(path), *export.caveats]:
            self.stdout.write(note)
        self.stdout.write(f"Exported to {path}.")
