import math
import re
from dataclasses import dataclass
from typing import Any

from django.db import models
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from workshop.specs.base import Invalid, Spec, plain, quoted

DECIMAL = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?")
COULD_BE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")


def read_number(raw: Any) -> float:
    text = repr(raw) if type(raw) in (int, float) else ""
    if isinstance(raw, str):
        text = plain(raw).replace("。", ".").replace("−", "-")
    if COULD_BE_THOUSANDS.fullmatch(text):
        raise Invalid(
            _("%(value)s is ambiguous: write %(whole)s or %(decimal)s.")
            % {"value": quoted(raw), "whole": text.replace(",", ""), "decimal": text.replace(",", ".")}
        )
    if not DECIMAL.fullmatch(text) or not math.isfinite(number := float(text.replace(",", "."))):
        raise Invalid(_("%(value)s is not a number.") % {"value": quoted(raw)})
    return number + 0.0  # Adding zero turns -0.0 into 0.0.


def read_whole(raw: Any, low: float, high: float) -> int:
    number = raw if type(raw) is int else read_number(raw)
    if number != int(number):
        raise Invalid(_("%(value)s is not a whole number.") % {"value": quoted(raw)})
    return int(within(number, low, high))


def within(number: float, low: float, high: float) -> float:
    if not low <= number <= high:
        raise outside(str(number).removesuffix(".0"), f"{low:g}", f"{high:g}")
    return number


def outside(value: str, low: str, high: str) -> Invalid:
    return Invalid(_("%(value)s is outside %(low)s to %(high)s.") % {"value": quoted(value), "low": low, "high": high})


@dataclass(eq=False)
class Number(Spec):
    low: float = 0
    high: float = 0

    widget = "number"
    is_whole = False

    def __post_init__(self) -> None:
        self.default = self.parse(self.default)

    def model_field(self) -> "models.Field[Any, Any]":
        return models.FloatField(default=self.default)

    def parse(self, raw: Any) -> Any:
        if type(raw) is float and self.low <= raw <= self.high:
            return raw + 0.0
        return within(read_number(raw), self.low, self.high)

    def as_text(self, value: Any) -> str:
        return repr(value).removesuffix(".0")

    def shown(self, value: Any) -> str:
        return f"{value:.7g}"

    @property
    def range(self) -> str:
        return f"{self.shown(self.low)} – {self.shown(self.high)}"

    @property
    def typed_unit(self) -> StrOrPromise:
        return self.unit


class Whole(Number):
    is_whole = True

    def model_field(self) -> "models.Field[Any, Any]":
        return models.IntegerField(default=self.default)

    def parse(self, raw: Any) -> int:
        return read_whole(raw, self.low, self.high)


@dataclass(eq=False)
class Angle(Number):
    """Stored in radians and shown in degrees. Text ending in ° or deg is read as degrees."""

    high: float = 6.2832  # A full turn, with room for float32's rounding of it.

    typed_unit = "°"

    def parse(self, raw: Any) -> Any:
        if isinstance(raw, str):
            number, degrees = re.subn(r"(°|deg|度)$", "", plain(raw).lower())
            if degrees:
                if not 0 <= (turn := read_number(number)) <= 360:
                    raise outside(raw, "0°", "360°")
                return math.radians(turn)
            raw = number.removesuffix("rad")
        return super().parse(raw)

    def shown(self, value: Any) -> str:
        return f"{round(math.degrees(value), 2):g}°"
