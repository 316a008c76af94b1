"""A worksheet stores a merged cell's value in its top left corner only, and shows it over all of them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from openpyxl.utils import range_boundaries

from workshop.exchange.sheets.header import Cells, is_blank

# openpyxl lists these only when it loads a whole sheet into memory.
MERGE = re.compile(rb"""<(?:\w{1,20}:)?mergeCell\s+ref=["']([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)""")


class MergedCells(NamedTuple):
    right: int
    bottom: int


class Merges:
    def __init__(self, sheet_xml: bytes) -> None:
        self._spans: dict[int, dict[int, MergedCells]] = {}
        """By the number of the top row, and then by the place of the left cell."""
        for reference in MERGE.findall(sheet_xml):
            left, top, right, bottom = (bound or 0 for bound in range_boundaries(reference.decode()))
            self._spans.setdefault(top, {})[left - 1] = MergedCells(right, bottom)

    def filled(self, rows: Iterable[tuple[int, list[Any]]]) -> Iterator[tuple[int, Cells]]:
        """The rows with each merged value in all its cells. One that is a single wide cell is a heading, and goes."""
        reach: dict[int, tuple[int, Any]] = {}
        for number, cells in rows:
            spans = self._spans.get(number, {})
            own = [place for place, cell in enumerate(cells) if not is_blank(cell)] if spans else []
            if len(own) == 1 and own[0] in spans and spans[own[0]].right > own[0] + 1:
                continue
            for left in spans.keys() & own:
                covered = range(left, min(spans[left].right, len(cells)))
                reach.update(dict.fromkeys(covered, (spans[left].bottom, cells[left])))
            for place, (bottom, value) in reach.items():
                if number <= bottom:
                    cells[place] = value
            yield number, cells
