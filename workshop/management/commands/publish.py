from argparse import ArgumentParser
from typing import Any

import orjson
from django.core.management.base import CommandError

from workshop.management.base import SiteCommand
from workshop.store.releases.current import current_release
from workshop.store.releases.items import uids_named
from workshop.store.releases.notes import patch_notes
from workshop.store.releases.publishing import FINDINGS_LISTED, candidate, publish


class Command(SiteCommand):
    help = "Check the draft, freeze it as the next release and print its patch notes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("-m", "--message", default="", metavar="NOTE", help="a note for players")
        parser.add_argument("--message-zh", default="", metavar="NOTE", help="the note in Chinese")
        parser.add_argument("--message-nl", default="", metavar="NOTE", help="the note in Dutch")
        parser.add_argument(
            "--only",
            action="extend",
            nargs="+",
            metavar="ITEM",
            help="release just the changes to these records, each KIND.ID, with what they need",
        )
        parser.add_argument("--dry-run", action="store_true", help="check the draft and publish nothing")
        parser.add_argument("--json", action="store_true", help="print the release as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        only = None if options["only"] is None else uids_named(self.draft, options["only"])
        shipped, previous = candidate(self.draft, only), current_release()
        brought = list(map(str, shipped.brought))
        for line in brought:
            self.stderr.write(f"Brought along: {line}", self.style.WARNING)
        warnings = shipped.warnings
        for warning in warnings[:FINDINGS_LISTED]:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)
        if options["dry_run"]:
            if shipped.blockers:
                raise CommandError("\n".join(map(str, shipped.blockers)))
            result: dict[str, Any] = {"published": False, "changes": len(shipped.changes)}
            text = (
                f"{'The selection' if only else 'The draft'} passes its checks. Records changed: {result['changes']}."
            )
        else:
            notes = options["message"], options["message_zh"], options["message_nl"]
            release = publish(self.draft, None, *notes, shipped=shipped)
            result = {"published": release != previous, "number": release.number, "digest": release.digest}
            text = f"Nothing has changed since release {release.number}, which stays current."
            if result["published"]:
                result["patch_notes"] = patch_notes(release)
                text = "\n".join([f"Published release {release.number}.\n", *result["patch_notes"].values()])
        if only:
            result |= {"brought": brought, "left_behind": shipped.left_behind}
            text += f"\nChanged records that stay unpublished: {shipped.left_behind}."
        self.stdout.write(
            orjson.dumps({**result, "warnings": list(map(str, warnings))}).decode() if options["json"] else text
        )
