"""Opens up the meta: weakens what is in everything until something else ties with it, and searches afresh."""

from dataclasses import dataclass, field
from itertools import chain, count

from django.utils.translation import gettext as _

from battle.lab.jobs.rounds import Result, Run
from battle.lab.jobs.tasks import Content
from battle.lab.studies.base import BadSetting, existing
from battle.lab.studies.meta.finding import find_meta
from battle.lab.studies.meta.items import acting_part
from battle.lab.studies.searching import converging
from battle.lab.studies.searching.breeding import Breeder
from battle.lab.studies.searching.pool import Pool
from battle.lab.studies.searching.proving import Mix
from battle.lab.studies.searching.settling import (
    FEWEST_BUILDS,
    MOST_SHARE,
    effective_builds,
    open_up,
    settle,
    shares_of,
)
from battle.lab.studies.searching.stock import Conditions, Item, Stock
from battle.lab.studies.searching.study import expedition_of, ladder_maps
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tuning.levers import moves_unasked, numbers_in
from battle.lab.studies.tuning.patterns import check_patterns, movable
from battle.lab.studies.tuning.settings import TuneSettings
from battle.lab.studies.tuning.weakening import Weakener
from battle.lab.studies.tuning.worksheet import Worksheet
from workshop.content.archetypes import Archetype
from workshop.content.catalogue import Catalogue, Library
from workshop.content.house import house_loadouts
from workshop.content.kinds import KINDS
from workshop.content.loadouts import ITEM_KINDS, Loadout

LIMITS = ("point_cost", "max_copies", "slots")
ROUNDS = 38
ROUNDS_FOR_A_JUDGE = 6
"""A fresh search costs about as much as so many rounds."""
FEWEST_PASSES, PASSES = 2, 3
"""One search in several would pass by luck, so so many in a row must: the fewest only where time runs out."""
RESERVE = FEWEST_PASSES * ROUNDS_FOR_A_JUDGE
USUAL_DUELS = 10_000_000
MOST_LISTED = 12


def prepare_opening(study: TuneSettings, library: Library) -> Content:
    study.maps = study.maps or ladder_maps(library)
    frozen = library.gather(*existing(library, "map", study.maps, "maps"), whole=(*ITEM_KINDS, "build"))
    if not Stock(frozen, Conditions(study.maps, study.level)).makes_a_build():
        raise BadSetting("level", _("No build fits this budget at this level."))
    if study.vary or study.lock:
        check_patterns(library, fields_for_opening(frozen), study.vary, study.lock)
    return Content(frozen)


def fields_for_opening(catalogue: Catalogue) -> list[Varied]:
    limits = [
        Varied(KINDS[kind], entry, KINDS[kind].specs[name])
        for kind in ITEM_KINDS
        for entry in catalogue.every(kind)
        for name in LIMITS
        if name in entry
    ]
    return [one for one in numbers_in(catalogue) if one.kind.key in (*ITEM_KINDS, "trait")] + limits


@dataclass
class Survey:
    """What a search made of the game under some changes."""

    pool: Pool
    mix: Mix
    shares: dict[Item, float]
    counter_score: float | None = None

    @property
    def is_open(self) -> bool:
        return effective_builds(self.mix) >= FEWEST_BUILDS and self.most_share <= MOST_SHARE

    @property
    def most_share(self) -> float:
        return max(self.shares.values(), default=0)

    def summary(self) -> Result:
        popular = sorted(self.shares, key=lambda item: -self.shares[item])[:MOST_LISTED]
        return {
            "effective_builds": effective_builds(self.mix),
            "most_share": self.most_share,
            "popular": [".".join(item) for item in popular],
            "shares": {".".join(item): share for item, share in self.shares.items()},
            "mix": [{"loadout": one.values, "share": share} for one, share in self.mix],
            "best_counter": self.counter_score,
        }


