"""A bout is a run of duels described as plain data, so that any process can fight it and get the same result."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from battle.fights import Matchup
from workshop.catalogue import Catalogue, Library

SECONDS_BETWEEN_CHECKS = 1
FOUGHT = np.dtype([("points", "u1"), ("ticks", "<u2")])
"""One duel: 2 points where A wins, 1 for a draw and 0 where A loses."""
Fought = NDArray[np.void]

Edit = tuple[str, str, Mapping[str, Any]]
"""A record's kind and id, and values that replace its own. A new `id` among them makes a copy."""


class Abandoned(Exception):
    """Nobody wants the result any more."""


@dataclass(frozen=True)
class Content:
    draft: Catalogue
    release: Catalogue = field(default_factory=lambda: Catalogue({}))
    release_number: int | None = None


@dataclass(frozen=True, slots=True)
class Bout:
    a: str
    b: str
    map: str
    seed: int
    first: int = 0
    duels: int = 0
    edits: Sequence[Edit] = ()
    released: bool = False


def pack_bouts(bouts: Sequence[Bout]) -> bytes:
    return orjson.dumps(bouts)


def unpack_bouts(packed: bytes | memoryview) -> list[Bout]:
    return [Bout(**values) for values in orjson.loads(packed)]


def fight(content: Content, bouts: Sequence[Bout], is_wanted: Callable[[], bool]) -> bytes:
    """Every duel of the bouts, in order, as FOUGHT records. Asks every second or so whether to go on."""
    pieces, asked_at = [], time.monotonic()
    for bout in bouts:
        library: Library = content.release if bout.released else content.draft
        for kind, key, values in bout.edits:
            library = library.with_entry(kind, {**library.entry(kind, key), **values})
        matchup, done = Matchup(library, bout.a, bout.b, bout.map), 0
        while done < bout.duels:
            if time.monotonic() - asked_at > SECONDS_BETWEEN_CHECKS:
                if not is_wanted():
                    raise Abandoned
                asked_at = time.monotonic()
            results = matchup.run(
                bout.duels - done, bout.seed, first=bout.first + done, threads=1, seconds=SECONDS_BETWEEN_CHECKS
            )
            fought = np.empty(len(results), FOUGHT)
            fought["points"], fought["ticks"] = results.scores * 2, results.ticks
            pieces.append(fought.tobytes())
            done += len(results)
    return b"".join(pieces)
