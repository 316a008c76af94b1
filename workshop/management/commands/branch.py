from argparse import ArgumentParser
from typing import Any

import orjson
from django.core.management.base import CommandError

from workshop.management.base import SiteCommand
from workshop.store.branches.closing import delete_branch
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.merging import Winner, merge_branch
from workshop.store.branches.names import branch_named, create_branch, listed_branches
from workshop.store.writing import Refused


class Command(SiteCommand):
    help = "Starts, merges, deletes and lists branches. Other commands work in one with --branch NAME."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        create = actions.add_parser("create", help="start a branch")
        merge = actions.add_parser("merge", help="put its changes into the draft, and close it")
        delete = actions.add_parser("delete", help="delete it with its changes and comments")
        for action in (create, merge, delete):
            action.add_argument("name", metavar="NAME")
        merge.add_argument("--prefer", choices=list(map(str, Winner)), help="the side that wins every clash")
        listing = actions.add_parser("list", help="name the open branches")
        listing.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *args: Any, action: str, name: str = "", **flags: Any) -> None:
        match action:
            case "create":
                self.stdout.write(f"Started branch {create_branch(self.draft, None, name).name}.")
            case "merge":
                self._merge(BranchDraft(branch_named(name)), flags["prefer"] and Winner(flags["prefer"]))
            case "delete":
                delete_branch(BranchDraft(branch := branch_named(name)), None)
                self.stdout.write(f"Deleted branch {branch.name}.")
            case "list" if flags["json"]:
                self.stdout.write(orjson.dumps([{"name": branch.name} for branch in listed_branches()]).decode())
            case "list":
                for branch in listed_branches():
                    self.stdout.write(branch.name)

    def _merge(self, branch: BranchDraft, prefer: Winner | None) -> None:
        try:
            batch = merge_branch(branch, None, prefer)
        except Refused as refusal:
            lines = ["Nothing was merged.", str(refusal)]
            if prefer is None and any(problem.id for problem in refusal.problems):
                lines.append("Settle the clashes with --prefer branch or --prefer draft, or one by one in the browser.")
            raise CommandError("\n".join(lines)) from None
        self.stdout.write(f"Merged {branch.branch.name}. Records changed: {batch.revisions.count() if batch else 0}.")
