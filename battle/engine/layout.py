"""Annotated classes as NumPy record types, so that mypy checks the fields that the kernel uses."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, cast, get_args, get_origin, get_type_hints

import numpy as np

# A bare Python float, or an int beside a float32, would widen the arithmetic to float64.
f32 = cast(Callable[[float], float], np.float32)
u64 = cast(Callable[[float], int], np.uint64)

Byte = Annotated[int, np.uint8]
Short = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Mask = Annotated[int, np.uint32]
Bits = Annotated[int, np.uint64]
SCALARS: dict[type, type] = {float: np.float32, int: np.int64, bool: np.bool_}


@dataclass(frozen=True)
class Room:
    """The length of a list, and its length in the lean variant if that needs less."""

    full: int
    lean: int | None = None


@cache
def dtype_of(hint: Any, full: bool = True) -> np.dtype[Any]:
    if hint in SCALARS:
        return np.dtype(SCALARS[hint])
    if get_origin(hint) is not Annotated:
        fields = get_type_hints(hint, include_extras=True)
        return np.dtype([(name, dtype_of(field, full)) for name, field in fields.items()], align=True)
    inner, note = get_args(hint)
    if not isinstance(note, Room):
        scalar: np.dtype[Any] = np.dtype(note)
        return scalar
    return np.dtype((dtype_of(get_args(inner)[0], full), (note.full if full else note.lean or note.full,)))


def offset_of(record: type, name: str) -> int:
    fields: Any = dtype_of(record).fields
    return int(fields[name][1])


def blank(record: type, *, full: bool = True) -> Any:
    """A zeroed record, whose fields are read and set as `record["name"]`."""
    return np.zeros(1, dtype_of(record, full))[0]
