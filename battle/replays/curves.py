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


def _before(values: NDArray[Any]) -> NDArray[Any]:
    """As `np.roll`, which takes several times as long."""
    return np.concatenate((values[-1:], values[:-1]))


def _after(values: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate((values[1:], values[:1]))


class Tracks:
    """The frames of many actors, sorted so that each actor's lie together in order of tick."""

    def __init__(self, frames: NDArray[Any]) -> None:
        self._frames, self._order = frames, np.argsort(frames["uid"], kind="stable")
        self._ticks, uids = self.column("tick"), self.column("uid")
        self._first = np.diff(uids, prepend=-1) != 0
        self._ends = self._first | _after(self._first)
        self._always_kept = self._ends | (self._ticks % LONGEST_TICKS == 0)
        self._kept_in_bends = self._ticks % GENTLE_TICKS == 0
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
        bends = np.where(self._ends, 0, np.abs(_before(scaled) - 2 * scaled + _after(scaled)))
        gentle = (bends > GENTLE_BEND) & (bends <= SHARP_BEND)
        kept = self._always_kept | (bends > SHARP_BEND)
        if gentle.any():
            near_gentle = np.convolve(gentle, np.ones(2 * GENTLE_TICKS + 1))[GENTLE_TICKS:-GENTLE_TICKS] > 0
            kept |= near_gentle & self._kept_in_bends
        rows = np.flatnonzero(kept)
        whole = np.rint(scaled[rows]).astype(np.int64)
        needed = self._ends[rows] | (whole != _before(whole)) | (whole != _after(whole))
        rows = rows[needed]

        points = np.column_stack([self._ticks[rows], whole[needed]])
        steps = np.where(self._first[rows, None], points, points - _before(points)).ravel().tolist()
        starts = (2 * np.flatnonzero(self._first[rows])).tolist()
        return [steps[start:end] for start, end in pairwise([*starts, len(steps)])]


def values_at(actor: dict[str, Any], name: str, ticks: NDArray[Any]) -> NDArray[np.float64]:
    """Reads a curve back."""
    points = np.reshape(actor.get(name, [0, 0]), (-1, 2)).cumsum(axis=0)
    return np.asarray(np.interp(ticks, points[:, 0], points[:, 1] / UNITS[name]))
