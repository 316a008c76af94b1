"""Which record each offered file stands for, and which its references mean."""

import uuid
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from workshop.content.catalogue import Missing
from workshop.content.kinds import KINDS
from workshop.exchange.past import moments_of
from workshop.exchange.reading import Row
from workshop.exchange.sync.record_files import id_at
from workshop.specs import Referring
from workshop.store.draft import Draft
from workshop.store.tables import among


class Identities:
    """Gives every row a uid and settles its id."""

    def __init__(self, draft: Draft, rows: list[Row], absent: Collection[str], since: int) -> None:
        self._draft, self._since = draft, since
        uids = {*absent, *(row.uid for row in rows if row.uid)}
        self.kinds = {
            str(uid): KINDS[kind]
            for piece in among(draft.revisions, "record_uid", uids)
            for uid, kind in piece.values_list("record_uid", "kind")
        }
        self.timelines = moments_of(draft, uids, None)
        self.matched_by_id: set[Row] = set()
        self._part_copies(rows)
        for row in rows:
            self._settle_id(row)
        self._match_by_id(rows, set(absent))
        self._in_files = {(row.kind.key, row.values.get(row.kind.ref_key)): str(row.uid) for row in rows}
        self._former_holders: dict[tuple[str, Any], str | None] = {}
        self._keys_then = self._renamed_since(since) if since else {}

    def _ids(self, uid: str | None, until: float = float("inf")) -> list[str]:
        return [moment.values["id"] for moment in self.timelines.get(uid or "", ()) if moment.batch <= until]

    def _part_copies(self, rows: list[Row]) -> None:
        """Of the files with one uid, that with the record's name keeps it. The others are new records."""
        sharing = defaultdict(list)
        for row in rows:
            if row.uid:
                sharing[row.uid].append(row)
        for uid, files in sharing.items():
            ages = {record_id: age for age, record_id in enumerate(self._ids(uid))}
            fitting = [row for row in files if self.kinds.get(uid, row.kind) is row.kind]
            original = max(
                fitting, key=lambda row: (ages.get(id_at(row.file), -1), row.id == id_at(row.file)), default=None
            )
            for row in files:
                if row is not original:
                    row.uid = None
                    if row.id in ages or (original and row.id == original.id):
                        row.values["id"] = id_at(row.file)

    def _settle_id(self, row: Row) -> None:
        """Where the file's name and its id differ, the one that was changed counts."""
        if (name := id_at(row.file)) == row.id:
            return
        for known in (self._ids(row.uid, self._since)[-1:], self._ids(row.uid)):
            if row.id in known:
                row.values["id"] = name
                return
            if name in known:
                return
        row.refuse("id", "The id differs from the file's name. Make them the same.")

    def _match_by_id(self, rows: list[Row], absent: set[str]) -> None:
        for row in rows:
            if row.uid not in self.timelines:
                namesake = self._draft.get(row.kind.key, row.id) if absent else None
                if namesake and namesake["uid"] in absent:
                    self.matched_by_id.add(row)
                    row.uid = namesake["uid"]
                row.uid = row.uid or str(uuid.uuid4())

    def namesakes(self, rows: list[Row]) -> dict[Row, list[dict[str, Any]]]:
        """For each row, what any record held while it had the row's id."""
        found = defaultdict(list)
        for piece in among(self._draft.revisions, "record_id", {row.id for row in rows}):
            for kind, record_id, values in piece.values_list("kind", "record_id", "values"):
                found[kind, record_id].append(values)
        return {row: found[row.kind.key, row.id] for row in rows}

    def _renamed_since(self, batch: int) -> dict[tuple[str, Any], str]:
        """By kind and by the key that it had at the last sync, each record that has another now."""
        keys: dict[str, tuple[str, Any]] = {}
        later = self._draft.revisions.filter(batch__gt=batch).order_by("-batch")
        for kind, uid, before in later.values_list("kind", "record_uid", "before"):
            if KINDS[kind].ref_key in before:
                keys[str(uid)] = kind, before[KINDS[kind].ref_key]
        return {key: uid for uid, key in keys.items()}

    def with_uids(self, row: Row, base: Mapping[str, Any]) -> dict[str, Any]:
        """The row's values with references as the history holds them. Refuses the row for those that lead nowhere."""
        values = dict(row.values)
        for spec in row.kind.references:
            try:
                if spec.name in values:
                    held = spec.keys(base[spec.name]) if base else []
                    values[spec.name] = spec.converted(values[spec.name], partial(self._uid_of, spec, held))
            except Missing as error:
                row.refuse(spec.name, error)
        return values

    def _uid_of(self, spec: Referring, held: list[str], key: Any) -> str:
        place = spec.target, key
        if (meant := self._keys_then.get(place)) and meant in held:
            return meant
        if place in self._in_files:
            return self._in_files[place]
        if present := self._draft.get(spec.target, key, KINDS[spec.target].ref_key):
            return str(present["uid"])
        if former := self._former_holder(spec.target, key):
            return former
        raise Missing(spec.target, key)

    def _former_holder(self, kind: str, key: Any) -> str | None:
        if (kind, key) not in self._former_holders:
            by = KINDS[kind].ref_key
            revisions = self._draft.revisions.filter(kind=kind, **{"record_id" if by == "id" else f"values__{by}": key})
            last = revisions.values_list("record_uid", flat=True).last()
            self._former_holders[kind, key] = str(last) if last else None
        return self._former_holders[kind, key]
