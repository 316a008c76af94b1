"""Decides which record each row of a file is about."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from workshop.content.kinds import KINDS, Kind
from workshop.exchange.past import forks_of
from workshop.exchange.reading import ReadFiles, Row, listed
from workshop.models import Action
from workshop.specs import Invalid, Referring, Spec
from workshop.specs.base import quoted
from workshop.store.draft import Draft
from workshop.store.history.revisions import newest_of
from workshop.store.tables import among

MONTHS = "jan|feb|mar|mrt|apr|may|mei|jun|jul|aug|sep|oct|okt|nov|dec"
DATE_LIKE = re.compile(rf"\d+-\d+(-\d+)?|({MONTHS})[a-z]{{0,6}}-?\d+|\d+-?({MONTHS})[a-z]{{0,6}}(-\d+)?", re.I)
NUMBER_LIKE = re.compile(r"-?\d+(e-?\d+)?", re.I)


class Records:
    """Who is who among a kind's records, now and in the past."""

    def __init__(self, draft: Draft, kind: Kind) -> None:
        self.draft, self.kind = draft, kind
        fields = ("id", "version", kind.ref_key)
        found = list(map(itemgetter("uid", *fields), draft.select(kind, fields)))
        self.uid_of = {key: uid for uid, key, _version, _ref in found}
        self.id_of = {uid: key for uid, key, _version, _ref in found}
        self.version_of = {uid: version for uid, _key, version, _ref in found}
        self.ref_of = {uid: ref for uid, _key, _version, ref in found}

    def bearers(self, ids: Collection[str]) -> dict[str, dict[str, set[int]]]:
        """By id, the uid of each record that has borne it, the latest last, with its versions under that id."""
        found: dict[str, dict[str, set[int]]] = defaultdict(dict)
        for piece in among(self.draft.revisions.filter(kind=self.kind.key).order_by("pk"), "record_id", ids):
            for key, uid, version in piece.values_list("record_id", "record_uid", "version"):
                versions = found[key][str(uid)] = found[key].pop(str(uid), set())
                versions.add(version)
        return found


@dataclass(slots=True)
class RowMatch:
    row: Row
    uid: str | None
    """None for a new record, unless a pack gives it one."""
    version: int = 0
    """The record's latest, or 0 for a new one."""
    is_deleted: bool = False
    base: int | None = None
    """The version that the row started from, where that is known."""
    namesakes: list[str] = field(default_factory=list)
    """The uids of other records that once had the row's id, and that it may have been made from."""

    @property
    def past_uids(self) -> list[str]:
        """The records whose history may hold something that the row does not know of."""
        has_moved_on = self.version > (self.base or 1) or (self.namesakes and not self.base)
        return [self.uid, *self.namesakes] if self.uid and self.version and has_moved_on else []


class Matches:
    """The record of each sound row, and of each reference in one."""

    def __init__(self, reading: ReadFiles) -> None:
        self.draft, by_kind = reading.draft, defaultdict(list)
        for row in _distinct(reading.rows):
            by_kind[row.kind].append(row)
        self.records: dict[Kind, Records] = {}
        self.rows: dict[Row, RowMatch] = {}
        known = _known_uids(self.draft, reading.rows)
        self.uids_in_packs = {row.uid for row in reading.rows if row.uid}
        for kind, rows in by_kind.items():
            self.rows |= _matches(reading, self._records(kind), rows, known)
        self._add_deleted(reading)
        self._meanings: dict[str, dict[Any, str]] = {}
        self._moved: dict[str, dict[Any, UUID]] = {}
        self._find_targets()

    def stored(self, row: Row, name: str) -> Any:
        """The row's value in the form that revisions keep. Raises Invalid."""
        spec = row.kind.stored_specs[name]
        value = spec.parse(row.values[name])
        return _translated(spec, value, self._meanings[spec.target]) if isinstance(spec, Referring) else value

    def public(self, spec: Spec, stored: Any) -> Any:
        if isinstance(spec, Referring):
            return _translated(spec, stored, self.records[KINDS[spec.target]].ref_of)
        return stored

    def writable(self, row: Row) -> dict[str, Any]:
        """The row's values, with a uid for each reference to a record that goes by another key here."""
        values = dict(row.values)
        for spec in row.kind.references:
            if self._moved[spec.target] and values.get(spec.name):
                with suppress(Invalid):
                    values[spec.name] = _translated(spec, spec.parse(values[spec.name]), self._moved[spec.target])
        return values

    def _records(self, kind: Kind) -> Records:
        if kind not in self.records:
            self.records[kind] = Records(self.draft, kind)
        return self.records[kind]

    def _add_deleted(self, reading: ReadFiles) -> None:
        """Gives each deleted record its last version, and adds a row for each other one that it cannot do without."""
        matched = {match.uid: match for match in self.rows.values() if match.uid}
        wanted = {uid: match.row.file for uid, match in matched.items() if match.is_deleted}
        while wanted:
            needed: dict[str, str] = {}
            for uid, last in newest_of(self.draft, wanted).items():
                if last.action == Action.DELETE:
                    kind = self._records(KINDS[last.kind]).kind
                    if uid not in matched:
                        row = reading.add(kind, wanted[uid], None, {"id": last.record_id})
                        matched[uid] = self.rows[row] = RowMatch(row, uid, is_deleted=True)
                    matched[uid].version = last.version
                    needed |= dict.fromkeys(kind.referenced(last.values), wanted[uid])
            wanted = {uid: file for uid, file in needed.items() if uid not in matched}
        forks = forks_of(self.draft)
        for match in self.rows.values():
            # A version that this site has not reached comes from another site, and says nothing about ours.
            # In a branch, neither does one that the draft made after the two parted.
            if match.base and match.base > forks.get(match.uid or "", match.version - match.is_deleted):
                match.base = None

    def _find_targets(self) -> None:
        """A key means the row that has it, else the record that has it, else the last record that had it."""
        used: dict[str, set[Any]] = defaultdict(set)
        in_file: dict[str, dict[Any, str | None]] = defaultdict(dict)
        for row, match in self.rows.items():
            with suppress(Invalid, KeyError):
                key = row.kind.specs[row.kind.ref_key].parse(row.values[row.kind.ref_key])
                in_file[row.kind.key][key] = match.uid if match.version else None
            for spec in row.kind.references:
                keys = used[spec.target]
                with suppress(Invalid, KeyError):
                    keys.update(spec.keys(spec.parse(row.values[spec.name])))
        for target, keys in used.items():
            records = self._records(KINDS[target])
            live = {ref: uid for uid, ref in records.ref_of.items()}
            lost = keys - live.keys() if records.kind.ref_key == "id" else set()
            former = {key: next(reversed(uids)) for key, uids in records.bearers(lost).items()}
            meanings = {key: uid for key, uid in {**former, **live, **in_file[target]}.items() if uid and key in keys}
            self._meanings[target] = meanings
            self._moved[target] = {key: UUID(uid) for key, uid in meanings.items() if uid != live.get(key)}


