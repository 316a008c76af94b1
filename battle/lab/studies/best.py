from collections import Counter
from dataclasses import replace
from typing import Annotated

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from battle.lab.jobs.bouts import Bout
from battle.lab.jobs.rounds import Result, Run
from battle.lab.jobs.tasks import Content
from battle.lab.studies.base import BadSetting, BuildIds, Study, Table, bounded, every_build, existing
from battle.lab.studies.tools.breeding import Breeder
from battle.lab.studies.tools.sampling import SUMMARY_COLUMNS, Series, cells, extend, sample
from workshop.content.catalogue import Library
from workshop.content.loadouts import ITEM_KINDS, LOADOUT_SPECS, Loadout
from workshop.specs.numbers import read_whole

# Searches that never meet: a part that all of them settle on is no accident of one family tree.
ISLANDS = 4
SURVIVORS = 4
POPULATION = 14
TRIAL_BOUTS = 4
TRIAL_DUELS = 64
FINAL_DUELS = 1200
FINAL_PRECISION = 0.02
# Among builds that always win, the quicker is the stronger.
WORTH_OF_A_SECOND = 0.004
CANDIDATE = "~candidate"


class Best(Study):
    """An evolutionary search of parts and decks for the strongest build within the point budget."""

    key = "best"
    label = _("Best build")
    question = _("What is the strongest build that a player could make?")
    icon = "trophy"

    opponents: BuildIds = Field(default=[], description="Empty means every build.")
    budget: Annotated[int, bounded(read_whole, 0, 100_000)] | None = Field(
        default=None, description="Empty means Tuning's."
    )
    level: Annotated[int, bounded(read_whole, 1, 999)] = Field(
        default=999, description="Only what is unlocked by this level."
    )
    generations: Annotated[int, bounded(read_whole, 1, 300)] = 25

    def prepare(self, library: Library) -> Content:
        self.opponents = self.opponents or every_build(library, "opponents")
        roots = [*existing(library, "build", self.opponents, "opponents"), *self.chosen_maps(library)]
        content = Content(library.gather(*roots, whole=ITEM_KINDS))
        self.budget = content.draft.tuning["point_budget"] if self.budget is None else self.budget
        if not self._breeder(content).is_possible():
            raise BadSetting("budget", gettext("No build fits this budget at this level."))
        return content

    def _breeder(self, content: Content) -> Breeder:
        return Breeder(content.draft, self.budget or 0, self.level, self.seed)

    def _entered(self, loadout: Loadout, bouts: list[Bout]) -> Series:
        edit = "build", self.opponents[0], {"id": CANDIDATE, **loadout.values}
        return Series([replace(bout, edits=[edit]) for bout in bouts])

    def run(self, content: Content) -> Run[Result]:
        breeder = self._breeder(content)
        known = [Loadout.of(build) for build in content.draft.every("build")]
        known = [loadout for loadout in known if breeder.allows(loadout)]
        islands = [known[number::ISLANDS][: POPULATION // 2] for number in range(ISLANDS)]
        islands = [island + [breeder.fresh() for _ in range(POPULATION - len(island))] for island in islands]
        field, so_far = self.bouts(CANDIDATE, self.opponents), None
        for generation in range(self.generations):
            if generation:
                islands = [breeder.brood(island, POPULATION) for island in islands]
            bouts = self._trial_bouts(field, generation)
            trials = {loadout: self._entered(loadout, bouts) for island in islands for loadout in island}
            later = ((self.generations - generation - 1) * POPULATION * TRIAL_DUELS + SURVIVORS * FINAL_DUELS) * ISLANDS
            yield from extend([(series, TRIAL_DUELS) for series in trials.values()], so_far, later)
            islands = [_fittest({loadout: trials[loadout] for loadout in island})[:SURVIVORS] for island in islands]
            so_far = self._report(breeder, islands, trials)
        # The survivors were picked for doing well on their seeds, so only new seeds give a fair score.
        finals = {loadout: self._entered(loadout, field) for island in islands for loadout in island}
        yield from sample(
            list(finals.values()), FINAL_DUELS, FINAL_PRECISION, lambda: self._report(breeder, islands, finals), so_far
        )
        return self._report(breeder, islands, finals)

    def _trial_bouts(self, field: list[Bout], generation: int) -> list[Bout]:
        """A generation meets a few of the opponents, and the next generation the next few."""
        places = range(generation * TRIAL_BOUTS, generation * TRIAL_BOUTS + min(TRIAL_BOUTS, len(field)))
        return [replace(field[place % len(field)], seed=self.seed_for(f"trial {place}")) for place in places]

    def _report(self, breeder: Breeder, islands: list[list[Loadout]], measured: dict[Loadout, Series]) -> Result:
        finalists = {loadout: measured[loadout] for island in islands for loadout in island}
        champions = [_fittest({loadout: measured[loadout] for loadout in island})[0] for island in islands]
        unanimous = set.intersection(*(set(champion.items) for champion in champions))
        uses = Counter(record for loadout in finalists for record in set(loadout.items))
        stock = [(kind, key) for kind, keys in breeder.stock.items() for key in keys]
        return {
            "builds": [
                {"loadout": loadout.values, "cost": breeder.cost(loadout), **finalists[loadout].summary()}
                for loadout in sorted(_fittest(finalists), key=lambda loadout: -finalists[loadout].mean)
            ],
            "chosen": [
                {"kind": kind, "id": key, "share": uses[kind, key] / len(finalists)}
                for kind, key in sorted(stock, key=lambda record: -uses[record])
                if uses[kind, key]
            ],
            "always": [{"kind": kind, "id": key} for kind, key in stock if (kind, key) in unanimous],
            "never": [{"kind": kind, "id": key} for kind, key in stock if not uses[kind, key]],
        }

    def table(self, result: Result, content: Content) -> Table:
        rows = [
            [*(spec.as_text(row["loadout"][spec.name]) for spec in LOADOUT_SPECS), row["cost"], *cells(row)]
            for row in result["builds"]
        ]
        return [[*(spec.name for spec in LOADOUT_SPECS), "point_cost", *SUMMARY_COLUMNS], *rows]


def _fittest(trials: dict[Loadout, Series]) -> list[Loadout]:
    def fitness(loadout: Loadout) -> float:
        series = trials[loadout]
        return series.mean - (2 * series.mean - 1) * series.mean_seconds * WORTH_OF_A_SECOND

    return sorted(trials, key=fitness, reverse=True)
