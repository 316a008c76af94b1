"""What sweep and solve share: one field of the content, varied over a range."""

from abc import ABC, abstractmethod
from typing import Any

from django.utils.translation import gettext as _
from pydantic import Field

from battle.lab.jobs.rounds import Result
from battle.lab.jobs.tasks import Content
from battle.lab.studies.base import BadSetting, BuildStudy, FieldPath, Table, blaming
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tools.sampling import SUMMARY_COLUMNS, Series, cells
from workshop.content.catalogue import Library
from workshop.specs import Invalid, Number


class VaryingStudy(BuildStudy, ABC):
    vary: FieldPath = Field(description="KIND.ID.FIELD, or tuning.FIELD.")
    low: float | str | None = Field(
        default=None, description="With `high`, the range. Empty means a range around today's value."
    )
    high: float | str | None = None

    def settle(self, library: Library, *, numeric: bool) -> tuple[Content, Varied]:
        content = Content(library.gather(*self.lineup(library)))
        with blaming("vary"):
            varied = Varied.at(library, self.vary)
            varied.check(numeric=numeric)
            if not content.draft.get(varied.kind.key, varied.entry["id"]):
                raise Invalid(_("None of the chosen builds and maps uses %(field)s.") % {"field": varied.path})
        self.vary = varied.path
        if not isinstance(varied.spec, Number):
            self.low = self.high = None
            return content, varied
        for name, usual in zip(("low", "high"), varied.usual_range, strict=True):
            end = usual if getattr(self, name) is None else getattr(self, name)
            with blaming(name):
                content.draft.with_value(self.vary, end)
            setattr(self, name, float(varied.spec.parse(end)))
        low, high = self.ends(varied)
        if low >= high:
            raise BadSetting("high", _("The range must end above its start."))
        return content, varied

    def ends(self, varied: Varied) -> tuple[float, float]:
        return varied.spec.parse(self.low), varied.spec.parse(self.high)

    def series_at(self, varied: Varied, value: Any) -> Series:
        return Series(self.bouts(self.build, self.opponents, varied.edit(value)))

    @abstractmethod
    def finding(self, result: Result, choice: int) -> Any:
        """The value that applying the report gives the field. Raises Invalid."""

    def point_table(self, points: list[Result], content: Content) -> Table:
        """Each value as it is stored, and then as a person reads it: in degrees, or by name."""
        varied = Varied.at(content.draft, self.vary)
        rows = [[point["value"], varied.named(point["value"], content.draft), *cells(point)] for point in points]
        return [[self.vary, "shown", *SUMMARY_COLUMNS], *rows]
