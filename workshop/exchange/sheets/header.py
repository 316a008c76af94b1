"""Finds a table's header among its first rows, and the kind that it describes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import Any

from django.utils.translation import gettext as _

from workshop.content.kinds import KINDS, Kind
from workshop.exchange.reading import listed
from workshop.exchange.sheets.cells import SHEET_ERROR
from workshop.exchange.sheets.columns import VERSION, kinds_named_in, spelling, spellings_of
from workshop.specs import Invalid
from workshop.specs.text import NAME_FIELDS

ROWS_SEARCHED = 30
MOST_COLUMNS = 256
CLEAR_LEAD = 3

Cells = Sequence[Any]


class NoHeader(Invalid):
    pass


@dataclass
class Header:
    kind: Kind
    place: int
    """Its index among the rows."""
    cells: Cells


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def is_comment(cell: Any) -> bool:
    return (
        isinstance(cell, str)
        and cell.lstrip().startswith(("#", "＃", "//"))
        and not SHEET_ERROR.fullmatch(cell.strip())
    )


def _score(kind: Kind, spelt: Sequence[str]) -> int:
    known = spellings_of(kind)
    names = {name for text in spelt for name in known.get(text, ())[:1]}
    needs_no_id = kind.is_single and names - {*NAME_FIELDS, VERSION}
    return len(names) if "id" in names or needs_no_id else 0


def scores_of(cells: Cells) -> dict[Kind, int]:
    """How many of each kind's columns a row names. Nothing counts without an id."""
    spelt = [spelling(cell) for cell in cells[:MOST_COLUMNS] if isinstance(cell, str) and not is_comment(cell)]
    return {kind: _score(kind, spelt) for kind in KINDS.values()}


def find_header(rows: Sequence[Cells], titles: Sequence[str], kind: Kind | None) -> Header:
    """`titles` are the names of the sheet and the file. A title decides, unless the columns clearly differ."""
    candidates = _candidates(rows[:ROWS_SEARCHED])
    scored = [scores_of(cells) for _place, cells in candidates]
    tops = [scores[kind] if kind else max(scores.values()) for scores in scored]
    if not any(tops):
        first = max(rows[:ROWS_SEARCHED], key=lambda cells: sum(not is_blank(cell) for cell in cells), default=())
        if not (columns := listed(cell for cell in first if not is_blank(cell))):
            raise NoHeader(_("The table is empty."))
        raise NoHeader(_("No header row with an id column was found. The columns seem to be: %s.") % columns)
    best = tops.index(max(tops))
    place, cells = candidates[best]
    if kind:
        return Header(kind, place, cells)
    filled = [cell for cell in cells if not is_blank(cell)]
    fitting = [each for each, score in scored[best].items() if score == tops[best]]
    named = [each for each in kinds_named_in(titles) if _may_be(scored[best], each)]
    if len(named) == 1:
        return Header(named[0], place, cells)
    if tops[best] * 2 <= len(filled):
        raise NoHeader(_("These columns fit no kind of content: %s.") % listed(filled))
    if len(fitting) > 1:
        raise Invalid(
            _("The columns %(columns)s fit several kinds (%(kinds)s). Say which kind the file holds.")
            % {"columns": listed(filled), "kinds": listed((each.key for each in fitting), 5)}
        )
    return Header(fitting[0], place, cells)


def _candidates(rows: Sequence[Cells]) -> list[tuple[int, Cells]]:
    """Each row, and then each with its gaps filled from above, as in a header two rows high."""
    stacked = [
        [upper if is_blank(lower) else lower for upper, lower in zip_longest(above, cells)]
        for above, cells in pairwise(rows)
    ]
    # Among equals the first wins, so a header that was commented out goes last.
    return sorted(
        [*enumerate(rows), *enumerate(stacked, 1)], key=lambda candidate: any(map(is_comment, candidate[1][:1]))
    )


def _may_be(scores: dict[Kind, int], kind: Kind) -> bool:
    return scores[kind] > max(0, max(scores.values()) - CLEAR_LEAD)


def repeats(header: Header, columns: dict[int, str], cells: Cells) -> bool:
    """Whether a row is the header once more, in any spelling: the row of labels, or the top of a pasted table."""
    known = spellings_of(header.kind)
    filled = [(name, cells[place]) for place, name in columns.items() if place < len(cells) and cells[place]]
    return sum(name in known.get(spelling(cell), ()) for name, cell in filled) * 2 > len(filled)
