import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import orjson

from workshop.api.file_schemas import file_schemas
from workshop.exchange.merging import Side
from workshop.exchange.report import MOST_PRINTED
from workshop.exchange.sync.local_site import LocalSite
from workshop.exchange.sync.messages import SyncedRecord, SyncedSite, SyncRefused
from workshop.exchange.sync.remote_site import RemoteSite
from workshop.exchange.sync.running import sync
from workshop.management.base import SiteCommand

SIGNS = {"create": "+", "update": "~", "delete": "-"}


class Command(SiteCommand):
    help = "Keeps the draft and a folder of KIND/ID.json files in step, both ways."
    takes_branch = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER")
        parser.add_argument("--prefer", choices=list(map(str, Side)), help="whose value stays in a clash")
        parser.add_argument("--site", metavar="URL", help="a running site; the token comes from SPINFORGE_TOKEN")
        parser.add_argument("--json", action="store_true", help="print the changes, or the problems, as JSON")

    def execute(self, *args: Any, **options: Any) -> Any:
        self.needs_setup = options["site"] is None
        return super().execute(*args, **options)

    def handle(self, *args: Any, folder: Path, prefer: str | None, site: str | None, **options: Any) -> None:
        token = os.environ.get("SPINFORGE_TOKEN", "").strip()
        other: SyncedSite = LocalSite(self.draft) if site is None else RemoteSite(site, token, self._branch_name)
        try:
            report = sync(Path(folder), other, file_schemas(), Side(prefer) if prefer else None)
        except SyncRefused as refusal:
            if options["json"]:
                self.stdout.write(orjson.dumps({"problems": refusal.problems}).decode())
            raise
        for warning in report.warnings:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)
        if options["json"]:
            self.stdout.write(orjson.dumps({**vars(report), "problems": []}, default=dict).decode())
        elif report.to_site or report.to_folder:
            self._list("To the site", report.to_site)
            self._list("To the folder", report.to_folder)
        else:
            self.stdout.write("The folder and the site are in step.")

    def _list(self, heading: str, records: list[SyncedRecord]) -> None:
        self.stdout.write(f"{heading}: {len(records) or 'nothing'}")
        # Of a long list, only the deletions are named.
        shown = records if len(records) <= MOST_PRINTED else [each for each in records if each.action == "delete"]
        for record in shown:
            self.stdout.write(f"  {SIGNS[record.action]} {record.kind}.{record.id}")
