"""Checks or saves the grid's edits as one batch."""

from typing import Any
from uuid import UUID

from pydantic import BaseModel, Field

from accounts.models import User
from workshop.draft import among
from workshop.grid.cells import cell_text, cell_value, grid_specs, rows_of
from workshop.kinds import Kind
from workshop.models import Origin
from workshop.specs import Invalid
from workshop.writing import Change, Problem, Refused, write

MOST_ROWS = 50_000


class RowEdit(BaseModel):
    uid: UUID | None = None
    version: int | None = None
    cells: dict[str, str] = {}
    delete: bool = False


class Edits(BaseModel):
    rows: list[RowEdit] = Field(max_length=MOST_ROWS)
    check_only: bool = False


def apply_edits(user: User, kind: Kind, edits: Edits) -> dict[str, Any]:
    """Answers for each edited row, in order: its problems, how its cells were read, and how it is stored now.

    A row is sent back only where that differs from what the grid holds.
    """
    answers: list[dict[str, Any]] = [{"problems": [], "read": {}, "stored": None} for _row in edits.rows]
    problems: list[Problem] = []
    changes = []
    specs = {spec.name: spec for spec in grid_specs(kind)}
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
        changes.append(Change(kind.key, values, str(row.uid) if row.uid else None, row.version, row.delete))
    uids, batch = [change.uid for change in changes], None
    try:
        written = write(user, changes, Origin.GRID, dry_run=edits.check_only or bool(problems))
    except Refused as refusal:
        problems += refusal.problems
    else:
        batch = written.batch
        if batch:
            uids = [outcome.uid for outcome in written.outcomes]
    for problem in problems:
        answers[problem.index]["problems"].append(
            {"field": problem.field, "message": problem.message, "clash": bool(problem.clash)}
        )
    versions = {uid: row.version for uid, row in zip(uids, edits.rows, strict=True) if uid}
    moved = [
        uid
        for piece in among(kind.records, "uid", versions)
        for uid, version in piece.values_list("uid", "version")
        if version != versions[str(uid)]
    ]
    stored = {row[0]: row for piece in among(kind.records, "uid", moved) for row in rows_of(kind, piece)}
    for uid, answer in zip(uids, answers, strict=True):
        answer["stored"] = stored.get(uid)
    return {"rows": answers, "saved": not problems and not edits.check_only, "batch": batch and batch.pk}
