"""Between a field's value and a spreadsheet cell."""

import datetime
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _

from workshop.exchange.sheets.crowded_maps import LONGEST_CELL, PACKED, packed, unpacked
from workshop.specs import Choice, Flag, Invalid, Number, Placements, Ref, Slug, Spec, StatusRef, TagPattern, Tags, Text
from workshop.specs.base import quoted
from workshop.specs.numbers import EITHER, Notation
from workshop.specs.scalars import TRUTHS

NOTHING = object()
"""A cell that leaves its field alone."""
UNCALCULATED = object()
"""A formula that was saved without its result."""

EXCEL_CARRIAGE_RETURN = "_x000D_"
FORMULA_START = re.compile("'*[=+@＝＋＠－-]")
SHEET_ERROR = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|N/A|SPILL!)")
MONTH = "(jan|feb|m[aä]r|mrt|apr|ma[iy]|mei|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}"
NUMBER_OR_DATE = re.compile(rf"(?=.*\d)([\d\s.,:/%$€£¥()+e年月日-]|[ap]m|{MONTH}\b|{MONTH}(?=\d))++", re.I)


def is_convertible(text: str) -> bool:
    """Whether a spreadsheet program that opens a CSV file may take this text for a number, a date or a truth."""
    is_truth = len(text) > 3 and text.lower() in TRUTHS
    return is_truth or NUMBER_OR_DATE.fullmatch(text) is not None


def is_free_text(spec: Spec) -> bool:
    """Ids are written as they are, because other tables and programs look records up by them."""
    return isinstance(spec, Text | Tags) and not isinstance(spec, Slug)


def guarded(text: str, *, formulas: bool, words: bool = False) -> str:
    """A leading apostrophe keeps outer spaces from being trimmed, and text in a CSV from running as a formula.

    With `words`, it also keeps such text from becoming a number or a date.
    """
    bare = text.lstrip("'")
    is_at_risk = formulas and (FORMULA_START.match(text) or (words and is_convertible(bare)))
    return f"'{text}" if is_at_risk or bare != bare.strip() else text


def cell_text(spec: Spec, value: Any, *, formulas: bool) -> str:
    text = spec.as_text(value)
    if len(text) > LONGEST_CELL and isinstance(spec, Placements):
        return packed(value)
    return guarded(text, formulas=formulas, words=is_free_text(spec))


def number_text(spec: Number, value: float) -> str:
    """A fourth decimal keeps 3.125 from being 3125 where a point sets off thousands."""
    text = spec.as_text(value)
    return f"{text}0" if EITHER.fullmatch(text) else text


def may_be_empty(spec: Spec) -> bool:
    if isinstance(spec, Choice):
        return spec.default is None
    if isinstance(spec, Ref):
        return not spec.default
    return not isinstance(spec, Number | Flag | Slug | TagPattern)


def cell_reader(spec: Spec, notation: Notation, *, formulas: bool) -> Callable[[Any], Any]:
    """Reads the cells of one column. Most columns hold few distinct values, so each is read once."""
    blank = spec.parse("") if may_be_empty(spec) else NOTHING
    textual = not isinstance(spec, Number | Flag | Choice | StatusRef)

    @lru_cache(maxsize=4096, typed=True)
    def read(cell: Any) -> Any:
        if cell is None:
            return blank
        if cell is UNCALCULATED:
            raise Invalid(_("The formula has no saved result. Open the workbook in a spreadsheet program and save it."))
        if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
            raise Invalid(_("The spreadsheet made a date of this cell. Format it as text and type it again."))
        if not isinstance(cell, str):
            return spec.parse(str(cell).removesuffix(".0") if textual else cell)
        if not formulas:
            cell = cell.replace(EXCEL_CARRIAGE_RETURN, "\r")
        if cell.startswith("'") and cell == guarded(cell[1:], formulas=formulas, words=is_free_text(spec)):
            return spec.parse(cell[1:])
        if not (text := cell.strip()):
            return blank
        if isinstance(spec, Placements) and text.startswith(PACKED):
            return spec.parse(unpacked(text))
        if SHEET_ERROR.fullmatch(text):
            raise Invalid(_("The cell holds the spreadsheet error %(value)s.") % {"value": quoted(text)})
        if not isinstance(spec, Text) or isinstance(spec, Slug):
            text = text.removeprefix("'")
        return spec.parse(text, notation) if isinstance(spec, Number) else spec.parse(text)

    return read
