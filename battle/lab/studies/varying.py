"""What sweep and solve share: one field of the content, varied over a range."""

from abc import ABC
from typing import Any

from django.utils.translation import gettext as _
from pydantic import Field

from battle.lab.bouts import Content
from battle.lab.fields import Varied
from battle.lab.sampling import Series
from battle.lab.studies.base import BadSetting, BuildStudy, FieldPath, blaming
from workshop.catalogue import Library
from workshop.draft import versioned_entries
from workshop.specs import Invalid, Number
from workshop.writing import Cause, Change, Problem, Refused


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

    def setting(self, value: Any, content: Content) -> Change:
        """Refuses to overwrite a value that somebody has changed since the study began."""
        varied = Varied.at(content.draft, self.vary)
        kind, name, uid = varied.kind, varied.spec.name, varied.entry["uid"]
        saved = next(iter(versioned_entries(kind, kind.records.filter(uid=uid))), None)
        if saved is None:
            message = _("This record has been deleted since the report was made.")
        elif saved[name] not in (varied.value, value):
            message = _("It has become %(value)s since the report was made. Run the study again.")
            message %= {"value": varied.shown(saved[name])}
        else:
            return Change(kind.key, {name: value}, uid, saved["version"])
        raise Refused([Problem(0, kind.key, varied.entry["id"], name, message, Cause.CONFLICT)])
