"""A map's items, packed for the kernel."""

from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from battle.engine import constants as c
from battle.engine.layout import blank
from battle.engine.setup import Floor
from workshop.content.catalogue import Entry
from workshop.specs.enums import MapItem

ITEM_KINDS: dict[str, int] = {
    MapItem.OBSTACLE: c.OBSTACLE,
    MapItem.GRAVITY_DEVICE: c.GRAVITY,
    MapItem.SPEED_BOOST: c.SPEED_PAD,
    MapItem.DAMAGE_BOOST: c.DAMAGE_PAD,
}
Cells = frozenset[tuple[int, int, int]]
Grid = NDArray[np.int32]
HALF_DIAGONAL = 1.42


def cells_of(arena: Entry) -> Cells:
    return frozenset((ITEM_KINDS[cell["item"]], cell["grid_y"], cell["grid_x"]) for cell in arena["placements"])


def nearest_to(points: Grid, rows: Grid, columns: Grid) -> tuple[Grid, Grid]:
    """For each point of a square grid, the squared distance to the nearest of the items, and which one that is."""
    least = np.full((len(points), len(points)), np.iinfo(np.int32).max, np.int32)
    which = np.zeros_like(least)
    for row in np.unique(rows):
        places = np.flatnonzero(rows == row)
        across = np.square(points[:, None] - columns[places])
        squared = np.square(points - row)[:, None] + across.min(axis=1)
        np.copyto(which, places[across.argmin(axis=1)], where=squared < least, casting="unsafe")
        np.minimum(least, squared, out=least)
    return least, which


@lru_cache(maxsize=32)
def pack_floor(cells: Cells) -> Any:
    floor = blank(Floor)
    kinds, rows, columns = np.array(sorted(cells), dtype=np.int32).T
    floor["items"]["x"][: len(cells)] = columns * c.CELL
    floor["items"]["y"][: len(cells)] = rows * c.CELL
    floor["row_starts"] = np.searchsorted(kinds * c.ROWS + rows + c.ROWS // 2, np.arange(4 * c.ROWS + 1))
    floor["field"]["gaps"], floor["nearest"]["places"] = 255, -1
    # Whole numbers of half a field cell, so that ties are exact.
    half_cell = c.FIELD_CELL / 2
    corners = np.arange(-c.FIELD_SIDE, c.FIELD_SIDE + 1, 2, dtype=np.int32)
    for kind in np.unique(kinds):
        ys, xs = (along[kinds == kind] * round(c.CELL / half_cell) for along in (rows, columns))
        squared, which = nearest_to(corners[:-1] + 1, ys, xs)
        gaps = (np.sqrt(squared) - HALF_DIAGONAL) * half_cell / c.FIELD_UNIT
        floor["field"]["gaps"][:, kind] = np.clip(gaps, 0, 255).ravel()
        # The points nearest to an item form a convex region: with a cell's four corners it holds the whole cell.
        at_corners, _which = nearest_to(corners, ys, xs)
        sure = np.ones_like(which, bool)
        for down, across in product((slice(None, -1), slice(1, None)), repeat=2):
            to_item = np.square(corners[down, None] - ys[which]) + np.square(corners[across] - xs[which])
            sure &= to_item == at_corners[down, across]
        floor["nearest"]["places"][:, kind] = np.where(sure, which + np.searchsorted(kinds, kind), -1).ravel()
    return floor
