"""Reads and writes a branch's own rows."""

from collections.abc import Collection, Iterable

from workshop.models import Branch, BranchRecord
from workshop.store.bulk import insert_rows
from workshop.store.tables import among

COLUMNS = ("branch_id", "uid", "kind", "forked_at", "version", "updated_at", "base", "values", "blocked")


def touched_records(branch: Branch, uids: Collection[str] | None = None) -> dict[str, BranchRecord]:
    """By uid: those among the uids, or all."""
    records = BranchRecord.objects.filter(branch=branch).order_by("pk")
    return {
        str(record.uid): record
        for piece in ([records] if uids is None else among(records, "uid", uids))
        for record in piece
    }


def save_records(records: Iterable[BranchRecord]) -> None:
    rows = [[getattr(record, column) for column in COLUMNS] for record in records]
    insert_rows(BranchRecord, COLUMNS, rows, replacing=("branch_id", "uid"))
