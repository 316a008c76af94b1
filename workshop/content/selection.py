"""Some of the changes between two catalogues: what else they need, and the catalogue that they alone lead to."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from workshop.content.catalogue import Catalogue, Entry
from workshop.content.diff import RecordChange, Values
from workshop.content.entries import Entries
from workshop.content.kinds import KINDS, Kind, rivals_of
from workshop.specs.text import title


class Tie(StrEnum):
    """Why one change cannot be made without another."""

    USES = "uses"
    """Its record refers to the one that the other adds."""
    DELETES = "deletes"
    """It deletes a record that the other stops using."""
    TAKES_KEY = "takes_key"
    """It takes the id or status index that the other gives up."""


@dataclass(frozen=True)
class Brought:
    """A change that nobody chose, and the change that it comes with."""

    change: RecordChange
    by: RecordChange
    tie: Tie
    is_needed: bool
    """Whether `by` needs it. Otherwise it needs `by`."""

    @property
    def reason(self) -> str:
        needed, needing = {
            Tie.USES: (_("“%(other)s” uses it."), _("It uses “%(other)s”, which is new.")),
            Tie.DELETES: (_("It used “%(other)s”, which is deleted."), _("“%(other)s” used it before it was deleted.")),
            Tie.TAKES_KEY: (
                _("“%(other)s” takes the id or index that it had."),
                _("It takes the id or index that “%(other)s” had."),
            ),
        }[self.tie]
        return (needed if self.is_needed else needing) % {"other": title(self.by.entry)}

    def __str__(self) -> str:
        return f"{self.change.kind.key}.{self.change.entry['id']}: {self.reason}"


def needed_by(chosen: Collection[str], changes: Sequence[RecordChange]) -> list[Brought]:
    """What must be made too if the changes with these uids are."""
    return _reached(chosen, (Brought(needed, change, tie, True) for change, needed, tie in _ties(changes)))


def needing(chosen: Collection[str], changes: Sequence[RecordChange]) -> list[Brought]:
    """What must be taken back too if the changes with these uids are."""
    return _reached(chosen, (Brought(change, needed, tie, False) for change, needed, tie in _ties(changes)))


def _reached(chosen: Collection[str], links: Iterable[Brought]) -> list[Brought]:
    onward = defaultdict(list)
    for link in links:
        onward[link.by.uid].append(link)
    seen, found = set(chosen), []
    waiting = deque(uid for uid in onward if uid in seen)
    while waiting:
        for link in onward[waiting.popleft()]:
            if link.change.uid not in seen:
                seen.add(link.change.uid)
                waiting.append(link.change.uid)
                found.append(link)
    return found


def _ties(changes: Sequence[RecordChange]) -> Iterator[tuple[RecordChange, RecordChange, Tie]]:
    """Each change that needs another, with that other."""
    added = {change.uid: change for change in changes if change.before is None}
    deleted = {change.uid: change for change in changes if change.after is None}
    former_holders = {key: change for change in changes for key in _unique_keys(change.kind, change.before)}
    for change in changes:
        for uid in change.kind.referenced(change.after) if added else ():
            if uid in added:
                yield change, added[uid], Tie.USES
        for uid in change.kind.referenced(change.before) if deleted else ():
            if uid in deleted:
                yield deleted[uid], change, Tie.DELETES
        for key in _unique_keys(change.kind, change.after):
            if former_holders.get(key, change) is not change:
                yield change, former_holders[key], Tie.TAKES_KEY


def _unique_keys(kind: Kind, values: Values | None) -> list[tuple[Kind, Any]]:
    if values is None:
        return []
    keys = [values["id"].lower()] if kind.ref_key == "id" else [values["id"].lower(), values[kind.ref_key]]
    return [(rivals_of(kind.key)[0], key) for key in keys]


def with_changes(old: Catalogue, changes: Sequence[RecordChange]) -> Catalogue:
    """The changes must include all that they need. Every reference names its target as the result does."""
    changed = {change.uid: change for change in changes}
    new_keys: dict[str, dict[Any, Any]] = defaultdict(dict)
    for change in changes:
        by = change.kind.ref_key
        if change.before and change.after and change.before[by] != change.after[by]:
            new_keys[change.kind.key][change.before[by]] = change.after[by]

    def key_of(target: str, uid: str) -> Any:
        return (changed[uid].entry if uid in changed else old.entry(target, uid, "uid"))[KINDS[target].ref_key]

    added: dict[str, list[Entry]] = defaultdict(list)
    for change in changes:
        if change.after:
            entry = dict(change.after)
            for spec in change.kind.references:
                entry[spec.name] = spec.converted(entry[spec.name], partial(key_of, spec.target))
            added[change.kind.key].append(entry)
    entries = {}
    for key, kind in KINDS.items():
        own = old.every(key)
        for spec in kind.references:
            if renamed := new_keys[spec.target]:
                own = Entries(spec.following(renamed, entry) for entry in own)
        entries[key] = own.replacing((change.uid for change in changes if change.kind is kind), added[key])
    return Catalogue(entries)
