"""A bout is a run of duels between two builds, and fighting bouts is the task that most studies set."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson

from battle.lab.jobs.tasks import SECONDS_BETWEEN_CHECKS, Content, Meter, Task
from battle.simulator import Gauntlet, Roster
from battle.simulator.roster import FOUGHT, Fought
from workshop.content.catalogue import Library
from workshop.content.loadouts import Loadout

WAVES = ""
"""As a bout's opponent, makes each of its duels a run through the gauntlet."""

Edit = tuple[str, str, Mapping[str, Any]]
"""A record's kind and id, and values that replace its own. A new `id` among them makes a copy."""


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


@dataclass(frozen=True)
class Fight(Task):
    """Answers with every duel of its bouts, in order, as FOUGHT records."""

    bouts: list[Bout]

    @property
    def size(self) -> int:
        return sum(bout.duels for bout in self.bouts)

    def answer(self, content: Content, meter: Meter) -> bytes:
        by_content = defaultdict(list)
        for place, bout in enumerate(self.bouts):
            by_content[bout.on_baseline, orjson.dumps(bout.edits, default=dict)].append(place)
        fought: dict[int, Fought] = {}
        for places in by_content.values():
            first = self.bouts[places[0]]
            library = edited(content.baseline if first.on_baseline else content.draft, first.edits)
            fought |= _fight(library, {place: self.bouts[place] for place in places}, meter)
        return b"".join(meter.count(fought[place]).tobytes() for place in range(len(self.bouts)))


def edited(library: Library, edits: Sequence[Edit]) -> Library:
    for kind, key, values in edits:
        library = library.with_entry(kind, {**library.entry(kind, key), **values})
    return library


def _fight(library: Library, bouts: dict[int, Bout], meter: Meter) -> dict[int, Fought]:
    fought = {place: _run_gauntlet(library, bout, meter) for place, bout in bouts.items() if bout.b == WAVES}
    duelling, roster = {place: bout for place, bout in bouts.items() if place not in fought}, Roster(library)
    builds = {build for bout in duelling.values() for build in (bout.a, bout.b)}
    numbers = {build: roster.enter(Loadout.of(library.entry("build", build))) for build in builds}
    for arena in {bout.map for bout in duelling.values()}:
        here = {place: bout for place, bout in duelling.items() if bout.map == arena}
        counts = np.array([bout.duels for bout in here.values()])
        ends = counts.cumsum()
        rows = np.array([(numbers[bout.a], numbers[bout.b], bout.seed, bout.first) for bout in here.values()])
        a, b, seeds, firsts = rows.repeat(counts, axis=0).T
        indexes = firsts + np.arange(ends[-1]) - (ends - counts).repeat(counts)
        duels = roster.fight(a, b, seeds, indexes, arena, progress=meter.check)
        fought |= zip(here, np.split(duels, ends[:-1]), strict=True)
    return fought


def _run_gauntlet(library: Library, bout: Bout, meter: Meter) -> Fought:
    gauntlet, fought, done = Gauntlet(library, bout.a, map_id=bout.map), np.zeros(bout.duels, FOUGHT), 0
    while done < bout.duels:
        meter.check()
        runs = gauntlet.run(
            bout.duels - done, bout.seed, first=bout.first + done, threads=1, seconds=SECONDS_BETWEEN_CHECKS
        )
        rows = fought[done : done + len(runs)]
        rows["points"], rows["ticks"], rows["waves"] = runs.scores * 2, runs.ticks, runs.waves
        rows["stopped"] = runs.were_stopped
        done += len(runs)
    return fought
