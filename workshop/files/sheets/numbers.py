"""Numbers as a spreadsheet prints them: 1,5 and 1,250.75 and 25 000 and 50%."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from workshop.specs import Invalid, Number, Whole
from workshop.specs.base import plain, quoted
from workshop.specs.numbers import read_number

EITHER = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
"""Thousands or decimals."""
FRACTION = re.compile(r"[+-]?[0-9]*([.,])[0-9]+([eE][+-]?[0-9]+)?")
GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([., '’])[0-9]{3}(\1[0-9]{3})*((?!\1)[.,][0-9]+)?")


@dataclass(frozen=True)
class Notation:
    """What a table's unmistakable numbers say about the others. Empty where they say nothing, or disagree."""

    decimal: str
    thousands: str

    @classmethod
    def of(cls, cells: Iterable[Any]) -> "Notation":
        texts = [text for cell in cells if isinstance(cell, str) and not EITHER.fullmatch(text := cell.strip())]
        groups = [found for text in texts if (found := GROUPED.fullmatch(text))]
        decimals = {found[1] for text in texts if (found := FRACTION.fullmatch(text))}
        decimals |= {found[3][0] for found in groups if found[3]}
        return cls(_only(decimals), _only({found[1] for found in groups}))

    def read(self, spec: Number, cell: str) -> Any:
        text = plain(cell).removesuffix(str(spec.unit)).strip() or cell
        if text.endswith("%") and spec.high <= 10:
            return spec.parse(float(f"{read_number(text[:-1]) / 100:.15g}"))
        if either := EITHER.fullmatch(text):
            return spec.parse(self._settled(spec, text, either[1]))
        grouped = GROUPED.fullmatch(text)
        return spec.parse(text.replace(grouped[1], "").replace(",", ".") if grouped else text)

    def _settled(self, spec: Number, text: str, mark: str) -> str:
        if mark == self.thousands != self.decimal:
            return text.replace(mark, "")
        if mark == self.decimal or (mark == "." and not self.decimal and not isinstance(spec, Whole)):
            return text.replace(",", ".")
        whole, _mark, fraction = text.partition(mark)
        decimal = f"{whole}{self.decimal or '.'}{fraction}".rstrip("0").rstrip(".,")
        raise Invalid(
            _("%(value)s is ambiguous: write %(whole)s or %(decimal)s.")
            % {"value": quoted(text), "whole": whole + fraction, "decimal": decimal}
        )


def _only(marks: set[str]) -> str:
    return marks.pop() if len(marks) == 1 else ""
