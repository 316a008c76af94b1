"""Guesses whether a still is a strip or grid of frames, and where to cut it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from workshop.art.layouts import MOST_FRAMES

Mask = NDArray[np.bool_]
SMALLEST_CELL = 6
FAINT = 8
"""Alpha up to this counts as clear."""
STRAY_SHARE = 0.05
"""How much may cross the cuts, as a share of what crosses an average line."""
LEAST_FILLED, LEAST_OVERLAP = 0.6, 0.3


@dataclass(frozen=True)
class ProposedCut:
    columns: int
    rows: int
    last: int
    """The number of the last cell that holds something."""


def propose_cut(image: Image.Image, *, square: bool) -> ProposedCut | None:
    """The finest grid whose lines miss the drawings.

    `square` says that one frame would be about square, so that a row of squares is a strip even where they touch.
    """
    drawn = _drawn(image)
    grids = [(columns, rows) for columns in _clean_counts(drawn) for rows in _clean_counts(drawn.T)]
    for columns, rows in sorted(grids, key=lambda grid: -grid[0] * grid[1]) if grids[1:] else ():
        if 1 < columns * rows <= MOST_FRAMES and (last := _last_frame(drawn, columns, rows)):
            return ProposedCut(columns, rows, last)
    count, rest = divmod(max(image.size), min(image.size))
    if square and not rest and 1 < count <= MOST_FRAMES and min(image.size) >= SMALLEST_CELL:
        return ProposedCut(count, 1, count) if image.width > image.height else ProposedCut(1, count, count)
    return None


def _drawn(image: Image.Image) -> Mask:
    """On a sheet without transparency, the colour of the corner is the background."""
    clear = np.asarray(image.getchannel("A")) <= FAINT
    if clear.any():
        return ~clear
    colours = np.asarray(image).view(np.uint32)[..., 0]
    return np.asarray(colours != colours[0, 0])


def _clean_counts(drawn: Mask) -> list[int]:
    """The numbers of equal columns between which next to nothing is cut through."""
    width = drawn.shape[1]
    crossings = np.count_nonzero(drawn[:, :-1] & drawn[:, 1:], axis=0)
    counts = (count for count in range(2, min(width // SMALLEST_CELL, MOST_FRAMES) + 1) if width % count == 0)
    return [1, *(n for n in counts if crossings[width // n - 1 :: width // n].mean() < STRAY_SHARE * crossings.mean())]


def _last_frame(drawn: Mask, columns: int, rows: int) -> int:
    """0 where the cells do not look like frames."""
    height, width = drawn.shape[0] // rows, drawn.shape[1] // columns
    cells = drawn.reshape(rows, height, columns, width).swapaxes(1, 2).reshape(-1, height, width)
    filled = np.flatnonzero(cells.any(axis=(1, 2)))
    if not 0.4 < width / height < 2.5 or len(filled) < max(2, LEAST_FILLED * len(cells)):
        return 0
    # The few separate pieces of one squarish drawing, such as four blades, lie in different corners of their cells.
    if len(cells) <= 4 and 0.5 < drawn.shape[0] / drawn.shape[1] < 2:
        one, other = cells[filled[:-1]], cells[filled[1:]]
        if rows != columns or (one & other).sum() < LEAST_OVERLAP * (one | other).sum():
            return 0
    return int(filled[-1]) + 1
