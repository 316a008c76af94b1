"""Content packed into a Setup, and the one place that calls the kernel."""

import mmap
import os
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from battle.engine import constants as c
from battle.engine.layout import blank, dtype_of
from battle.engine.outputs import BodyFrame, Event, ResultRow, ThingFrame
from battle.engine.setup import Fixture, KitHead, PackedArrival, Setup, StoredKit
from battle.engine.state import World
from battle.simulator.bodies import top_head
from battle.simulator.floors import cells_of, pack_floor
from battle.simulator.kits import enemy_kit, has_status, program_of, shared_kits
from battle.simulator.packer import PackedKit, Packer, fill
from battle.simulator.readiness import SIMULATOR_READY
from battle.simulator.sources import A, B, Source
from workshop.content.catalogue import Entry, Library
from workshop.content.traits import traits_of

START_X = 3
TUNING_FIELDS = (
    "wall_bounce_damping",
    "wall_damage_k",
    "top_collisions_restitution",
    "melee_speed_scale_k",
    "obstacle_damage",
    "speed_boost_factor",
    "damage_boost_factor",
    "gravity_range",
    "gravity_strength",
    "spin_drain_idle_per_sec",
)
Rows = NDArray[Any]


def rows_of(record: type, count: int) -> Rows:
    return np.zeros(count, dtype_of(record))


def room_for(record: type, count: int, *, full: bool = True) -> Rows:
    """Zeroed rows that cost nothing until written. The heap would fill them all, and keep that much for each thread."""
    dtype = dtype_of(record, full)
    return np.frombuffer(mmap.mmap(-1, count * dtype.itemsize, access=mmap.ACCESS_COPY), dtype)


@cache
def no_rows(record: type) -> Rows:
    return rows_of(record, 0)


def bytes_of(record: Any) -> NDArray[np.uint8]:
    """NumPy assigns records a field at a time; this view copies one in a single move."""
    view: NDArray[np.uint8] = record.base.view(np.uint8)
    return view


class Workspace:
    """Worlds to fight in, kept from call to call because fresh memory costs more than a duel."""

    def __init__(self) -> None:
        self.worlds: dict[bool, Any] = {}
        self.floors: dict[bool, Any] = {}

    def load(self, packed: "PackedBattle") -> Any:
        if packed.full not in self.worlds:
            self.worlds[packed.full] = room_for(World, 1, full=packed.full)[0]
        world, setup = self.worlds[packed.full], bytes_of(packed.setup)
        bytes_of(world)[: len(setup)] = setup
        if packed.floor is not None and self.floors.get(packed.full) is not packed.floor:
            start, floor = world.dtype.fields["floor"][1], bytes_of(packed.floor)
            bytes_of(world)[start : start + len(floor)] = floor
            self.floors[packed.full] = packed.floor
        return world


_spare_workspaces: deque[Workspace] = deque(maxlen=os.cpu_count())


@contextmanager
def borrowed_workspace() -> Iterator[Workspace]:
    """A server has many threads, but few of them fight at once, and a workspace takes megabytes."""
    try:
        workspace = _spare_workspaces.pop()
    except IndexError:
        workspace = Workspace()
    try:
        yield workspace
    finally:
        _spare_workspaces.append(workspace)


@dataclass
class Tape:
    bodies: Rows
    things: Rows
    events: Rows
    truncated: bool = False


@dataclass
class KernelOutput:
    results: Rows
    damage: NDArray[np.float32]
    curves: NDArray[np.int64]
    budgets: NDArray[np.int64]
    tallies: NDArray[np.int64]