@dataclass
class Opening:
    study: TuneSettings
    content: Content
    weakener: Weakener = field(init=False)
    so_far: Result | None = None
    surveys: int = 0
    best_known: dict[Archetype, list[Loadout]] = field(default_factory=dict)
    """From every survey. An archetype that has fallen behind leads again once those ahead of it are weakened."""

    def __post_init__(self) -> None:
        self.sheet = Worksheet(self.content.draft, self._may_move, self.study.most_changes)
        self.weakener, self.later = Weakener(self.sheet), round(USUAL_DUELS * self.study.effort)

    def _may_move(self, varied: Varied) -> bool:
        is_usual = moves_unasked(varied) or varied.spec.name in LIMITS
        return bool((self.study.vary or is_usual) and movable([varied], self.study.vary, self.study.lock))

    def run(self) -> Run[Result]:
        before = survey = yield from self._fresh_survey()
        left = ROUNDS * min(1, self.study.effort * 4)
        was_open = True
        for turn in count():
            is_last = left <= RESERVE and turn >= 2
            # Right after a change, a short survey may look open only because it has not caught up.
            if (survey.is_open and was_open) or is_last:
                for _pass in range(PASSES if left >= PASSES * ROUNDS_FOR_A_JUDGE else FEWEST_PASSES):
                    left -= ROUNDS_FOR_A_JUDGE
                    if not (survey := (yield from self._fresh_survey())).is_open:
                        break
                if survey.is_open or left <= RESERVE:
                    break
            if not (was_open := survey.is_open):
                yield from self.weakener.step(survey.pool, survey.mix, survey.shares)
                if turn and not self.sheet.values:
                    left = 0
            self.so_far = self._result(before, survey, reached=None)
            survey, left = (yield from self._quick_survey(turn, survey.pool)), left - 1
        return self._result(before, survey, reached=survey.is_open)

    def _result(self, before: Survey, after: Survey, *, reached: bool | None) -> Result:
        return {
            "changes": self.sheet.changes,
            "reached": reached,
            "before": before.summary(),
            "after": after.summary(),
            "locked_limits": dict(self.sheet.locked_limits),
        }

    def _pool(self, effort: float) -> Pool:
        self.surveys += 1
        conditions = Conditions(self.study.maps, self.study.level, edits=self.sheet.edits)
        stock = Stock(conditions.library(self.content.draft, self.content.baseline), conditions)
        expedition = expedition_of(self.study, stock, f"survey {self.surveys}", effort * self.study.effort, self.later)
        expedition.so_far = self.so_far
        return Pool(expedition)

    def _survey_of(self, pool: Pool, mix: Mix, counter_score: float | None = None) -> Run[Survey]:
        acting = shares_of((yield from acting_part(pool.expedition, mix)))
        shares = {item: share for item, share in acting.items() if pool.stock.has_other_than(item)}
        self.later = pool.expedition.later
        self.best_known |= {pool.stock.archetype(kin[0]): kin[:2] for kin in pool.archetypes()}
        return Survey(pool, mix, shares, counter_score)

    def _fresh_survey(self) -> Run[Survey]:
        """The meta study's own search, which knows nothing of the earlier ones."""
        pool = self._pool(1)
        judgement, _bred = yield from find_meta(pool)
        return (yield from self._survey_of(pool, judgement.mix, judgement.standing.score))

    def _quick_survey(self, turn: int, last: Pool) -> Run[Survey]:
        """From the last finds and from scratch, since each change may uncover another combination."""
        pool = self._pool(0.5)
        breeder = Breeder(pool.stock, turn)
        known = [*last.contenders, *last.leaders, *last.challengers, *chain(*self.best_known.values())]
        legal = [breeder.fitted(one) for one in known if pool.stock.holds(one)]
        yardstick = yield from converging.start_pool(pool, legal, house_loadouts(self.content.draft))
        cores = converging.cores_of(pool, turn)
        yield from converging.explore(pool, converging.strangers(pool, yardstick, cores[turn % 2 :: 2]))
        mix = pool.mix(0.06)
        long_ones = [
            *converging.wanderers(pool, mix, cores[turn % 4 :: 4]),
            *converging.imitators(pool, mix, converging.leading_cores(pool, 2)),
        ]
        yield from converging.explore(pool, [*long_ones, *converging.heirs(pool, mix, cores[turn % 2 :: 2])])
        yield from converging.follow_up(pool, pool.mix(0.03))
        yield from converging.polish(pool, 3)
        mix = yield from open_up(pool, (yield from settle(pool, 720)), 2, 720)
        return (yield from self._survey_of(pool, mix))
