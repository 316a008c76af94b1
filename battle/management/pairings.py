"""The file that `matchups` reads: builds by name, and pairs of those names."""

import re
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from battle.lab.studies.base import blaming
from battle.previews.guests import WithGuests, read_build_key
from workshop.art.images import MIB
from workshop.content.catalogue import Library
from workshop.content.loadout_keys import parse_loadout, require_items
from workshop.content.loadouts import Loadout
from workshop.exchange.archives import MOST_UNPACKED
from workshop.exchange.decoding import decode
from workshop.exchange.json_text import parse_json
from workshop.specs import Invalid
from workshop.specs.base import quoted

MOST_PAIRS = 1_000_000
BETWEEN_PAIRS = re.compile(r'\]\s*+,\s*+\[\s*+"')
SHAPE = '{"builds": {NAME: LOADOUT}, "pairs": [[A, B], …]}'


@dataclass(frozen=True)
class Pairings:
    given: dict[str, Loadout]
    names: list[str]
    """Of the builds that fight."""
    pairs: NDArray[np.int32]
    """A row for each pair, of two places in `names`."""

    @classmethod
    def read(cls, path: Path) -> "Pairings":
        """Raises Invalid, naming the place."""
        match parse_json(_text_of(path)):
            case {"pairs": list(pairs), **rest} if isinstance(builds := rest.pop("builds", {}), dict):
                if rest:
                    raise Invalid(f"The key {quoted(next(iter(rest)))} has no place in {SHAPE}.")
            case _:
                raise Invalid(f"The file should hold {SHAPE}.")
        given = {}
        for name, raw in builds.items():
            with blaming(f"builds, {quoted(name)}"):
                given[name] = parse_loadout(raw)
        _check_pairs(pairs)
        places = {name: place for place, name in enumerate(dict.fromkeys(chain.from_iterable(pairs)))}
        flat = np.fromiter(map(places.__getitem__, chain.from_iterable(pairs)), np.int32, 2 * len(pairs))
        return cls(given, list(places), flat.reshape(-1, 2))

    def loadouts(self, library: Library) -> dict[str, Loadout]:
        """Those given, and those of the other names. Raises Invalid, naming the place."""
        for name, loadout in self.given.items():
            with blaming(f"builds, {quoted(name)}"):
                require_items(library, loadout)
        found, library = dict(self.given), WithGuests(library)
        for place, name in enumerate(self.names):
            try:
                found[name] = found.get(name) or Loadout.of(library.entry("build", read_build_key(name)))
            except Invalid as error:
                number = np.argmax((self.pairs == place).any(axis=1)) + 1
                raise Invalid(f"Pair {number}: {quoted(name)} is not in builds. {error}") from None
        return found


def _text_of(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MOST_UNPACKED + 1)
    if len(data) > MOST_UNPACKED:
        raise Invalid(f"A file may be at most {MOST_UNPACKED // MIB} MiB.")
    text = decode(data)
    # Counted in the text, since parsing is what takes the time and the memory.
    if next(islice(BETWEEN_PAIRS.finditer(text), MOST_PAIRS - 1, None), None):
        raise Invalid(f"A file may hold at most {MOST_PAIRS:,} pairs.")
    return text


def _check_pairs(pairs: list[Any]) -> None:
    for number, pair in enumerate(pairs, 1):
        if type(pair) is not list or len(pair) != 2 or type(pair[0]) is not str or type(pair[1]) is not str:
            raise Invalid(f'Pair {number}: {quoted(pair)} should be two names, as in ["A", "B"].')
