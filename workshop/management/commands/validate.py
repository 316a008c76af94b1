from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import orjson
from django.core.management.base import CommandError

from workshop.exchange.report import listing
from workshop.exchange.sync.validating import validate
from workshop.management.base import SiteCommand


class Command(SiteCommand):
    help = "Runs the publish checks on a folder that `sync` keeps. It needs no site."
    needs_setup = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER")
        parser.add_argument("--json", action="store_true", help="print the problems and warnings as JSON")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        verdict = validate(Path(folder))
        for line in listing(verdict.warnings):
            self.stderr.write(f"Warning: {line}", self.style.WARNING)
        if options["json"]:
            self.stdout.write(orjson.dumps(verdict).decode())
        if verdict.problems:
            raise CommandError("\n".join(["The folder could not be published.", *listing(verdict.problems)]))
        if not options["json"]:
            self.stdout.write(f"The folder passes its checks. Records: {verdict.records}.")
