"""A map's items, packed for the kernel."""

from functools import lru_cache
from typing import Any

import numpy as np

from battle.engine import constants as c
from battle.engine.layout import blank
from battle.engine.setup import Floor
from workshop.catalogue import Entry
from workshop.enums import MapItem

ITEM_KINDS: dict[str, int] = {
    MapItem.OBSTACLE: c.OBSTACLE,
    MapItem.GRAVITY_DEVICE: c.GRAVITY,
    MapItem.SPEED_BOOST: c.SPEED_PAD,
    MapItem.DAMAGE_BOOST: c.DAMAGE_PAD,
}
Cells = frozenset[tuple[int, int, int]]


def cells_of(arena: Entry) -> Cells:
    return frozenset((ITEM_KINDS[cell["item"]], cell["grid_y"], cell["grid_x"]) for cell in arena["placements"])


@lru_cache(maxsize=32)
def pack_floor(cells: Cells) -> Any:
    floor = blank(Floor)
    kinds, rows, columns = np.array(sorted(cells), dtype=np.int64).reshape(-1, 3).T
    floor["items"]["x"][: len(cells)] = columns * c.CELL
    floor["items"]["y"][: len(cells)] = rows * c.CELL
    floor["row_starts"] = np.searchsorted(kinds * c.ROWS + rows + c.ROWS // 2, np.arange(4 * c.ROWS + 1))
    centres = (np.arange(c.FIELD_SIDE, dtype=np.float32) - c.FIELD_SIDE / 2 + 0.5) * c.FIELD_CELL
    field = np.zeros((c.FIELD_SIDE, c.FIELD_SIDE, 4), np.uint8)
    for kind in ITEM_KINDS.values():
        squared = np.full((c.FIELD_SIDE, c.FIELD_SIDE), np.inf, np.float32)
        for row in np.unique(rows[kinds == kind]):
            across = np.square(centres[:, None] - columns[(kinds == kind) & (rows == row)] * c.CELL).min(axis=1)
            down = np.square(centres - row * c.CELL)
            np.minimum(squared, down.astype(np.float32)[:, None] + across.astype(np.float32), out=squared)
        field[1:-1, 1:-1, kind] = np.minimum(np.sqrt(squared[1:-1, 1:-1]) / c.FIELD_UNIT, 255)
    floor["field"]["distances"] = field.reshape(-1, 4)
    return floor
