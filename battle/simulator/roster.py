"""Many builds, each packed once, and any number of duels among them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from battle.engine.constants import TICKS_PER_SECOND, Outcome
from battle.engine.layout import blank, dtype_of, offset_of
from battle.engine.outputs import ResultRow
from battle.engine.setup import Fixture, KitHead, StoredKit
from battle.simulator.bodies import top_head
from battle.simulator.kits import has_status, program_of
from battle.simulator.packed import PackedBattle, Rows, rows_of
from battle.simulator.packer import Counts, Packer
from battle.simulator.sources import A, B
from battle.simulator.threads import WORK_BETWEEN_CHECKS, share_out
from workshop.content.catalogue import Library
from workshop.content.kinds import DEFAULT_MAP
from workshop.content.loadouts import Loadout
from workshop.content.traits import Carried, carried_traits, is_passive, traits_of

FOUGHT = np.dtype([("points", "u1"), ("ticks", "<u4"), ("waves", "u1"), ("stopped", "?"), ("lead", "<f4")])
"""One battle. `points` is 2 where A wins, 1 for a draw and 0 for a loss; `lead` is A's share of HP left minus B's."""
Fought = NDArray[np.void]
POINTS = np.array([{Outcome.A_WINS: 2, Outcome.DRAW: 1, Outcome.B_WINS: 0}[outcome] for outcome in Outcome], np.uint8)
PROGRAM_AT = offset_of(KitHead, "index")
ENTRANT = np.dtype([("stored", dtype_of(StoredKit)), ("hp", "<f4"), ("full", "?"), ("packed", "?")], align=True)


def scores_of(fought: Fought) -> NDArray[np.float64]:
    return np.asarray(fought["points"] / 2)


def seconds_of(fought: Fought) -> NDArray[np.float64]:
    return np.asarray(fought["ticks"] / TICKS_PER_SECOND)


class Roster:
    """Gives the results of Matchup, without the damage by source. For one thread at a time."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._numbers: dict[Loadout, int] = {}
        self._loadouts: list[Loadout] = []
        self._entrants: dict[tuple[str, ...], Rows] = {(): np.zeros(16, ENTRANT)}
        """By the traits of a map, which are packed with a top's own."""
        self._stored = bytearray()
        self._packer = Packer(library, either_side=True)
        self._tops: dict[tuple[Any, ...], tuple[bytes, float, bool]] = {}
        self._programs: dict[tuple[Any, ...], tuple[bytes, Counts, bool]] = {}
        self._arenas: dict[tuple[str, bool], PackedBattle] = {}
        self._statuses_shared: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def enter(self, loadout: Loadout) -> int:
        """Its number, by which to have it fight. Raises Missing."""
        if (number := self._numbers.get(loadout)) is None:
            entrant = self._pack(loadout, ())
            number = self._numbers[loadout] = len(self)
            self._loadouts.append(loadout)
            self._entrants_with(())[number] = entrant
        return number

    def _entrants_with(self, traits: tuple[str, ...]) -> Rows:
        entrants = self._entrants.get(traits, np.zeros(0, ENTRANT)) if traits else self._entrants[traits]
        if len(entrants) < len(self):
            entrants = self._entrants[traits] = np.concatenate([entrants, np.zeros(len(self), ENTRANT)])
        return entrants

    def _pack(self, loadout: Loadout, also: Sequence[Carried]) -> tuple[Any, ...]:
        """A top and its program are kept apart, since a search changes one at a time."""
        build = {**loadout.values, "id": ""}
        carried = [*carried_traits(self.library, build), *also]
        passives = tuple(it.trait["id"] for it in carried if is_passive(it.trait))
        if (top_key := (loadout.parts, loadout.core, passives)) not in self._tops:
            head = top_head(self._packer, build, A, also)
            self._tops[top_key] = head.tobytes()[:PROGRAM_AT], float(head["start_hp"]), has_status(head)
        traits = tuple((it.kind, it.owner["id"], it.trait["id"]) for it in carried)
        if (key := (loadout.core, loadout.deck, build["screw_id"], traits)) not in self._programs:
            kit = program_of(self._packer, build, A, also).pack(blank(KitHead))
            self._programs[key] = kit.head.tobytes()[PROGRAM_AT:] + kit.lists, kit.counts, kit.needs_full
        (top, hp, afflicts), (program, counts, casts) = self._tops[top_key], self._programs[key]
        start = len(self._stored)
        self._stored += top + program
        return (start, *counts), hp, afflicts or casts, True

    def _entrants_on(self, map_id: str, *numbers: NDArray[Any]) -> Rows:
        also = traits_of(self.library, "map", self.library.entry("map", map_id))
        entrants = self._entrants_with(tuple(it.trait["id"] for it in also))
        for number in np.union1d(*numbers).tolist() if also else ():
            if not entrants[number]["packed"]:
                entrants[number] = self._pack(self._loadouts[number], also)
        return entrants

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
        fixtures, entrants = rows_of(Fixture, a.size), self._entrants_on(map_id, a, b)
        fixtures["seed"], fixtures["index"] = seeds.ravel(), indexes.ravel()
        for side, numbers in ((A, a.ravel()), (B, b.ravel())):
            for name in StoredKit.__annotations__:
                fixtures["builds"][name][:, side] = entrants["stored"][name][numbers]
        need_full = entrants["full"][a.ravel()] | entrants["full"][b.ravel()]
        results = rows_of(ResultRow, a.size)
        for full in (False, True):
            if len(places := np.flatnonzero(need_full == full)):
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
        arena, statuses = self._arenas[map_id, full], self._packer.suffered[A]
        if full and self._statuses_shared.get(map_id) != len(statuses):
            arena.share(self._packer, self._stored)
            self._statuses_shared[map_id] = len(statuses)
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
