"""The entry that a record came from in a game's file, so that an export can give back what we do not model."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import orjson

from workshop.content.catalogue import Entry

Source = dict[str, Any]


@dataclass(slots=True)
class Kept:
    source: Source | None = None
    held: dict[str, Any] = field(default_factory=dict)
    """What the record held, defaults apart, in the fields that the source lacked."""
    position: int | None = None
    """The entry's place in a file that is an array."""

    @classmethod
    def of(cls, entry: Entry, file_format: str) -> "Kept":
        # A pack or the API can put anything here; what is not ours counts as nothing.
        with suppress(orjson.JSONDecodeError):
            match orjson.loads(entry["imported"].get(file_format, "null")):
                case {"source": dict() | None as source, "held": dict(held), "position": int() | None as position}:
                    return cls(source, held, position)
        return cls()

    def stored_in(self, entry: Entry, file_format: str) -> dict[str, Any]:
        """The entry's new `imported`. As text, since PostgreSQL would reorder keys and respell numbers."""
        return {**entry["imported"], file_format: orjson.dumps(self).decode()}


def merged(below: Source, above: Source) -> Source:
    """Every key of both, at every depth, in the order of `below` and with the values of `above`."""
    result = dict(below)
    for key, value in above.items():
        both = isinstance(value, dict) and isinstance(below.get(key), dict)
        result[key] = merged(below[key], value) if both else value
    return result


def with_item_keys(items: Sequence[Source], earlier: Any, identity: Callable[[Source], object]) -> list[Source]:
    """The items of a list, each with the unknown keys of the earlier item that it continues."""
    waiting: dict[str, list[Source]] = {}
    for item in earlier if isinstance(earlier, list) else ():
        if isinstance(item, dict):
            waiting.setdefault(repr(identity(item)), []).append(item)
    return [{**twins.pop(0), **item} if (twins := waiting.get(repr(identity(item)))) else item for item in items]
