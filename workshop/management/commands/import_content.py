from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from workshop.content.kinds import kind_named
from workshop.exchange import report
from workshop.exchange.bundle import Bundle
from workshop.exchange.importing import ImportOptions, ImportReview, run_import
from workshop.exchange.merging import Side
from workshop.exchange.reading import Unreadable, printable
from workshop.management.base import SiteCommand


class Command(SiteCommand):
    help = "Imports a pack, a Cyber Top or Godot folder, a workbook or a CSV file: all of it, or nothing."
    takes_branch = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, metavar="PATH")
        parser.add_argument("--kind", help="import only this kind; also names the kind of a table that does not say")
        parser.add_argument("--encoding", default="", metavar="NAME", help="of a text file, such as gbk or big5")
        parser.add_argument("--dry-run", action="store_true", help="show what would change, and change nothing")
        parser.add_argument("--skip-invalid", action="store_true", help="leave out what is refused; import the rest")
        parser.add_argument(
            "--prefer",
            choices=list(map(str, Side)),
            help="whose value stays where the file would undo newer work on the site, or a deletion",
        )

    def handle(self, *args: Any, path: Path, kind: str | None, prefer: str | None, **flags: Any) -> None:
        options = ImportOptions(
            kind_named(kind) if kind else None,
            flags["dry_run"],
            flags["skip_invalid"],
            Side(prefer) if prefer else None,
            flags["encoding"],
        )
        try:
            review = run_import(self.draft, None, Bundle.of_path(Path(path)), options)
        except Unreadable as error:
            if error.readings:
                raise CommandError(f"{error}\nName the right one with --encoding.") from None
            raise
        if options.dry_run or flags["verbosity"] > 1:
            self._print_records(review)
        for note in review.notes:
            self.stdout.write(note)
        if review.obstacles:
            raise CommandError(_refusal(review, options))
        for line in report.listing(review.faults):
            self.stdout.write(f"Skipped {line}")
        summary = "{added} added, {changed} changed, {unchanged} unchanged".format(**report.counts(review))
        if review.kept:
            summary += f", {review.kept} newer on the site"
        self.stdout.write(f"Dry run: {summary}. Nothing was written." if options.dry_run else f"Imported: {summary}.")

    def _print_records(self, review: ImportReview) -> None:
        for record in report.records(self.draft, review, len(review.outcomes)):
            self.stdout.write(f"{'+' if record.is_new else '~'} {record.kind.key}.{record.entry['id']}")
            for field in record.fields:
                sides = [field.new] if record.is_new else [field.old, field.new]
                self.stdout.write(f"    {field.spec.name}: {' -> '.join(printable(side, 300) for side in sides)}")
            if record.keeps_source:
                self.stdout.write("    (the file's own keys and order, kept for export)")


def _refusal(review: ImportReview, options: ImportOptions) -> str:
    lines = ["Nothing was imported.", *report.listing(review.obstacles)]
    if review.faults and not options.skip_invalid:
        lines.append("Fix these, or add --skip-invalid to import the rest.")
    if any(clash.side is None for clash in review.clashes):
        lines.append("Settle the clashes with --prefer file or --prefer saved, or one by one in the browser.")
    return "\n".join(lines)
