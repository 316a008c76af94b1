"""A change laid out for review: maps, decks, sprites and sounds as pictures, and the other fields as text."""

from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any

import orjson

from workshop.content.diff import NOTHING, FieldChange, RecordChange, Values
from workshop.content.kinds import Kind
from workshop.specs import Deck, Placements, UploadHash

PICTURED = (Deck, Placements, UploadHash)


@dataclass(frozen=True)
class FieldPicture:
    """One side of a field. It marks the cells or slots in which the other side differs."""

    kind: Kind
    record: Values
    field: FieldChange
    value: Any
    other: Any

    @property
    def entry(self) -> Values:
        return {**self.record, self.field.spec.name: self.value}

    @property
    def cards(self) -> list[tuple[Values | None, bool]]:
        pairs = list(zip_longest(self.value, self.other)) or [(None, None)]
        return [(self.field.targets[own] if own else None, own != other) for own, other in pairs]

    @cached_property
    def marked(self) -> list[tuple[int, int]]:
        own, other = _items(self.value), _items(self.other)
        return [place for place in {**own, **other} if own.get(place) != other.get(place)]

    @property
    def marked_items(self) -> str:
        """A cell is too small to tell its item by."""
        own = _items(self.value)
        return self.field.spec.shown([{"item": own[place]} for place in self.marked if place in own]) or NOTHING

    @property
    def floor(self) -> str:
        cells = [(*place, item) for place, item in _items(self.value).items()]
        return orjson.dumps({"radius": self.record["arena_radius"], "cells": cells, "marked": self.marked}).decode()


def _items(placements: list[Values]) -> dict[tuple[int, int], str]:
    return {(cell["grid_x"], cell["grid_y"]): cell["item"] for cell in placements}


def both_sides(kind: Kind, field: FieldChange, before: Values, after: Values) -> list[FieldPicture]:
    """Empty for a field that has no picture."""
    if not isinstance(field.spec, PICTURED):
        return []
    return [
        FieldPicture(kind, before, field, field.before, field.after),
        FieldPicture(kind, after, field, field.after, field.before),
    ]


@dataclass
class ShownChange:
    change: RecordChange

    @property
    def is_whole(self) -> bool:
        """An added or removed record has one side."""
        return not (self.change.before and self.change.after)

    @cached_property
    def fields(self) -> list[FieldChange]:
        return self.change.own_values if self.is_whole else self.change.fields

    @property
    def plain_fields(self) -> list[FieldChange]:
        return [field for field in self.fields if not isinstance(field.spec, PICTURED)]

    @property
    def pictures(self) -> list[list[FieldPicture]]:
        kind, entry = self.change.kind, self.change.entry
        pictured = [field for field in self.fields if isinstance(field.spec, PICTURED)]
        if kind.key == "map" and not pictured and any(field.spec.name == "arena_radius" for field in self.fields):
            pictured.append(FieldChange(kind.specs["placements"], entry["placements"], entry["placements"], {}))
        if self.is_whole:
            return [[FieldPicture(kind, entry, field, field.after, field.after)] for field in pictured]
        return [both_sides(kind, field, self.change.before or entry, entry) for field in pictured]
