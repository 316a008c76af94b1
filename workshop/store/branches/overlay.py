"""The draft at one moment with a branch's records laid over it, in memory."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet

from workshop.content.catalogue import Catalogue, Entry
from workshop.content.entries import ID_OF, Entries
from workshop.content.kinds import KINDS
from workshop.models import BranchRecord, Revision
from workshop.specs import Referring
from workshop.specs.text import search_text
from workshop.store.snapshots import Snapshot, Stamp, StampedLibrary
from workshop.store.tables import Values

BRANCHES_KEPT = 32


class Touched(NamedTuple):
    """One kind's records in a branch."""

    uids: set[str]
    """The deleted ones too."""
    rows: list[Values]
    """Those that it holds, as `Draft.select` gives them, with their `search_text`."""


UNTOUCHED = dict.fromkeys(KINDS, Touched(set(), []))
_latest: dict[int, tuple[Stamp, Mapping[str, Touched]]] = {}
"""By branch. Shared by the whole process."""


def touched_at(own: Stamp) -> Mapping[str, Touched]:
    """By kind, as the branch's own latest batch left them. After a write only its records are read again."""
    records = BranchRecord.objects.filter(branch=own.branch)
    stamp, earlier = _latest.get(own.branch, (Stamp(), UNTOUCHED))
    if stamp == own:
        return earlier
    if stamp.still_stands():
        written = Revision.objects.filter(branch=own.branch, batch__gt=stamp.batch)
        records = records.filter(uid__in=written.values("record_uid"))
    else:
        earlier = UNTOUCHED
    kinds = dict(earlier)
    for kind, (uids, rows) in _read(records).items():
        others = [row for row in earlier[kind].rows if row["uid"] not in uids]
        kinds[kind] = Touched(earlier[kind].uids | uids, others + rows)
    if len(_latest) >= BRANCHES_KEPT and own.branch not in _latest:
        _latest.clear()
    _latest[own.branch] = own, kinds
    return kinds


def _read(records: QuerySet[BranchRecord]) -> dict[str, Touched]:
    kinds: dict[str, Touched] = defaultdict(lambda: Touched(set(), []))
    for kind, uid, version, updated_at, values in records.values_list("kind", "uid", "version", "updated_at", "values"):
        kinds[kind].uids.add(str(uid))
        if values:
            stamps = {"uid": str(uid), "version": version, "updated_at": updated_at, "id_key": values["id"].lower()}
            kinds[kind].rows.append({**values, **stamps, "search_text": search_text(values)})
    return kinds


class Overlaid(StampedLibrary):
    """Works a kind out when first asked for it."""

    def __init__(self, below: Snapshot, own: Stamp, touched: Mapping[str, Touched] | None = None) -> None:
        """`touched` stands in for the branch's stored records."""
        self._below, self.touched = below, touched or touched_at(own)
        self.stamp = max(below.stamp, own, key=lambda stamp: stamp.batch)._replace(branch=own.branch)
        self._own: dict[str, Catalogue] = {}
        self._wholes: dict[str, Entries] = {}
        self._new_keys: dict[str, dict[Any, Any]] = {}
        self._hidden_ids: dict[str, set[str]] = {}

    def hidden_ids(self, kind: str) -> set[str]:
        """The draft's ids of the records that the branch has touched."""
        if kind not in self._hidden_ids:
            self._hidden_ids[kind] = set(map(ID_OF, self._below.find(kind, self.touched[kind].uids, "uid")))
        return self._hidden_ids[kind]

    def _own_entries(self, kind: str) -> Catalogue:
        if kind not in self._own:
            fields = ("uid", *KINDS[kind].stored_specs)
            entries = [{name: row[name] for name in fields} for row in self.touched[kind].rows]
            for spec in KINDS[kind].references:
                self._publish_keys(spec, entries)
            self._own[kind] = Catalogue({kind: entries})
        return self._own[kind]

    def _publish_keys(self, spec: Referring, entries: list[Values]) -> None:
        uids = {uid for entry in entries for uid in spec.keys(entry[spec.name])}
        targets = [*self._below.find(spec.target, uids, "uid"), *self.touched[spec.target].rows]
        keys = {target["uid"]: target[KINDS[spec.target].ref_key] for target in targets}
        for entry in entries:
            entry[spec.name] = spec.converted(entry[spec.name], lambda uid: keys.get(uid, uid))

    def _renamed(self, kind: str) -> dict[Any, Any]:
        """The branch's key for each of the draft's that it has changed."""
        if kind not in self._new_keys:
            by = KINDS[kind].ref_key
            own = {row["uid"]: row[by] for row in self.touched[kind].rows}
            pairs = ((entry[by], own[entry["uid"]]) for entry in self._below.find(kind, own, "uid"))
            self._new_keys[kind] = {old: new for old, new in pairs if old != new}
        return self._new_keys[kind]

    def _showing_through(self, kind: str, entries: list[Entry]) -> list[Entry]:
        if hidden := self.touched[kind].uids:
            entries = [entry for entry in entries if entry["uid"] not in hidden]
        for spec in KINDS[kind].references:
            if renamed := self._renamed(spec.target):
                entries = [spec.following(renamed, entry) for entry in entries]
        return entries

    def every(self, kind: str) -> Entries:
        if kind not in self._wholes:
            others, own = self._showing_through(kind, self._below.every(kind)), self._own_entries(kind).every(kind)
            self._wholes[kind] = Entries.of([*others, *own] if own else others)
        return self._wholes[kind]

    def recipes_among(self, tags: Collection[str]) -> list[Entry]:
        others = self._showing_through("resonance", self._below.recipes_among(tags))
        return sorted([*others, *self._own_entries("resonance").recipes_among(tags)], key=ID_OF)

    def find(self, kind: str, keys: Collection[Any], by: str = "id") -> list[Entry]:
        others = self._showing_through(kind, self._below.find(kind, keys, by))
        if not self.touched[kind].rows:
            return others
        found = {entry[by]: entry for entry in (*others, *self._own_entries(kind).find(kind, keys, by))}
        return [found[key] for key in keys if key in found]


overlaid = lru_cache(maxsize=8)(Overlaid)