class PackedBattle:
    """An arena with one or two tops in it. Once packed, any number of threads may play it at once."""

    def __init__(
        self,
        library: Library,
        builds: Sequence[Entry],
        arena: Entry,
        *,
        enemies: Sequence[Entry] = (),
        full: bool = False,
    ) -> None:
        self.setup = setup = blank(Setup)
        self.packer = packer = Packer(library)
        self.sources = packer.sources
        cells, tuning = cells_of(arena), library.tuning
        kinds = {kind for kind, _row, _column in cells}
        self.floor = pack_floor(cells) if cells else None
        fill(setup, has_obstacles=c.OBSTACLE in kinds, has_pads=bool(kinds - {c.OBSTACLE}))
        fill(
            setup["tuning"],
            **{name: tuning[name] for name in TUNING_FIELDS},
            arena_radius=arena["arena_radius"],
            speed_boost_ticks=round(tuning["speed_boost_duration"] * c.TICKS_PER_SECOND),
            start_x=START_X,
            time_limit=c.TIME_LIMIT,
        )
        also = traits_of(library, "map", arena)
        self.programs = [program_of(packer, build, side, also) for side, build in enumerate(builds)]
        self.contenders = [
            program.pack(top_head(packer, build, side, also))
            for side, (build, program) in enumerate(zip(builds, self.programs, strict=True))
        ]
        self.contenders += [PackedKit(blank(KitHead)) for _absent in range(2 - len(builds))]
        self.full = full or any(kit.needs_full or has_status(kit.head) for kit in self.contenders)
        for side in (A, B):
            for kind in ("wall", "obstacle", "drain"):
                self.contenders[side].head[f"{kind}_source"] = self.sources.number(1 - side, kind)
        self.stored = bytearray()
        """Every kit but the contenders'."""
        self.arrivals = no_rows(PackedArrival)
        self.enemies = np.array([enemy_kit(packer, enemy).store(self.stored) for enemy in enemies], dtype_of(StoredKit))
        if self.full:
            self.share(packer, self.stored)

    def share(self, packer: Packer, stored: bytearray) -> None:
        """Takes in the statuses that the packer has met."""
        self.setup["shared_kits"] = [kit.store(stored) for kit in shared_kits(packer)]
        self.setup["statuses"] = packer.statuses

    @property
    def named_sources(self) -> tuple[Source, ...]:
        return tuple(self.sources.numbers)

    def aim(self, angles: Sequence[float]) -> None:
        self.setup["aimed"] = True
        for kit, angle in zip(self.contenders, np.mod(angles, 2 * np.pi), strict=True):
            kit.head["launch_angle"] = angle

    def play(
        self, seed: int, first: int, count: int, *, work: int = 2**62, samples: int = 0, tape: Tape | None = None
    ) -> KernelOutput:
        """Up to `count` battles of its own builds, from index `first`."""
        fixtures = rows_of(Fixture, count)
        fixtures["seed"], fixtures["index"] = seed % 2**64, np.arange(first, first + count)
        stored = bytearray(self.stored)
        for side, kit in enumerate(self.contenders):
            fixtures["builds"][:, side] = kit.store(stored)
        return self.play_fixtures(fixtures, np.frombuffer(stored, np.uint8), work=work, samples=samples, tape=tape)

    def play_fixtures(
        self, fixtures: Rows, stored: NDArray[np.uint8], *, work: int, samples: int = 0, tape: Tape | None = None
    ) -> KernelOutput:
        """On this thread, stopping after the battle that uses up `work`."""
        # Importing Numba takes a while, and most commands never fight.
        from battle.engine.battles import VARIANTS

        SIMULATOR_READY.wait()
        with borrowed_workspace() as workspace:
            world, count, sources = workspace.load(self), len(fixtures), len(self.sources.numbers)
            world["source_count"] = sources
            budgets = world["budgets"][: sources * len(c.Budget)]
            tallies = world["tallies"][: sources * c.TALLIES]
            budgets[:], tallies[:] = 0, 0
            results, damage = rows_of(ResultRow, count), np.zeros((count, sources), np.float32)
            curves = np.zeros((samples, 2), np.int64)
            if tape:
                fill(world, recording=True, truncated=False, body_rows=0, thing_rows=0, event_rows=0)
            rows = (tape.bodies, tape.things, tape.events) if tape else map(no_rows, (BodyFrame, ThingFrame, Event))
            kernel: Any = VARIANTS[self.full]
            done = kernel(world, fixtures, stored, work, self.arrivals, self.enemies, results, damage, curves, *rows)
            if tape:
                tape.bodies = tape.bodies[: world["body_rows"]]
                tape.things = tape.things[: world["thing_rows"]]
                tape.events = tape.events[: world["event_rows"]]
                tape.truncated = bool(world["truncated"])
            return KernelOutput(results[:done], damage[:done], curves, budgets.copy(), tallies.copy())
