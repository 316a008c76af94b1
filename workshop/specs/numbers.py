"""Numbers as people type them and spreadsheets print them: 1,5 and 1,250.75 and 25 000 and 50%."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db import models
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from workshop.specs.base import Invalid, Spec, local_digits, plain, quoted

SIGNS = str.maketrans("。−’\u202f\u2009", ".-'  ")
DECIMAL = re.compile(r"[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]+)?")
FRACTION = re.compile(r"[+-]?[0-9]*([.,])[0-9]+([eE][+-]?[0-9]+)?")
GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([., '])[0-9]{3}(\1[0-9]{3})*((?!\1)[.,][0-9]+)?")
EITHER = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
"""Thousands or decimals."""
NOISE = 1e-14
"""The relative error that a few steps of arithmetic leave, as when 50 × 1.1 comes to 55.00000000000001."""
HIGHEST_SHARE = 10
"""In a field that goes higher, 50% more likely means half of something else than 0.5."""


class Ambiguous(Invalid):
    """A number whose one mark may set off thousands or decimals."""


@dataclass(frozen=True)
class Notation:
    """What a table's unmistakable numbers say about the others: the marks that they use in each way."""

    decimals: frozenset[str] = frozenset()
    thousands: frozenset[str] = frozenset()

    @classmethod
    def of(cls, cells: Iterable[Any]) -> "Notation":
        numbers = (split_unit(cell)[0] for cell in cells if isinstance(cell, str))
        texts = [text for text in numbers if not EITHER.fullmatch(text)]
        groups = [found for text in texts if (found := GROUPED.fullmatch(text))]
        decimals = {found[1] for text in texts if (found := FRACTION.fullmatch(text))}
        decimals |= {found[3][0] for found in groups if found[3]}
        return cls(frozenset(decimals), frozenset(found[1] for found in groups))

    def ungrouped(self, text: str, *, whole: bool) -> str:
        if either := EITHER.fullmatch(text):
            return self._settled(text, either[1], whole=whole)
        grouped = GROUPED.fullmatch(text)
        return text.replace(grouped[1], "") if grouped else text

    def _settled(self, text: str, mark: str, *, whole: bool) -> str:
        if mark in self.thousands - self.decimals:
            return text.replace(mark, "")
        decimals = self.decimals or set("" if whole else ".")
        if decimals == {mark} and mark not in self.thousands:
            return text
        decimal = text.replace(mark, max(self.decimals, default=".")).rstrip("0").rstrip(".,")
        if EITHER.fullmatch(decimal) and "," in self.decimals:
            decimal += "0"
        raise Ambiguous(
            _("%(value)s is ambiguous: write %(whole)s or %(decimal)s.")
            % {"value": quoted(text), "whole": text.replace(mark, ""), "decimal": decimal}
        )


def _tidy(text: str) -> str:
    return plain(text).translate(SIGNS)


def split_unit(text: str) -> tuple[str, str]:
    """What runs up to the last digit, and the rest."""
    tidy = _tidy(text)
    end = found.end() if (found := re.match(r"(?s).*[0-9]", tidy)) else 0
    return tidy[:end], tidy[end:]


def read_number(raw: Any, notation: Notation | None = None, *, percent: bool = False, whole: bool = False) -> float:
    """`notation` is that of the table that the number stands in. Without one, a person typed it."""
    text, is_percentage = repr(raw) if type(raw) in (int, float) else "", False
    if isinstance(raw, str):
        text = _tidy(raw)
        if is_percentage := percent and text.endswith("%"):
            text = text[:-1].rstrip()
        # Nobody types three decimals into a count, but a spreadsheet may print them.
        text = (notation or Notation(thousands=frozenset("," if whole else ""))).ungrouped(text, whole=whole)
    if not DECIMAL.fullmatch(text) or not math.isfinite(number := float(text.replace(",", "."))):
        raise Invalid(_("%(value)s is not a number.") % {"value": quoted(raw)})
    return (float(f"{number / 100:.15g}") if is_percentage else number) + 0.0  # Adding zero turns -0.0 into 0.0.


def read_whole(raw: Any, low: float, high: float, notation: Notation | None = None) -> int:
    if type(raw) is int:
        return int(within(raw, low, high))
    number = read_number(raw, notation, whole=True)
    if not math.isclose(number, round(number), rel_tol=NOISE, abs_tol=NOISE):
        raise Invalid(_("%(value)s is not a whole number.") % {"value": quoted(raw)})
    return int(within(round(number, 0), low, high))


def within(number: float, low: float, high: float) -> float:
    nearest = min(max(number, low), high)
    if nearest == number:
        return number
    if isinstance(number, float) and math.isclose(number, nearest, rel_tol=NOISE):
        return float(nearest)
    raise outside(str(number).removesuffix(".0"), f"{low:.15g}", f"{high:.15g}")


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

    def parse(self, raw: Any, notation: Notation | None = None) -> Any:
        if type(raw) is float and self.low <= raw <= self.high:
            return raw + 0.0
        number = read_number(self._without_unit(raw), notation, percent=self.high <= HIGHEST_SHARE)
        return within(number, self.low, self.high)

    def _without_unit(self, raw: Any) -> Any:
        return (isinstance(raw, str) and plain(raw).removesuffix(str(self.unit)).rstrip()) or raw

    def as_text(self, value: Any) -> str:
        return repr(value).removesuffix(".0")

    def shown(self, value: Any) -> str:
        return f"{value:.7g}"

    def told(self, value: Any) -> str:
        return local_digits(self.shown(value))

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

    def parse(self, raw: Any, notation: Notation | None = None) -> int:
        return read_whole(self._without_unit(raw), self.low, self.high, notation)


@dataclass(eq=False)
class Angle(Number):
    """Stored in radians and shown in degrees. Text ending in ° or deg is read as degrees."""

    high: float = 6.2832  # A full turn, with room for float32's rounding of it.

    typed_unit = "°"

    def parse(self, raw: Any, notation: Notation | None = None) -> Any:
        if isinstance(raw, str):
            number, degrees = re.subn(r"(°|deg|度)$", "", plain(raw).lower())
            if degrees:
                if not 0 <= (turn := read_number(number, notation)) <= 360:
                    raise outside(raw, "0°", "360°")
                return math.radians(turn)
            raw = number.removesuffix("rad")
        return super().parse(raw, notation)

    def shown(self, value: Any) -> str:
        return f"{round(math.degrees(value), 2):g}°"
