"""Which of a file's values are edits, judged by what its record has held on the site."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Any

from workshop.content.kinds import Kind
from workshop.content.merging import Parts, parts_of_record, record_of_parts


class Difference(Enum):
    """Why a file differs from the site, other than by being behind it."""

    EDITED = auto()
    EDITED_ON_BOTH_SIDES = auto()
    PUT_BACK = auto()
    """To a value from before the folder last looked. An old checkout and a change of mind look alike."""


def differences(
    kind: Kind, given: Mapping[str, Any], history: Sequence[Mapping[str, Any]], seen: int
) -> Iterator[tuple[Any, Difference]]:
    """For each field, map cell and deck slot. `history` ends with the present, and the folder has had number `seen`."""
    states = [parts_of_record(kind, values) for values in history]
    mine, base, saved = parts_of_record(kind, {**history[-1], **given}), states[seen], states[-1]
    # Nearly every cell was once empty, so for cells only a state that the file resembles says that it is old.
    resembled = [state for state in states[:seen] if _distance(mine, state) <= _distance(mine, base)]
    for part in {**saved, **mine}:
        value = mine.get(part)
        if any(state.get(part) == value for state in states[seen:]):
            continue
        if any(state.get(part) == value for state in (states[:seen] if part[1] is None else resembled)):
            yield part, Difference.PUT_BACK
        else:
            yield part, Difference.EDITED if saved.get(part) == base.get(part) else Difference.EDITED_ON_BOTH_SIDES


def _distance(one: Parts, other: Parts) -> int:
    return sum(one.get(part) != other.get(part) for part in {**one, **other})


def taking(kind: Kind, given: Mapping[str, Any], saved: Mapping[str, Any], parts: Sequence[Any]) -> dict[str, Any]:
    """The fields that change when these parts are taken from the file."""
    mine, merged = parts_of_record(kind, {**saved, **given}), parts_of_record(kind, saved)
    for part in parts:
        if part in mine:
            merged[part] = mine[part]
        else:
            del merged[part]
    # In the file's order, so that a new cell stays on the line where it was typed.
    values = record_of_parts(kind, {part: merged[part] for part in {**mine, **merged} if part in merged})
    return {name: values[name] for name, _place in parts}
