"""A spreadsheet program changes cells that nobody touched. They are known by the value that they started from."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from django.utils.translation import gettext as _

from workshop.content.kinds import Kind
from workshop.exchange.reading import Row
from workshop.exchange.sheets.cells import is_convertible, is_free_text
from workshop.exchange.sheets.header import Cells
from workshop.specs import Number, Spec, Tags, Text
from workshop.specs.base import quoted
from workshop.specs.numbers import EITHER
from workshop.store.draft import Draft
from workshop.store.tables import among

DECIMALS_KEPT = 9
"""LibreOffice saves 15 digits of a number, and Excel writes no more than these to a CSV file."""

Values = Mapping[str, Any]


def restore_untouched(
    draft: Draft, kind: Kind, specs: Mapping[int, Spec], rows: Mapping[Row, Cells], *, is_csv: bool
) -> None:
    """Gives such a cell its exact value back, or refuses it where it may be an edit after all."""
    exposed = {place: spec for place, spec in specs.items() if isinstance(spec, Number) or is_free_text(spec)}
    starts = _starting_values(draft, kind, [spec.name for spec in exposed.values()], rows)
    for row, start in starts.items():
        for place, spec in exposed.items():
            if spec.name not in start or (held := start[spec.name]) == (value := row.values.get(spec.name, held)):
                continue
            cell = rows[row][place]
            if _stands_for(spec, held, value, cell):
                row.values[spec.name] = held
            elif row.version and _may_be_converted(spec, held, value, cell, is_csv=is_csv):
                message = _(
                    "A spreadsheet may have made %(cell)s of %(value)s. "
                    "Put the value back, or clear the row's version if the change is meant."
                )
                row.refuse(spec.name, message % {"cell": quoted(cell), "value": quoted(spec.as_text(held))})


def _starting_values(draft: Draft, kind: Kind, names: list[str], rows: Collection[Row]) -> dict[Row, Values]:
    """Those of the version that each row names, or failing that the record's present ones."""
    present = {
        values["id"]: values for values in draft.select(kind, ["id", "version", *names], {row.id for row in rows}, "id")
    }
    starts: dict[Row, Values] = {row: present[row.id] for row in rows if row.id in present}
    older = defaultdict[int, dict[str, Row]](dict)
    for row in rows:
        if row.version and row.version != starts.get(row, {}).get("version"):
            older[row.version][row.id] = row
    for version, by_id in older.items():
        for piece in among(draft.revisions.filter(kind=kind.key, version=version).order_by("pk"), "record_id", by_id):
            starts.update((by_id[key], values) for key, values in piece.values_list("record_id", "values"))
    return starts


def _stands_for(spec: Spec, held: Any, value: Any, cell: Any) -> bool:
    if isinstance(spec, Number):
        return math.isclose(value, held, rel_tol=10**-DECIMALS_KEPT) or bool(value == round(held, DECIMALS_KEPT) != 0)
    if isinstance(spec, Tags):
        return bool(cell == ", ".join(held))
    return bool(cell == held)


def _may_be_converted(spec: Spec, held: Any, value: Any, cell: Any, *, is_csv: bool) -> bool:
    """An exported CSV file guards against this, but one that a spreadsheet program wrote does not."""
    if isinstance(spec, Number):
        return EITHER.fullmatch(spec.as_text(held)) is not None and math.isclose(value, held * 1000)
    is_marked_as_text = isinstance(cell, str) and not is_csv
    return isinstance(spec, Text) and not is_marked_as_text and is_convertible(held) and is_convertible(str(cell))
