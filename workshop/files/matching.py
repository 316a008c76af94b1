"""Decides which record each row of a file is about."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from workshop.draft import among
from workshop.files.reading import Reading, Row, listed
from workshop.kinds import KINDS, Kind
from workshop.models import Revision
from workshop.specs import Invalid, Referring
from workshop.specs.base import quoted
from workshop.writing import Change

MONTHS = "jan|feb|mar|mrt|apr|may|mei|jun|jul|aug|sep|oct|okt|nov|dec"
DATE_LIKE = re.compile(rf"\d+-\d+(-\d+)?|({MONTHS})[a-z]{{0,6}}-?\d+|\d+-?({MONTHS})[a-z]{{0,6}}(-\d+)?", re.I)
NUMBER_LIKE = re.compile(r"-?\d+(e-?\d+)?", re.I)


class Records:
    """Who is who among a kind's records, now and in the past."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        found = [(str(uid), key, version) for uid, key, version in kind.records.values_list("uid", "id", "version")]
        self.uid_of = {key: uid for uid, key, _version in found}
        self.id_of = {uid: key for uid, key, _version in found}
        self.version_of = {uid: version for uid, _key, version in found}

    def history(self, ids: Collection[str]) -> Iterator[tuple[str, str, int]]:
        """Id, uid and version of each revision that bore one of these ids, oldest first."""
        for piece in among(Revision.objects.filter(kind=self.kind.key).order_by("pk"), "record_id", ids):
            for key, uid, version in piece.values_list("record_id", "record_uid", "version"):
                yield key, str(uid), version


def changes_for(reading: Reading) -> tuple[dict[Row, Change], dict[str, int]]:
    """A change for each row that is still sound, and the present version of each record that they touch."""
    by_kind = defaultdict(list)
    for row in _distinct(reading.rows):
        by_kind[row.kind].append(row)
    targets = {KINDS[spec.target] for kind in by_kind for spec in kind.references}
    known = {kind: Records(kind) for kind in {*by_kind, *targets}}
    changes, versions = {}, {}
    _drop_foreign_uids(reading.rows)
    for kind, rows in by_kind.items():
        records = known[kind]
        uids = _uids(reading, records, rows)
        _refuse_mangled_ids(records, [row for row in rows if row not in uids], {row.id for row in rows})
        for spec in kind.references:
            if (target := KINDS[spec.target]).ref_key == "id":
                _follow_renames(spec, rows, known[target], {row.id for row in by_kind.get(target, ())})
        for row in rows:
            uid = uids.get(row)
            if present := records.version_of.get(uid or "", 0):
                versions[uids[row]] = present
            # A version that this site has not reached comes from another site, and says nothing about ours.
            changes[row] = Change(kind.key, row.values, uid, row.version if (row.version or 0) <= present else None)
    return {row: change for row, change in changes.items() if not row.faults}, versions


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


def _drop_foreign_uids(rows: list[Row]) -> None:
    """A uid that an entry shares with another, or with a record of another kind, was copied by hand."""
    uses = Counter(row.uid for row in rows if row.uid)
    kinds = {
        str(uid): kind
        for piece in among(Revision.objects.all(), "record_uid", uses)
        for uid, kind in piece.values_list("record_uid", "kind").distinct()
    }
    for row in rows:
        if row.uid and (uses[row.uid] > 1 or kinds.get(row.uid, row.kind.key) != row.kind.key):
            row.uid = None


def _uids(reading: Reading, records: Records, rows: list[Row]) -> dict[Row, str]:
    """By a pack's uid, then by id, then by an id that a record used to have."""
    in_file, uids = {row.uid for row in rows if row.uid}, {}
    for row in rows:
        holder = records.uid_of.get(row.id)
        if row.uid and (holder is None or holder in in_file):
            uids[row] = row.uid
        elif holder and holder not in in_file:
            uids[row] = holder
    unknown = {row.id: row for row in rows if row not in uids}
    claimed, renamed, revived = set(uids.values()), [], []
    for key, uid, version in reversed(list(records.history(unknown))):
        row = unknown[key]
        if row in uids or uid in claimed or (uid in records.id_of and version != row.version):
            continue
        if uid in records.id_of:
            renamed.append(f"{key} → {records.id_of[uid]}")
        else:
            revived.append(key)
        uids[row] = uid
        claimed.add(uid)
    if renamed:
        reading.notes.append(_("Renamed since the export, and changed under the new id: %s.") % listed(renamed))
    if revived:
        reading.notes.append(_("Deleted earlier, and brought back by this import: %s.") % listed(revived))
    return uids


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


def _follow_renames(spec: Referring, rows: list[Row], targets: Records, ids_in_file: set[str]) -> None:
    """Points a reference to an id that is gone at the record that used to have it."""
    lost = defaultdict(list)
    for row in rows:
        if row.values.get(spec.name):
            with suppress(Invalid):
                for key in spec.keys(spec.parse(row.values[spec.name])):
                    if key not in targets.uid_of and key not in ids_in_file:
                        lost[key].append(row)
    moved: dict[Any, UUID] = {key: UUID(uid) for key, uid, _version in targets.history(lost) if uid in targets.id_of}
    for row in {row for key in moved for row in lost[key]}:
        row.values[spec.name] = spec.converted(spec.parse(row.values[spec.name]), lambda key: moved.get(key, key))
