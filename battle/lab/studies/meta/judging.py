"""How well searches that had no part in making a mix do against it."""

from dataclasses import dataclass

from battle.lab.jobs.rounds import Result, Run
from battle.lab.studies.searching.converging import FOR_COUNTERS, imitators, leading_cores, polishers, wanderers
from battle.lab.studies.searching.pool import Pool
from battle.lab.studies.searching.proving import Mix
from battle.lab.studies.searching.settling import answer, open_up, withstand
from battle.lab.studies.searching.study import scored
from battle.lab.studies.tools.showing import Showing
from workshop.content.loadouts import Loadout

SETTLED_BELOW = 0.56
WORTH_ANOTHER_ROUND = 0.545
SURE_DUELS = 2400


@dataclass(frozen=True)
class Judgement:
    mix: Mix
    searches: list[Result]
    """What each search found, and whether it began `from_scratch` or near one of the leaders."""
    counter: Loadout
    standing: Showing


def judge(pool: Pool, mix: Mix, from_scratch: int) -> Run[Judgement]:
    expedition = pool.expedition
    searches = [
        *wanderers(pool, mix, leading_cores(pool, from_scratch, FOR_COUNTERS)),
        *imitators(pool, mix, leading_cores(pool, 2)),
        *polishers(pool, mix, 2),
    ]
    found = [
        (task, finds[0])
        for task, finds in zip(searches, (yield from expedition.search(searches)), strict=True)
        if finds
    ]
    standings = yield from expedition.scores(mix, [one for _task, one in found], 360)
    best = sorted(standings, key=lambda one: -standings[one].score)[:2]
    counter, standing = yield from expedition.best(mix, best or pool.contenders[:1], SURE_DUELS)
    standings[counter] = standing
    listed = [{**scored(one, standings[one], pool.stock), "from_scratch": not task.starts} for task, one in found]
    return Judgement(mix, sorted(listed, key=lambda row: -row["score"]), counter, standing)


def finish_and_judge(pool: Pool, mix: Mix) -> Run[Judgement]:
    """What a judge finds goes into the next mix, which new searches then judge. The last judge feeds nothing."""
    mix = yield from open_up(pool, (yield from answer(pool, mix)), 3)
    judgement = yield from judge(pool, (yield from withstand(pool, mix, 2)), 2)
    if judgement.standing.score < WORTH_ANOTHER_ROUND:
        return judgement
    yield from pool.add([judgement.counter, *(Loadout.of(row["loadout"]) for row in judgement.searches)])
    return (yield from judge(pool, (yield from withstand(pool, judgement.mix, 1)), 1))
