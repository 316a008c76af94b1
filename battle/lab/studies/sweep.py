import math
from typing import Annotated, Any

from django.utils.translation import gettext_lazy as _
from pydantic import Field

from battle.lab.jobs.rounds import Result, Run
from battle.lab.jobs.tasks import Content
from battle.lab.studies.base import Duels, Precision, Table, blaming, bounded, pick
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tools.sampling import sample
from battle.lab.studies.varying import VaryingStudy
from workshop.content.catalogue import Library
from workshop.specs import Number, Ref
from workshop.specs.numbers import read_whole


class Sweep(VaryingStudy):
    """A build's score at each value of one field, all on the same seeds."""

    key = "sweep"
    label = _("Sweep")
    question = _("How does the score follow one field?")
    icon = "activity"

    steps: Annotated[int, bounded(read_whole, 2, 101)] = 11
    duels: Duels = Field(default=4000, description="The most for one value.")
    precision: Precision = Field(
        default=0.02, description="A value stops once its interval is this near. 0 never stops."
    )

    def prepare(self, library: Library) -> Content:
        content, varied = self.settle(library, numeric=False)
        if not isinstance(varied.spec, Ref):
            return content
        with blaming("vary"):
            varied.options(library)
        return Content(library.gather(*self.lineup(library), whole=[varied.spec.target]))

    def _values(self, varied: Varied, content: Content) -> list[Any]:
        if not isinstance(varied.spec, Number):
            return varied.options(content.draft)
        low, high = self.ends(varied)
        others = [
            value
            for value in varied.spaced(low, high, self.steps)
            if not math.isclose(value, varied.value, rel_tol=1e-6)
        ]
        return sorted([*others, varied.value]) if low <= varied.value <= high or not others else others

    def run(self, content: Content) -> Run[Result]:
        varied = Varied.at(content.draft, self.vary)
        points = {value: self.series_at(varied, value) for value in self._values(varied, content)}

        def report() -> Result:
            listed = [{"value": value, **series.summary()} for value, series in points.items()]
            return {"current": varied.value, "points": listed}

        yield from sample(list(points.values()), self.duels, self.precision, report)
        return report()

    def table(self, result: Result, content: Content) -> Table:
        return self.point_table(result["points"], content)

    def finding(self, result: Result, choice: int) -> Any:
        return pick(result["points"], choice)["value"]
