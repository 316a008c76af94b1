"""A bout is a run of duels described as plain data, so that any process can fight it and get the same result."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from battle.simulator import Gauntlet, Matchup
from workshop.content.catalogue import Catalogue, Entry, Library

SECONDS_BETWEEN_CHECKS = 1
WAVES = ""
"""As a bout's opponent, makes each of its duels a run through the gauntlet."""
FOUGHT = np.dtype([("points", "u1"), ("ticks", "<u4"), ("waves", "u1"), ("stopped", "?")])
"""One duel: 2 points where A wins, 1 for a draw and 0 where A loses.

The engine says how many duels it stopped but not which, so only the sum of `stopped` over a bout has meaning.
"""
Fought = NDArray[np.void]

Edit = tuple[str, str, Mapping[str, Any]]
"""A record's kind and id, and values that replace its own. A new `id` among them makes a copy."""


class Abandoned(Exception):
    """Nobody wants the result any more."""


@dataclass(frozen=True)
class Content:
    draft: Catalogue
    baseline: Catalogue = field(default_factory=lambda: Catalogue({}))
    """What it is compared with, if anything: a release, a branch, or without either's number the draft."""
    release_number: int | None = None
    baseline_branch: int | None = None

    def only_in_baseline(self, kind: str) -> list[Entry]:
        return [entry for entry in self.baseline.every(kind) if not self.draft.get(kind, entry["uid"], "uid")]


@dataclass(frozen=True, slots=True)
class Bout:
    a: str
    b: str
    map: str
    seed: int
    first: int = 0
    duels: int = 0
    edits: Sequence[Edit] = ()
    on_baseline: bool = False


def pack_bouts(bouts: Sequence[Bout]) -> bytes:
    return orjson.dumps(bouts)


def unpack_bouts(packed: bytes | memoryview) -> list[Bout]:
    return [Bout(**values) for values in orjson.loads(packed)]


def tally(fought: bytes) -> tuple[int, int]:
    """How many duels there are, and how many of them the work budget stopped."""
    stopped = np.frombuffer(fought, FOUGHT)["stopped"]
    return len(stopped), int(stopped.sum())


def fight(content: Content, bouts: Sequence[Bout], is_wanted: Callable[[], bool]) -> bytes:
    """Every duel of the bouts, in order, as FOUGHT records. Asks every second or so whether to go on."""
    pieces, asked_at = [], time.monotonic()
    for bout in bouts:
        battle, done = _battle(content, bout), 0
        while done < bout.duels:
            if time.monotonic() - asked_at > SECONDS_BETWEEN_CHECKS:
                if not is_wanted():
                    raise Abandoned
                asked_at = time.monotonic()
            results = battle.run(
                bout.duels - done, bout.seed, first=bout.first + done, threads=1, seconds=SECONDS_BETWEEN_CHECKS
            )
            fought = np.zeros(len(results), FOUGHT)
            fought["points"], fought["ticks"], fought["waves"] = results.scores * 2, results.ticks, results.waves
            fought["stopped"][: results.stopped] = True
            pieces.append(fought.tobytes())
            done += len(results)
    return b"".join(pieces)


def _battle(content: Content, bout: Bout) -> Matchup | Gauntlet:
    library: Library = content.baseline if bout.on_baseline else content.draft
    for kind, key, values in bout.edits:
        library = library.with_entry(kind, {**library.entry(kind, key), **values})
    if bout.b == WAVES:
        return Gauntlet(library, bout.a, map_id=bout.map)
    return Matchup(library, bout.a, bout.b, bout.map)
