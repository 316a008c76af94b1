"""Reads numbers for the grid's script, which understands only their plain form."""

import re
from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from workshop.content.kinds import Kind
from workshop.specs import Angle, Invalid, Number
from workshop.specs.numbers import Ambiguous, Notation, read_number, split_unit


class Typed(BaseModel):
    columns: dict[str, list[str]] = {}
    """The texts of some cells, by field."""
    pasted: bool = False
    """Whether they are one block from a spreadsheet, in which one number may settle how another is meant."""
    operands: list[str] = []
    """Numbers that belong to no field, such as the 1.1 in `*1.1`."""


def read_typed(kind: Kind, typed: Typed) -> dict[str, Any]:
    """For each column, pairs of a text and its plain form. The operands come back as numbers, or a problem does."""
    specs = {name: spec for name in typed.columns if isinstance(spec := kind.specs.get(name), Number)}
    notation = Notation.of(text for name in specs for text in typed.columns[name]) if typed.pasted else None
    columns = {
        name: [(text, _plain_form(spec, text, notation)) for text in typed.columns[name]]
        for name, spec in specs.items()
    }
    try:
        return {"columns": columns, "operands": list(map(read_number, typed.operands))}
    except Invalid as error:
        return {"columns": columns, "problem": str(error)}


def _plain_form(spec: Number, text: str, notation: Notation | None) -> str:
    """What is wrong stays wrong, for the next check to point out."""
    digits, unit = split_unit(text)
    try:
        text = spec.as_text(read_number(digits, notation, whole=spec.is_whole)) + unit
    except Ambiguous:
        # That check sees the cell without its block, so it needs the mark that is doubtful by itself.
        return re.sub("[.,]", "." if spec.is_whole else ",", text)
    except Invalid:
        return text
    with suppress(Invalid):
        return text if isinstance(spec, Angle) else spec.as_text(spec.parse(text))
    return text
