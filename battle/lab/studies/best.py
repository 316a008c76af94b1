from collections import Counter
from typing import Annotated

from django.utils.translation import gettext_lazy as _
from pydantic import Field

from battle.lab.jobs.rounds import Result, Run
from battle.lab.jobs.tasks import Content
from battle.lab.studies.base import BuildIds, Table, bounded, every_build, existing
from battle.lab.studies.searching.proving import even_mix
from battle.lab.studies.searching.stock import Stock
from battle.lab.studies.searching.study import SearchingStudy, expedition_of
from battle.lab.studies.tools.sampling import SUMMARY_COLUMNS, cells
from workshop.content.catalogue import Library
from workshop.content.loadouts import LOADOUT_SPECS, Loadout
from workshop.specs.numbers import read_whole

# Searches that never meet: a part that all of them settle on is no accident of one family tree.
SEARCHES = 4
FINDS = 4
FINAL_DUELS = 1200


class Best(SearchingStudy):
    """The meta's search, set against opponents of your choice."""

    key = "best"
    label = _("Best build")
    question = _("What is the strongest build against these opponents?")
    icon = "trophy"

    opponents: BuildIds = Field(default=[], description="Empty means every build.")
    generations: Annotated[int, bounded(read_whole, 1, 300)] = 25

    def prepare(self, library: Library) -> Content:
        self.opponents = self.opponents or every_build(library, "opponents")
        catalogue = self.freeze_stock(library, *existing(library, "build", self.opponents, "opponents"))
        self.budget = Stock(catalogue, self.conditions).budget
        return Content(catalogue)

    def run(self, content: Content) -> Run[Result]:
        stock = Stock(content.draft, self.conditions)
        expedition = expedition_of(self, stock, duels=SEARCHES * FINDS * FINAL_DUELS)
        opponents = [Loadout.of(content.draft.entry("build", key)) for key in self.opponents]
        field = even_mix(opponents)
        work = {"fresh": 60 * self.generations, "generations": self.generations, "finds": FINDS}
        work |= {"refit": 12, "polish": 192}
        searches = [
            expedition.search_for(field, opponents[number::SEARCHES], None, **work) for number in range(SEARCHES)
        ]
        found = yield from expedition.search(searches)
        # They were picked for doing well on their seeds, so only new seeds give a fair score.
        finals = yield from expedition.scores(field, [one for finds in found for one in finds], FINAL_DUELS)
        unanimous = set.intersection(*(set(finds[0].items) for finds in found))
        uses = Counter(item for loadout in finals for item in set(loadout.items))
        return {
            "builds": [
                {"loadout": loadout.values, "cost": loadout.points(content.draft), **finals[loadout].summary()}
                for loadout in sorted(finals, key=lambda loadout: finals[loadout].strength, reverse=True)
            ],
            "chosen": [
                {"kind": kind, "id": key, "share": uses[kind, key] / len(finals)}
                for kind, key in sorted(stock.entries, key=lambda item: -uses[item])
                if uses[kind, key]
            ],
            "always": [{"kind": kind, "id": key} for kind, key in stock.entries if (kind, key) in unanimous],
            "never": [{"kind": kind, "id": key} for kind, key in stock.entries if not uses[kind, key]],
        }

    def table(self, result: Result, content: Content) -> Table:
        rows = [
            [*(spec.as_text(row["loadout"][spec.name]) for spec in LOADOUT_SPECS), row["cost"], *cells(row)]
            for row in result["builds"]
        ]
        return [[*(spec.name for spec in LOADOUT_SPECS), "point_cost", *SUMMARY_COLUMNS], *rows]
