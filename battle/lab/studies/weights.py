from collections.abc import Iterator
from typing import Annotated

from django.utils.translation import gettext_lazy as _
from pydantic import Field

from battle.lab.jobs.rounds import Result, Run
from battle.lab.jobs.tasks import Content
from battle.lab.studies.base import BuildStudy, Duels, Precision, Table, bounded, read_share
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tools.ownership import OWN_BUILD, free_status_indexes, own_copy, records_of, statuses_leading_to
from battle.lab.studies.tools.sampling import ENDS, Series, sample, stands_out
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS
from workshop.specs import Number, Whole


class Weights(BuildStudy):
    """How far the score moves when each of a build's numbers rises, for that build alone."""

    key = "weights"
    label = _("Stat weights")
    question = _("Which of a build's numbers matter most?")
    icon = "build"

    step: Annotated[float, bounded(read_share, 0.01, 0.5)] = Field(default=0.1, description="The rise, as a share.")
    duels: Duels = Field(default=2000, description="The most for one number, and as many again without the rise.")
    precision: Precision = Field(
        default=0.01, description="A number stops once its interval is this near. 0 never stops."
    )

    def prepare(self, library: Library) -> Content:
        return Content(library.gather(*self.lineup(library)))

    def run(self, content: Content) -> Run[Result]:
        build = content.draft.entry("build", self.build)
        itself = Series(self.bouts(self.build, self.opponents))
        trials = [(varied, *self._trial(content.draft, build, varied)) for varied in own_numbers(content.draft, build)]

        def report() -> Result:
            weights = [
                {
                    "field": varied.path,
                    "value": varied.value,
                    "rise": rise,
                    "whole": isinstance(varied.spec, Whole),
                    "duels": series.duels,
                    "stopped": series.stopped,
                    "weight": (change := series.change()),
                    "marked": change is not None and stands_out(change, among=len(trials)),
                }
                for varied, rise, series in trials
            ]
            return {
                **itself.summary(),
                "weights": sorted(weights, key=lambda row: (row["whole"], -abs(row["weight"]["value"]))),
            }

        yield from sample([itself, *(series for _varied, _rise, series in trials)], self.duels, self.precision, report)
        return report()

    def _trial(self, library: Library, build: Entry, varied: Varied) -> tuple[float, Series]:
        """The risen value against today's. A number that is at its highest falls instead."""
        assert isinstance(varied.spec, Number)
        step = abs(varied.value) * self.step
        if isinstance(varied.spec, Whole):
            step = max(1, round(step))
        tried = min(varied.value + step, varied.spec.high)
        if tried == varied.value:
            tried = max(varied.value - step, varied.spec.low)
        risen = self.bouts(OWN_BUILD, self.opponents, *own_copy(library, build, varied, tried))
        today = self.bouts(self.build, self.opponents)
        # Traits on either side can tell a status from its copy, so the rise is measured against an unchanged copy.
        if library.every("trait") and statuses_leading_to(library, build, varied):
            today = self.bouts(OWN_BUILD, self.opponents, *own_copy(library, build, varied, varied.value))
        return tried - varied.value, Series(risen, today, change_only=True)

    def table(self, result: Result, content: Content) -> Table:
        rows: Table = [["field", "value", "rise", "weight", "low", "high", "more_than_noise"]]
        rows[0] += ["stopped", "shown", "measured"]
        for row in result["weights"]:
            figures = row["value"], row["rise"], *(row["weight"][end] for end in ENDS), row["marked"]
            measured = "mean_of_up_and_down" if is_averaged(row) else "rise"
            shown = shown_step(Varied.at(content.draft, row["field"]), row)
            rows.append([row["field"], *figures, row.get("stopped"), shown, measured])
        return rows


def is_averaged(row: Result) -> bool:
    """Reports of format 1, which lack `stopped`, hold the mean of a step up and a step down, except for counts."""
    return "stopped" not in row and not row["whole"]


def shown_step(varied: Varied, row: Result) -> str:
    if is_averaged(row):
        return f"{varied.spec.shown(row['value'])} ± {varied.shown(row['rise'])}"
    return f"{varied.spec.shown(row['value'])} → {varied.shown(row['value'] + row['rise'])}"


def own_numbers(library: Library, build: Entry) -> Iterator[Varied]:
    """A 0 has no share to rise by, and a status needs a free index for its copy."""
    room = len(free_status_indexes(library))
    for kind, entry in records_of(library, build):
        fields = [Varied(KINDS[kind], entry, spec) for spec in KINDS[kind].specs.values() if isinstance(spec, Number)]
        if fields and len(statuses_leading_to(library, build, fields[0])) <= room:
            yield from (varied for varied in fields if varied.acts_in_duels and varied.value)
