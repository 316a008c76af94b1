"""Many builds, each packed once, and any number of duels among them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from battle.engine.constants import STATUSES, TICKS_PER_SECOND, Outcome
from battle.engine.layout import blank, dtype_of, offset_of
from battle.engine.setup import (
    CARD_SIZE,
    HEAD_SIZE,
    STEP_SIZE,
    Contender,
    Fixture,
    PackedDeck,
    PackedStatus,
    StoredBuild,
)
from battle.engine.state import ResultRow
from battle.simulator.bodies import pack_top
from battle.simulator.packed import PackedBattle, Rows, bytes_of, rows_of
from battle.simulator.programs import Program
from battle.simulator.sources import A, B, Sources
from battle.simulator.threads import WORK_BETWEEN_CHECKS, share_out
from workshop.content.catalogue import Library
from workshop.content.kinds import DEFAULT_MAP
from workshop.content.loadouts import Loadout

FOUGHT = np.dtype([("points", "u1"), ("ticks", "<u4"), ("waves", "u1"), ("stopped", "?"), ("lead", "<f4")])
"""One battle. `points` is 2 where A wins, 1 for a draw and 0 for a loss; `lead` is A's share of HP left minus B's."""
Fought = NDArray[np.void]
POINTS = np.array([{Outcome.A_WINS: 2, Outcome.DRAW: 1, Outcome.B_WINS: 0}[outcome] for outcome in Outcome], np.uint8)
DECK_AT = offset_of(Contender, "deck")
STEPS_AT = DECK_AT + offset_of(PackedDeck, "steps")
ENTRANT = np.dtype([("stored", dtype_of(StoredBuild)), ("hp", "<f4")], align=True)


def scores_of(fought: Fought) -> NDArray[np.float64]:
    return fought["points"] / 2


def seconds_of(fought: Fought) -> NDArray[np.float64]:
    return fought["ticks"] / TICKS_PER_SECOND


class Roster:
    """Gives the results of Matchup, without the damage by source. For one thread at a time."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._numbers: dict[Loadout, int] = {}
        self._entrants = np.zeros(16, ENTRANT)
        self._stored = bytearray()
        self._scratch, self._sources = blank(Contender), Sources()
        self._tops: dict[tuple[str, ...], tuple[bytes, float]] = {}
        self._decks: dict[tuple[Any, ...], tuple[bytes, int, int]] = {}
        self._arenas: dict[tuple[str, bool], PackedBattle] = {}
        self._statuses = rows_of(PackedStatus, STATUSES)

    def __len__(self) -> int:
        return len(self._numbers)

    def enter(self, loadout: Loadout) -> int:
        """Its number, by which to have it fight. Raises Missing."""
        if (number := self._numbers.get(loadout)) is None:
            build = {**loadout.values, "id": ""}
            (top, hp), (deck, cards, steps) = self._top(loadout, build), self._deck(loadout, build)
            number = self._numbers[loadout] = len(self)
            if number == len(self._entrants):
                self._entrants = np.concatenate([self._entrants, self._entrants])
            self._entrants[number] = (len(self._stored), cards, steps), hp
            self._stored += top + deck
        return number

    def _top(self, loadout: Loadout, build: dict[str, Any]) -> tuple[bytes, float]:
        if loadout.parts not in self._tops:
            top = bytes_of(self._scratch)[:DECK_AT]
            top[:] = 0
            pack_top(self._scratch, self.library, build, A, self._sources)
            self._tops[loadout.parts] = top.tobytes(), float(self._scratch["start_hp"])
        return self._tops[loadout.parts]

    def _deck(self, loadout: Loadout, build: dict[str, Any]) -> tuple[bytes, int, int]:
        if (key := (loadout.core, loadout.deck, build["screw_id"])) not in self._decks:
            program, packed = Program(self.library, build), bytes_of(self._scratch)
            if not program.is_empty:
                program.pack(self._scratch["deck"], self._statuses, A, self._sources)
            cards, steps = (0, 0) if program.is_empty else (program.card_count, len(program.notes))
            used = packed[DECK_AT : HEAD_SIZE + cards * CARD_SIZE], packed[STEPS_AT : STEPS_AT + steps * STEP_SIZE]
            self._decks[key] = b"".join(part.tobytes() for part in used), cards, steps
            for part in used:
                part[:] = 0
        return self._decks[key]

    def fight(
        self,
        a: ArrayLike,
        b: ArrayLike,
        seeds: ArrayLike,
        indexes: ArrayLike,
        map_id: str = DEFAULT_MAP,
        *,
        threads: int | None = 1,
        progress: Callable[[int], object] = lambda duels: None,
    ) -> Fought:
        """One duel for each element of the four arrays, broadcast together: the one of that seed and index.

        `progress` is told every moment or so how many more were fought, and may raise to end the run.
        """
        a, b, seeds, indexes = np.broadcast_arrays(a, b, seeds, indexes)
        fixtures, entrants = rows_of(Fixture, a.size), self._entrants
        fixtures["seed"], fixtures["index"] = seeds.ravel(), indexes.ravel()
        for side, numbers in ((A, a.ravel()), (B, b.ravel())):
            for name in StoredBuild.__annotations__:
                fixtures["builds"][name][:, side] = entrants["stored"][name][numbers]
        has_spells = fixtures["builds"]["card_count"].any(axis=1)
        results = rows_of(ResultRow, a.size)
        for full in (False, True):
            if len(places := np.flatnonzero(has_spells == full)):
                results[places] = self._play(self._arena(map_id, full), fixtures[places], threads, progress)
        fought = np.zeros(a.size, FOUGHT)
        fought["points"], fought["ticks"], fought["stopped"] = (
            POINTS[results["outcome"]],
            results["ticks"],
            results["stopped"],
        )
        own, other = (_share(results["hp"][:, side], entrants["hp"][of.ravel()]) for side, of in ((A, a), (B, b)))
        fought["lead"] = own - other
        return fought.reshape(a.shape)

    def _arena(self, map_id: str, full: bool) -> PackedBattle:
        if (map_id, full) not in self._arenas:
            self._arenas[map_id, full] = PackedBattle(self.library, [], self.library.entry("map", map_id), full=full)
        arena = self._arenas[map_id, full]
        if full:
            arena.setup["statuses"] = self._statuses
        return arena

    def _play(
        self, arena: PackedBattle, fixtures: Rows, threads: int | None, progress: Callable[[int], object]
    ) -> Rows:
        results, stored = rows_of(ResultRow, len(fixtures)), np.frombuffer(self._stored, np.uint8)

        def play(piece: range) -> int:
            done = arena.play_fixtures(fixtures[piece.start : piece.stop], stored, work=WORK_BETWEEN_CHECKS).results
            results[piece.start : piece.start + len(done)] = done
            progress(len(done))
            return len(done)

        share_out(len(fixtures), threads, play)
        return results


def _share(hp: NDArray[np.float32], most: NDArray[np.float32]) -> NDArray[np.float32]:
    shares: NDArray[np.float32] = np.divide(hp, most, out=np.zeros_like(hp), where=hp > 0)
    return shares
