"""Whether the team's own builds, mixed as well as they can be, stand up to what players could make."""

import numpy as np

from battle.lab.jobs.rounds import Result, Run
from battle.lab.studies.meta.judging import SURE_DUELS
from battle.lab.studies.searching.converging import LEADERS, finds_of, polisher
from battle.lab.studies.searching.mixes import equilibrium
from battle.lab.studies.searching.pool import CONTENDERS, Pool
from battle.lab.studies.searching.proving import Mix
from battle.lab.studies.searching.study import scored
from workshop.content.house import fielded_builds
from workshop.content.loadouts import Loadout

ROUNDS = 2
HOPELESS = 0.9
"""Where known builds score this much against the best mix, no further search can change the verdict."""


def house_against_players(pool: Pool, meta: Mix) -> Run[Result | None]:
    house = {Loadout.of(build): build["id"] for build in reversed(fielded_builds(pool.stock.library))}
    if not house:
        return None
    expedition, builds, rivals = pool.expedition, list(house), pool.contenders[:LEADERS]
    if len(builds) > CONTENDERS:
        builds = yield from expedition.strongest(meta, builds, CONTENDERS, 48)
    columns: dict[Loadout, list[float]] = {}
    for turn in range(ROUNDS + 1):
        new = [one for one in dict.fromkeys([*builds, *rivals]) if one not in columns]
        met = yield from expedition.measure([expedition.trial([(one, 1)], builds, 48) for one in new])
        columns |= {one: [standings[build].score for build in builds] for one, standings in zip(new, met, strict=True)}
        shares = equilibrium(np.array(list(columns.values())).T)
        mix = [(build, share) for build, share in zip(builds, shares.tolist(), strict=True) if share]
        leaders = yield from expedition.strongest(mix, [*rivals, *pool.contenders], 4, 192)
        standings = yield from expedition.scores(mix, leaders[:1], 192)
        if standings[leaders[0]].score > HOPELESS:
            break
        leaders += yield from finds_of(pool, [polisher(expedition, mix, [one]) for one in leaders])
        if turn < ROUNDS:
            rivals = [*rivals, *leaders]
    counter, standing = yield from expedition.best(mix, leaders, SURE_DUELS)
    shown = [{"build": house[build], "share": share} for build, share in sorted(mix, key=lambda pair: -pair[1])]
    return {"mix": shown, "counter": scored(counter, standing, pool.stock)}
