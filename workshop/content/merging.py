"""Merges two edits of one record, part by part. A part is a field, or one cell of a map, or one slot of a deck."""

from collections.abc import Hashable, Mapping
from typing import Any

from workshop.content.kinds import Kind
from workshop.specs import Deck, Placements

Parts = dict[tuple[str, Hashable], Any]
"""By field, and by cell or slot where the field has those. An empty cell or slot is absent."""


def parts_of_record(kind: Kind, values: Mapping[str, Any]) -> Parts:
    parts: Parts = {}
    for name, spec in kind.stored_specs.items():
        if isinstance(spec, Placements):
            parts |= {(name, (cell["grid_x"], cell["grid_y"])): cell for cell in values[name]}
        elif isinstance(spec, Deck):
            parts |= {(name, slot): card for slot, card in enumerate(values[name]) if card}
        else:
            parts[name, None] = values[name]
    return parts


def record_of_parts(kind: Kind, parts: Parts) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, spec in kind.stored_specs.items():
        if isinstance(spec, Placements | Deck):
            items: dict[Any, Any] = {place: item for (field, place), item in parts.items() if field == name}
            places = items if isinstance(spec, Placements) else range(max(items, default=-1) + 1)
            values[name] = [items.get(place) for place in places]
        else:
            values[name] = parts[name, None]
    return values


class ThreeWay:
    """`ours` and `theirs` both started from `base`, which is None if each made the record by itself."""

    def __init__(
        self, kind: Kind, base: Mapping[str, Any] | None, ours: Mapping[str, Any], theirs: Mapping[str, Any]
    ) -> None:
        self._kind = kind
        self._base = parts_of_record(kind, base) if base else {}
        self._ours, self._theirs = parts_of_record(kind, ours), parts_of_record(kind, theirs)
        self._touched = [part for part in {**self._base, **self._ours} if self._ours.get(part) != self._base.get(part)]
        self._changed = [part for part in self._touched if self._ours.get(part) != self._theirs.get(part)]
        self._clashing = [part for part in self._changed if self._theirs.get(part) != self._base.get(part)]

    @property
    def clashing_fields(self) -> list[str]:
        return list(dict.fromkeys(name for name, _place in self._clashing))

    def merged(self, yielding: frozenset[str] = frozenset()) -> dict[str, Any]:
        """Ours wins a clash, except in the yielding fields."""
        lost = {part for part in self._clashing if part[0] in yielding}
        return self._theirs_with(self._ours, [part for part in self._changed if part not in lost])

    def next_base(self) -> dict[str, Any]:
        """What `merged` now starts from. What ours changed keeps its old base, even where theirs agrees for now."""
        return self._theirs_with(self._base, self._touched)

    def _theirs_with(self, source: Parts, taken: list[tuple[str, Hashable]]) -> dict[str, Any]:
        parts = dict(self._theirs)
        for part in taken:
            if part in source or part[1] is None:
                parts[part] = source.get(part)
            else:
                parts.pop(part, None)
        return record_of_parts(self._kind, parts)


def base_after_edit(
    kind: Kind,
    base: Mapping[str, Any],
    earlier: Mapping[str, Any],
    later: Mapping[str, Any],
    theirs: Mapping[str, Any] | None,
) -> dict[str, Any]:
    """The base from which our edit, from `earlier` to `later`, reads as it was meant."""
    parts, was, now = (parts_of_record(kind, values) for values in (base, earlier, later))
    other = parts_of_record(kind, theirs) if theirs else None
    for part in {**was, **now}:
        if now.get(part) == was.get(part):
            continue
        if other is not None and other.get(part) in (was.get(part), now.get(part)):
            parts[part] = other.get(part)  # It builds on their value, or takes it over.
        elif now.get(part) == parts.get(part):
            parts[part] = was.get(part)  # Or it would pass for untouched.
    return record_of_parts(kind, {part: value for part, value in parts.items() if value or part[1] is None})
