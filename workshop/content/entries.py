"""One kind's entries. An edit changes one kind, so what was worked out from the others still holds."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import wraps
from itertools import count
from operator import itemgetter
from typing import Any, Concatenate, ParamSpec, TypeVar

from workshop.specs import Referring

ID_OF = itemgetter("id")
COMPARISONS_KEPT = 8

Entry = Mapping[str, Any]
"""A record's `uid` and every field by name. References hold the target's id, or a status's index."""
Words = ParamSpec("Words")
Answer = TypeVar("Answer")
_serials = count()


class Entries(list[Entry]):
    """In order of id, and never changed. So libraries share the very list, and with it all that it keeps."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        super().__init__(sorted(entries, key=ID_OF))
        self.kept: dict[Hashable, Any] = {}
        self._serial = next(_serials)
        self._compared: dict[int, tuple[list[Entry], list[Entry]]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """Without what it keeps, which another thread may be adding to while this one pickles."""
        return Entries, (list(self),)

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Entries":
        return entries if isinstance(entries, Entries) else Entries(entries)

    def by(self, field: str) -> dict[Any, Entry]:
        """For `id`, `uid` or `index`."""
        index: dict[Any, Entry] | None = self.kept.get(field)
        if index is None:
            index = self.kept[field] = {entry[field]: entry for entry in self}
        return index

    def replacing(self, uids: Iterable[str], others: Iterable[Entry]) -> "Entries":
        """Without the records of these uids, and with the others."""
        gone, others = set(uids), list(others)
        return Entries([*(entry for entry in self if entry["uid"] not in gone), *others]) if gone or others else self

    def against(self, old: "Entries") -> tuple[list[Entry], list[Entry]]:
        """The entries that only the old list has, and those that only this one has."""
        if old is self:
            return [], []
        if (found := self._compared.get(old._serial)) is None:
            if len(self._compared) >= COMPARISONS_KEPT:
                self._compared.clear()
            found = self._compared[old._serial] = _unequal(old, self)
        return found


def _unequal(old: Entries, new: Entries) -> tuple[list[Entry], list[Entry]]:
    # Most entries are the very same objects on both sides, and need not be looked into.
    shared = set(map(id, old)).intersection(map(id, new))
    before, after = ({entry["id"]: entry for entry in side if id(entry) not in shared} for side in (old, new))
    same = {key for key, entry in after.items() if before.get(key) == entry}
    return [before[key] for key in before if key not in same], [after[key] for key in after if key not in same]


def kept(work: Callable[Concatenate[Entries, Words], Answer]) -> Callable[Concatenate[Entries, Words], Answer]:
    """For a function of one kind's entries and some hashable words. Callers share its answer."""

    @wraps(work)
    def answer(entries: Entries, /, *words: Words.args, **named: Words.kwargs) -> Answer:
        if (key := (work, *words, *named.items())) not in entries.kept:
            entries.kept[key] = work(entries, *words, **named)
        found: Answer = entries.kept[key]
        return found

    return answer


@kept
def users_by_target(entries: Entries, spec: Referring) -> dict[Any, list[Entry]]:
    """For each key that this field holds, the entries that hold it."""
    users = defaultdict(list)
    for entry in entries:
        for target in spec.keys(entry[spec.name]):
            users[target].append(entry)
    return dict(users)
