"""Works out which record a file's name means."""

import re
from collections import defaultdict
from pathlib import PurePosixPath

from workshop.kinds import KINDS
from workshop.sprites.assets import SLOTS
from workshop.sprites.studio.places import SLOT_IN, records_with
from workshop.text import fold

# What an export or a second download adds to a name.
AFTERTHOUGHT = re.compile(r"(@\dx|\s*\(\d+\)|[\s-]+(copy|副本))$")


def _loose(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", AFTERTHOUGHT.sub("", fold(name)).strip())


class Matcher:
    """Tries a record's own sprite path, then its id, then looser spellings of the id, then its names."""

    def __init__(self) -> None:
        self.titles: dict[str, dict[str, str]] = {}
        """Each place's id and names, by its key."""
        self._by_path: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        self._by_id: dict[str, list[str]] = defaultdict(list)
        self._by_spelling: dict[str, list[str]] = defaultdict(list)
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for slot in SLOTS:
            own_path = [slot.path_field] if slot.path_field in KINDS[slot.kind].specs else []
            for record in records_with(slot).values("id", "name", "name_zh", *own_path):
                key = slot.key(record["id"])
                self.titles[key] = record
                self._by_id[f"{record['id']}{slot.suffix}".lower()].append(key)
                self._by_spelling[_loose(record["id"] + slot.suffix)].append(key)
                for name in {record["name"], record["name_zh"]} - {""}:
                    self._by_name[_loose(name + slot.suffix)].append(key)
                if path := record.get(slot.path_field):
                    steps = _steps(path)
                    self._by_path[steps[-1]].append((steps, key))
                    self._by_name[_loose(steps[-1])].append(key)

    def candidates(self, path: str) -> list[str]:
        steps = _steps(path)
        if own := [key for wanted, key in self._by_path.get(steps[-1], ()) if steps[-len(wanted) :] == wanted]:
            return own
        slot = SLOT_IN.get(steps[-2]) if len(steps) > 1 else None
        stems = [steps[-1], steps[-1] + slot.suffix] if slot else [steps[-1]]
        for index, spelled in ((self._by_id, str), (self._by_spelling, _loose), (self._by_name, _loose)):
            keys = dict.fromkeys(key for stem in stems for key in index.get(spelled(stem), ()))
            if found := [key for key in keys if slot is None or key.startswith(f"{slot.folder}/")]:
                return found
        return []


def _steps(path: str) -> list[str]:
    """Folders and the name without its extension, in lower case."""
    *folders, name = path.replace("\\", "/").lower().split("/")
    return [*folders, PurePosixPath(name).stem]
