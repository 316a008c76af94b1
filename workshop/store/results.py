"""What a write comes to for each record, and how the tables and the revisions keep it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import CharField
from django.db.models.functions import Cast
from django.utils import timezone

from workshop.content.kinds import Kind
from workshop.models import Action, Batch, Revision
from workshop.specs.text import search_text
from workshop.store.bulk import insert_rows
from workshop.store.tables import Values, among, table_of

REVISION_COLUMNS = ("batch_id", "branch", "kind", "record_uid", "record_id", "version", "action", "values", "before")


@dataclass(slots=True)
class ChangeResult:
    """References are uids; `Draft.with_public_keys` makes them readable."""

    index: int
    kind: Kind
    uid: str
    version: int
    action: Action | None
    """None where nothing differs."""
    values: Values
    before: Values
    """The earlier value of each field that an update changes."""
    earlier_version: int = 0

    @classmethod
    def between(cls, kind: Kind, uid: str, version: int, old: Values | None, new: Values | None) -> "ChangeResult":
        action = Action.CREATE if old is None else Action.DELETE if new is None else Action.UPDATE
        before = {name: value for name, value in old.items() if new[name] != value} if old and new else {}
        return cls(0, kind, uid, version, action, new or old or {}, before)

    @property
    def id(self) -> str:
        return str(self.values["id"])


def log_results(batch: Batch, results: Sequence[ChangeResult]) -> None:
    branch = batch.branch_id or 0
    rows = [
        (batch.pk, branch, each.kind.key, each.uid, each.id, each.version, str(each.action), each.values, each.before)
        for each in results
    ]
    insert_rows(Revision, REVISION_COLUMNS, rows)


def store_results(kind: Kind, results: list[ChangeResult]) -> None:
    for piece in among(table_of(kind), "uid", [result.uid for result in results if result.action == Action.DELETE]):
        piece.delete()
    # Renamed records give up their ids first, so that two can swap.
    for piece in among(table_of(kind), "uid", [result.uid for result in results if "id" in result.before]):
        piece.update(id_key=Cast("uid", CharField()))
    now, specs = timezone.now(), kind.stored_specs
    columns = ["uid", "version", "updated_at", "id_key", "search_text", *(spec.column for spec in specs.values())]
    rows = [
        (each.uid, each.version, now, each.id.lower(), search_text(each.values), *map(each.values.__getitem__, specs))
        for each in results
        if each.action != Action.DELETE
    ]
    insert_rows(kind.model, columns, rows, replacing=["uid"])
