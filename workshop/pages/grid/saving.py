"""Checks or saves the grid's edits as one batch."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from uuid import UUID, uuid4

from pydantic import BaseModel, Field

from accounts.models import User
from workshop.content.kinds import Kind
from workshop.models import Origin
from workshop.pages.grid.cells import cell_text, cell_value, grid_specs, rows_of
from workshop.specs import Invalid
from workshop.store.draft import Draft
from workshop.store.tables import among
from workshop.store.writing import Change, Problem, Refused, write

MOST_ROWS = 50_000
FIRST_VERSION = 1


class RowEdit(BaseModel):
    uid: UUID = Field(default_factory=uuid4)
    """The grid names a new row itself, so that sending it twice makes one record."""
    version: int | None = None
    """None for a new row."""
    cells: dict[str, str] = {}
    delete: bool = False


class Edits(BaseModel):
    rows: list[RowEdit] = Field(max_length=MOST_ROWS)
    check_only: bool = False


def apply_edits(draft: Draft, user: User, kind: Kind, edits: Edits) -> dict[str, Any]:
    """Answers for each edited row, in order: its problems, how its cells were read, and how it is stored now.

    A row is sent back only where that differs from what the grid holds.
    """
    answers: list[dict[str, Any]] = [{"problems": [], "read": {}, "stored": None} for _row in edits.rows]
    problems: list[Problem] = []
    changes: dict[int, Change] = {}
    created, gone = _done_already(draft, kind, edits.rows)
    specs = {spec.name: spec for spec in grid_specs(draft, kind)}
    for index, row in enumerate(edits.rows):
        values: dict[str, Any] = {}
        for name, text in row.cells.items():
            try:
                values[name] = value = cell_value(specs[name], text) if name in specs else text
            except Invalid as error:
                problems.append(Problem(index, kind.key, "", name, str(error)))
            else:
                if name in specs and (tidy := cell_text(specs[name], value)) != text and "°" not in tidy:
                    answers[index]["read"][name] = tidy
        if row.uid not in gone:
            version = FIRST_VERSION if row.uid in created else row.version
            changes[index] = Change(kind.key, values, str(row.uid), version, row.delete)
    batch, places = None, list(changes)
    try:
        batch = write(
            draft, user, list(changes.values()), Origin.GRID, dry_run=edits.check_only or bool(problems)
        ).batch
    except Refused as refusal:
        problems += [replace(problem, index=places[problem.index]) for problem in refusal.problems]
    for problem in problems:
        answers[problem.index]["problems"].append(
            {"field": problem.field, "message": problem.message, "clash": bool(problem.clash)}
        )
    versions = {row.uid: row.version for row in edits.rows}
    moved = [uid for uid, version in _versions(draft, kind, versions).items() if version != versions[uid]]
    stored = {cells[0]: cells for cells in rows_of(list(specs.values()), draft.versioned(kind, moved))}
    for row, answer in zip(edits.rows, answers, strict=True):
        answer["stored"] = stored.get(str(row.uid))
    return {"rows": answers, "saved": not problems and not edits.check_only, "batch": batch and batch.pk}


def _done_already(draft: Draft, kind: Kind, rows: list[RowEdit]) -> tuple[set[UUID], set[UUID]]:
    """The new rows that were created and the unwanted ones that are gone, as after a save whose answer was lost."""
    firsts = draft.revisions.filter(kind=kind.key, version=FIRST_VERSION)
    pieces = among(firsts, "record_uid", [row.uid for row in rows if row.version is None])
    unwanted = {row.uid for row in rows if row.delete}
    return (
        {uid for piece in pieces for uid in piece.values_list("record_uid", flat=True)},
        unwanted - _versions(draft, kind, unwanted).keys(),
    )


def _versions(draft: Draft, kind: Kind, uids: Iterable[UUID]) -> dict[UUID, int]:
    return {UUID(found["uid"]): found["version"] for found in draft.select(kind, ["version"], uids)}
