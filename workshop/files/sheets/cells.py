"""Between a field's value and a spreadsheet cell."""

import datetime
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _

from workshop.specs import AssetPath, Choice, Flag, Invalid, Number, Ref, Slug, Spec, StatusRef, TagPair, Text
from workshop.specs.base import quoted

NOTHING = object()
"""A cell that leaves its field alone."""
TOO_LONG = "#TOO-LONG"
"""Stands for a value that a cell cannot hold."""
UNCALCULATED = object()
"""A formula that was saved without its result."""

FORMULA_START = re.compile("'*[=+@＝＋＠－-]")
SHEET_ERROR = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|N/A|SPILL!)")
GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
FRACTION = re.compile(r"[+-]?[0-9]*([.,])[0-9]+([eE][+-]?[0-9]+)?")


def needs_guard(text: str, *, formulas: bool) -> bool:
    bare = text.lstrip("'")
    return bare != bare.strip() or (formulas and FORMULA_START.match(text) is not None)


def guarded(text: str, *, formulas: bool) -> str:
    """A leading apostrophe keeps outer spaces from being trimmed, and text in a CSV from running as a formula."""
    return f"'{text}" if needs_guard(text, formulas=formulas) else text


def decimal_mark(cells: Iterable[Any]) -> str:
    """The mark that a table's numbers use, where those that cannot be thousands all agree."""
    texts = {cell.strip() for cell in cells if isinstance(cell, str)}
    marks = {found[1] for text in texts if (found := FRACTION.fullmatch(text)) and not GROUPED.fullmatch(text)}
    return marks.pop() if len(marks) == 1 else ""


def may_be_empty(spec: Spec) -> bool:
    if isinstance(spec, Choice | Ref):
        return not spec.default if isinstance(spec, Ref) else spec.default is None
    return not isinstance(spec, Number | Flag | Slug | TagPair)


def cell_reader(spec: Spec, mark: str, *, formulas: bool) -> Callable[[Any], Any]:
    """Reads the cells of one column. Most columns hold few distinct values, so each is read once."""
    blank = spec.parse("") if may_be_empty(spec) else NOTHING
    textual = isinstance(spec, Text | AssetPath) or not isinstance(spec, Number | Flag | Choice | StatusRef)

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
        if cell.startswith("'") and needs_guard(cell[1:], formulas=formulas):
            return spec.parse(cell[1:])
        if not (text := cell.strip()) or text == TOO_LONG:
            return NOTHING if text else blank
        if SHEET_ERROR.fullmatch(text):
            raise Invalid(_("The cell holds the spreadsheet error %(value)s.") % {"value": quoted(text)})
        if not isinstance(spec, Text) or isinstance(spec, Slug):
            text = text.removeprefix("'")
        return spec.parse(_with_point(text) if mark == "," and isinstance(spec, Number) else text)

    return read


def _with_point(text: str) -> str:
    """A number from a table that uses decimal commas."""
    if (grouped := GROUPED.fullmatch(text)) is None:
        return text
    if grouped[1] == ".":
        raise Invalid(
            _("%(value)s is ambiguous: write %(whole)s or %(decimal)s.")
            % {"value": quoted(text), "whole": text.replace(".", ""), "decimal": text.replace(".", ",")}
        )
    return text.replace(",", ".")
