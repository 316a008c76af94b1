from dataclasses import replace

from django.utils.translation import gettext_lazy as _
from pydantic import Field

from battle.lab.jobs.rounds import Result, Run
from battle.lab.jobs.tasks import Content
from battle.lab.studies.base import BuildId, Duels, Precision, Study, Table, existing
from battle.lab.studies.tools.sampling import SUMMARY_COLUMNS, Series, cells, sample
from workshop.content.catalogue import Library


class LongMatchup(Study):
    """Two builds, for any number of duels."""

    key = "matchup"
    label = _("Long matchup")
    question = _("Who wins, over more duels than a preview runs?")
    icon = "duel"

    build: BuildId
    opponent: BuildId
    duels: Duels = 100_000
    precision: Precision = Field(
        default=0, description="Stop once the 95% interval is this near the score. 0 never stops."
    )

    def prepare(self, library: Library) -> Content:
        sides = existing(library, "build", [self.build], "build") + existing(
            library, "build", [self.opponent], "opponent"
        )
        return Content(library.gather(*sides, *self.chosen_maps(library)))

    def run(self, content: Content) -> Run[Result]:
        # On the seed itself, so that these are the duels that `simulate` fights.
        series = Series([replace(bout, seed=self.seed) for bout in self.bouts(self.build, [self.opponent])])
        yield from sample([series], self.duels, self.precision, series.summary)
        return series.summary()

    def table(self, result: Result, content: Content) -> Table:
        return [["build", "opponent", *SUMMARY_COLUMNS], [self.build, self.opponent, *cells(result)]]
