"""Values by tick, thinned to the points between which a straight line will do.

Nothing slows a top or a shot, so most of a fight is straight lines, and a bounce is two or three points.
"""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

UNITS = {
    **dict.fromkeys(("x", "y", "angle", "hp", "shield", "radius_change", "hp_max_change"), 100),
    "mana": 10,
    "state": 1,
    "statuses": 1,
}
"""A stored whole number is the value times this."""

# A bend is a change of slope, in stored units a tick. These keep every line within three units of the truth.
SHARP_BEND = 0.25
GENTLE_BEND, GENTLE_TICKS = 0.001, 6
LONGEST_TICKS = 120


class Tracks:
    """The frames of many actors, sorted so that each actor's lie together in order of tick."""

    def __init__(self, frames: NDArray[Any]) -> None:
        self._frames, self._order = frames, np.argsort(frames["uid"], kind="stable")
        self._ticks, uids = self.column("tick"), self.column("uid")
        self._first = np.diff(uids, prepend=-1) != 0
        self._ends = self._first | np.roll(self._first, -1)
        self.openings = frames[self._order[self._first]]
        """Each actor's first frame."""

    def column(self, name: str) -> NDArray[Any]:
        return self._frames[name][self._order]

    def since_opening(self, name: str) -> NDArray[Any]:
        """How far a column is from its value in each actor's first frame."""
        change: NDArray[Any] = self.column(name) - self.openings[name][np.cumsum(self._first) - 1]
        return change

    def unwound(self, angles: NDArray[Any]) -> NDArray[np.float64]:
        """Without the jump at each full turn, and each actor's starting from its own first angle."""
        winding = np.unwrap(angles.astype(np.float64))
        result: NDArray[np.float64] = winding - (winding - angles)[self._first][np.cumsum(self._first) - 1]
        return result

    def curves(self, values: NDArray[Any], unit: int) -> list[list[int]]:
        """For each actor, pairs of ticks and value, each counted from the pair before."""
        if not len(values):
            return []
        scaled = values.astype(np.float64) * unit
        bends = np.where(self._ends, 0, np.abs(np.roll(scaled, 1) - 2 * scaled + np.roll(scaled, -1)))
        gentle = (bends > GENTLE_BEND) & (bends <= SHARP_BEND)
        near_gentle = np.convolve(gentle, np.ones(2 * GENTLE_TICKS + 1))[GENTLE_TICKS:-GENTLE_TICKS] > 0
        spacing = np.where(near_gentle, GENTLE_TICKS, LONGEST_TICKS)
        rows = np.flatnonzero(self._ends | (bends > SHARP_BEND) | (self._ticks % spacing == 0))
        whole = np.rint(scaled[rows]).astype(np.int64)
        needed = self._ends[rows] | (whole != np.roll(whole, 1)) | (whole != np.roll(whole, -1))
        rows = rows[needed]

        points = np.column_stack([self._ticks[rows], whole[needed]])
        steps = np.where(self._first[rows, None], points, points - np.roll(points, 1, axis=0)).ravel().tolist()
        starts = (2 * np.flatnonzero(self._first[rows])).tolist()
        return [steps[start:end] for start, end in pairwise([*starts, len(steps)])]


def values_at(actor: dict[str, Any], name: str, ticks: NDArray[Any]) -> NDArray[np.float64]:
    """Reads a curve back."""
    points = np.reshape(actor.get(name, [0, 0]), (-1, 2)).cumsum(axis=0)
    return np.asarray(np.interp(ticks, points[:, 0], points[:, 1] / UNITS[name]))
