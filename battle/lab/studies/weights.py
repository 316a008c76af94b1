from collections.abc import Iterator
from typing import Annotated

from django.utils.translation import gettext_lazy as _
from pydantic import Field

from battle.lab.bouts import Content, Edit
from battle.lab.fields import Varied
from battle.lab.sampling import Result, Run, Series, sample, stands_out
from battle.lab.studies.base import BuildStudy, Duels, Precision, Table, bounded, read_share
from workshop.catalogue import Entry, Library
from workshop.kinds import KINDS
from workshop.specs import Number, Whole
from workshop.stats import loadout_entries

# No saved id can hold a "~", so these replace nothing.
OWN_BUILD = "~build"
OWN_RECORD = "~record"


class Weights(BuildStudy):
    """How far the score moves when each of a build's numbers rises, for that build alone."""

    key = "weights"
    label = _("Stat weights")
    question = _("Which of a build's numbers matter most?")
    icon = "build"

    step: Annotated[float, bounded(read_share, 0.01, 0.5)] = Field(default=0.1, description="The rise, as a share.")
    duels: Duels = Field(default=2000, description="The most for one number, each way.")
    precision: Precision = Field(
        default=0.01, description="A number stops once its interval is this near. 0 never stops."
    )

    def prepare(self, library: Library) -> Content:
        return Content(library.gather(*self.lineup(library)))

    def run(self, content: Content) -> Run[Result]:
        build = content.draft.entry("build", self.build)
        itself = Series(self.bouts(self.build, self.opponents))
        trials = [(varied, *self._trial(build, varied)) for varied in own_numbers(content.draft, build)]

        def report() -> Result:
            weights = [
                {
                    "field": varied.path,
                    "value": varied.value,
                    "rise": rise,
                    "whole": isinstance(varied.spec, Whole),
                    "duels": series.duels,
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

    def _trial(self, build: Entry, varied: Varied) -> tuple[float, Series]:
        """A step up against a step down: twice the signal of one step, for the same duels."""
        assert isinstance(varied.spec, Number)
        rise = abs(varied.value) * self.step
        up, down = varied.value + rise, varied.value - rise
        if isinstance(varied.spec, Whole):
            # One less may be none at all, which says nothing of one more.
            rise = max(1, round(rise))
            up = min(varied.value + rise, varied.spec.high)
            down = up - rise
        up, down = min(up, varied.spec.high), max(down, varied.spec.low)
        above, below = (self.bouts(OWN_BUILD, self.opponents, *own_copy(build, varied, value)) for value in (up, down))
        return rise, Series(above, below, change_only=True, scale=rise / (up - down))

    def table(self, result: Result) -> Table:
        rows = [
            [
                row["field"],
                row["value"],
                row["rise"],
                *(row["weight"][key] for key in ("value", "low", "high")),
                row["marked"],
            ]
            for row in result["weights"]
        ]
        return [["field", "value", "rise", "weight", "low", "high", "more_than_noise"], *rows]


def own_numbers(library: Library, build: Entry) -> Iterator[Varied]:
    """Those of the parts, core and cards. A 0 has no share to rise by."""
    for (kind, _id), entry in {(kind, entry["id"]): entry for kind, entry in loadout_entries(library, build)}.items():
        for spec in KINDS[kind].specs.values():
            varied = Varied(KINDS[kind], entry, spec)
            if isinstance(spec, Number) and varied.acts_in_duels and varied.value:
                yield varied


def own_copy(build: Entry, varied: Varied, value: float) -> tuple[Edit, Edit]:
    """Gives the build a changed copy of the record, so that opponents who share it stay as they are."""
    original = varied.entry["id"]
    loadout = {
        spec.name: spec.converted(build[spec.name], lambda key: OWN_RECORD if key == original else key)
        for spec in KINDS["build"].references
        if spec.target == varied.kind.key
    }
    return (
        (varied.kind.key, original, {"id": OWN_RECORD, varied.spec.name: value}),
        ("build", build["id"], {"id": OWN_BUILD, **loadout}),
    )