def _translated(spec: Referring, value: Any, keys: Mapping[Any, Any]) -> Any:
    return spec.converted(value, lambda key: keys.get(key, key))


def _distinct(rows: list[Row]) -> Iterator[Row]:
    first: dict[tuple[Kind, str], Row] = {}
    for row in rows:
        if not row.faults:
            try:
                row.values["id"] = row.kind.specs["id"].parse(row.values.get("id"))
            except Invalid as error:
                row.refuse("id", error)
                continue
            if (twin := first.setdefault((row.kind, row.id.lower()), row)) is row:
                yield row
            else:
                row.refuse("id", _("This id is also in %s.") % twin.fault("", "").place)


def _known_uids(draft: Draft, rows: list[Row]) -> Collection[str]:
    """Those that this site has seen. Drops any that two entries or two kinds share, since it was copied by hand."""
    uses = Counter(row.uid for row in rows if row.uid)
    kinds = {
        str(uid): kind
        for piece in among(draft.revisions, "record_uid", uses)
        for uid, kind in piece.values_list("record_uid", "kind").distinct()
    }
    for row in rows:
        if row.uid and (uses[row.uid] > 1 or kinds.get(row.uid, row.kind.key) != row.kind.key):
            row.uid = None
    return kinds


def _matches(reading: ReadFiles, records: Records, rows: list[Row], known: Collection[str]) -> dict[Row, RowMatch]:
    bearers = records.bearers([row.id for row in rows])
    uids, claimed = {}, set()
    for step in zip(*(_candidates(row, records, bearers[row.id], known) for row in rows), strict=True):
        for row, candidates in zip(rows, step, strict=True):
            for uid in candidates:
                if row not in uids and uid not in claimed:
                    uids[row] = uid
                    claimed.add(uid)
    _refuse_mangled_ids(records, [row for row in rows if row not in uids], {row.id for row in rows})
    now = {row.id: records.id_of.get(uid, row.id) for row, uid in uids.items() if uid != row.uid}
    if renamed := [f"{old} → {new}" for old, new in now.items() if old != new]:
        reading.notes.append(_("Renamed since the export, and changed under the new id: %s.") % listed(renamed))
    return {row: _match(row, uids.get(row), records, bearers[row.id]) for row in rows if not row.faults}


def _candidates(row: Row, records: Records, bearers: dict[str, set[int]], known: Collection[str]) -> list[list[str]]:
    """The records that a row may be about, in steps from the surest sign to the weakest."""
    holder, latest_first = records.uid_of.get(row.id), list(reversed(bearers))
    at_version = [uid for uid in latest_first if row.version in bearers[uid]]
    return [
        [row.uid] if row.uid and row.uid in records.id_of else [],
        [uid for uid in at_version if uid in records.id_of and holder not in at_version],
        [holder] if holder else [],
        [row.uid] if row.uid and row.uid in known else [],
        [*at_version, *latest_first],
    ]


def _match(row: Row, uid: str | None, records: Records, bearers: dict[str, set[int]]) -> RowMatch:
    if uid is None:
        return RowMatch(row, row.uid)
    namesakes = [other for other in bearers if other != uid and uid != row.uid]
    at_version = [other for other in bearers if row.version in bearers[other]]
    is_sure = at_version == [uid] or (not at_version and uid == records.uid_of.get(row.id))
    version = records.version_of.get(uid, 0)
    return RowMatch(row, uid, version, not version, row.version if is_sure else None, namesakes)


def _as_a_sheet_sees(key: str) -> object:
    return float(key) if NUMBER_LIKE.fullmatch(key) else "date" if DATE_LIKE.fullmatch(key) else None


def _refuse_mangled_ids(records: Records, new_rows: list[Row], ids_in_file: set[str]) -> None:
    """A spreadsheet program that opens a CSV turns 007 into 7 and MAR1 into 01-Mar."""
    if suspects := [row for row in new_rows if row.version and _as_a_sheet_sees(row.id) is not None]:
        gone = {_as_a_sheet_sees(key): key for key in sorted(records.uid_of.keys() - ids_in_file)}
        for row in suspects:
            if original := gone.get(_as_a_sheet_sees(row.id)):
                message = _(
                    "A spreadsheet may have made this of an id such as %s. "
                    "Restore the id, or clear the row's version to add a new record."
                )
                row.refuse("id", message % quoted(original))
