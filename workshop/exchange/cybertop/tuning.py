"""The game's tuning.ron. It must hold every field, or the game overwrites it with its defaults."""

from contextlib import suppress
from pathlib import Path

import numpy as np
from django.utils.translation import gettext as _

from workshop.content.catalogue import Entry
from workshop.content.kinds import TUNING_ID
from workshop.exchange.cybertop.layout import FORMAT, GAME_TUNING, SHARED_TUNING, TUNING
from workshop.exchange.cybertop.ron import LARGEST_FLOAT, NAME, RonStruct
from workshop.exchange.decoding import decode
from workshop.exchange.kept import Kept
from workshop.exchange.output import sparing
from workshop.exchange.reading import ReadFiles, listed
from workshop.specs import Invalid

TUNING_FILE = "tuning.ron"
EMPTY = r"""// Cyber Top reads this file from cyber_top/ in the user's data directory, not from its own folder:
//   Windows  %APPDATA%\cyber_top\tuning.ron
//   macOS    ~/Library/Application Support/cyber_top/tuning.ron
//   Linux    ~/.local/share/cyber_top/tuning.ron
// Keep every field: if one is missing, the game overwrites the whole file with its defaults.
(
)
"""


def read_tuning(reading: ReadFiles, file: str, text: str) -> None:
    if not reading.wants(TUNING):
        return
    struct = RonStruct.read(text)
    numbers = _numbers(struct)
    if not numbers.keys() & {*SHARED_TUNING, *GAME_TUNING}:
        raise Invalid(_("This file has none of the fields of Cyber Top's tuning.ron."))
    saved = reading.draft.get(TUNING.key, TUNING_ID) or TUNING.defaults
    row = reading.add(TUNING, file, None, {"id": TUNING_ID})
    for name in filter(numbers.__contains__, SHARED_TUNING):
        row.take({name: saved[name] if _is_same(saved[name], numbers[name]) else numbers[name]})
    others = {name: value for name, value in {**_kept(saved), **numbers}.items() if name not in SHARED_TUNING}
    own = {name: value for name, value in others.items() if not _is_same(GAME_TUNING.get(name, np.nan), value)}
    if own != _kept(saved):
        row.values["imported"] = Kept(own).stored_in(saved, FORMAT)
    if own:
        note = _("%(file)s: Spinforge does not use these keys, and keeps them for export: %(keys)s.")
        reading.notes.append(note % {"file": file, "keys": listed(own)})
    if missing := [name for name in (*SHARED_TUNING, *GAME_TUNING) if name not in numbers]:
        note = _("%(file)s lacks fields, so Cyber Top would overwrite it with its defaults: %(keys)s.")
        reading.notes.append(note % {"file": file, "keys": listed(missing)})


def tuning_ron(entry: Entry, existing: Path | None = None) -> bytes:
    """Over an existing file, only our own fields change, and those that it lacks are added."""
    with sparing(existing) as data:
        struct = RonStruct.read(decode(data) if data.strip() else EMPTY)
        there = _numbers(struct)
    ours = {name: entry[name] for name in SHARED_TUNING if not _is_same(there.get(name, np.nan), entry[name])}
    others = {name: value for name, value in {**GAME_TUNING, **_kept(entry)}.items() if name not in struct.fields}
    return struct.with_numbers({**others, **ours}).encode()


def _numbers(struct: RonStruct) -> dict[str, float]:
    """A field that the game does not know may hold anything."""
    numbers = {}
    for name in struct.fields:
        with suppress(*(() if name in SHARED_TUNING or name in GAME_TUNING else (Invalid,))):
            numbers[name] = struct.number(name)
    return numbers


def _kept(entry: Entry) -> dict[str, float]:
    """The other fields of the file that was imported, where they differ from the game's defaults."""
    return {
        name: value
        for name, value in (Kept.of(entry, FORMAT).source or {}).items()
        if NAME.fullmatch(name) and name not in SHARED_TUNING and type(value) is float and abs(value) <= LARGEST_FLOAT
    }


def _is_same(one: float, other: float) -> bool:
    """The game keeps 32 bits of each."""
    return bool(np.float32(one) == np.float32(other))
