"""The site's side: takes in what was done in a folder, all of it or nothing."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from django.db import transaction

from accounts.models import User
from workshop.exchange.arriving import announced, store_used
from workshop.exchange.merging import Side
from workshop.exchange.past import Moment
from workshop.exchange.reading import Fault, Row, printable
from workshop.exchange.sync.art_files import FolderArt
from workshop.exchange.sync.fields import Difference, differences, taking
from workshop.exchange.sync.identities import Identities
from workshop.exchange.sync.marks import batches_of
from workshop.exchange.sync.messages import AbsentFile, OfferedFile, Pushed, SyncedRecord, SyncOffer
from workshop.exchange.sync.record_files import record_path
from workshop.exchange.sync.rows import row_of
from workshop.models import Origin
from workshop.specs.base import quoted
from workshop.store.draft import Draft
from workshop.store.writing import Cause, Change, Refused, writable, write

CLASHES = {
    Difference.EDITED_ON_BOTH_SIDES: "Both sides changed it.",
    Difference.PUT_BACK: "The file's value is an earlier one, as in an old checkout.",
}
MADE_TWICE = "Each side made a record with this id."


def push(draft: Draft, user: User | None, offer: SyncOffer, read_art: Callable[[str], bytes | None]) -> Pushed:
    art = FolderArt(read_art)
    rows = {row_of(file.path, file.entry, art): file for file in offer.files}
    if faults := [fault for row in rows for fault in row.faults]:
        return Pushed.refusing(faults)
    with transaction.atomic():
        draft.lock()
        plan = _PushPlan(draft, offer, rows)
        if plan.problems:
            return Pushed.refusing(plan.problems, has_clashes=plan.has_clashes)
        try:
            written = write(
                draft,
                user,
                [change for _row, change in plan.changes],
                Origin.IMPORT,
                label=printable(f"sync {offer.label}"),
                arriving=announced(art.files.values()),
            )
        except Refused as refusal:
            faults = [
                plan.changes[each.index][0].fault(each.field, each.message, each.cause) for each in refusal.problems
            ]
            return Pushed.refusing(faults)
        store_used(art.files.values(), written.outcomes, user)
    changes = [
        SyncedRecord(kind=each.kind.key, id=each.id, action=each.action) for each in written.outcomes if each.action
    ]
    return Pushed(applied=True, changes=changes, uids={row.file: row.uid for row in rows if row.uid})


class _PushPlan:
    """The changes that an offer comes to."""

    def __init__(self, draft: Draft, offer: SyncOffer, rows: dict[Row, OfferedFile]) -> None:
        self._draft, self._prefer = draft, offer.prefer
        self._batches = batches_of({offer.since, *(each.listed for each in offer.files + offer.absent)})
        self._since = self._batches.get(offer.since, 0)
        absent = {each.uid: each for each in offer.absent}
        self._who = Identities(draft, list(rows), absent.keys(), self._since)
        self.changes: list[tuple[Row, Change]] = []
        self.problems: list[Fault] = []
        self.has_clashes = False
        namesakes = self._who.namesakes([row for row in rows if row.uid not in self._who.timelines])
        for row, file in rows.items():
            if row in namesakes:
                self._add(row, file, namesakes[row])
            else:
                listed = absent.pop(str(row.uid), file).listed
                self._merge(row, file, self._who.timelines[str(row.uid)], self._last_seen(listed))
            self.problems += row.faults
        for each in absent.values():
            if each.listed in self._batches and each.uid in self._who.timelines:
                self._remove(each, self._who.timelines[each.uid])

    def _last_seen(self, listed: str) -> int:
        return max(self._since, self._batches.get(listed, 0))

    def _file_wins(self, row: Row, field: str, message: str) -> bool:
        if self._prefer is None:
            self.problems.append(row.fault(field, message, Cause.CONFLICT))
            self.has_clashes = True
        return self._prefer == Side.FILE

    def _write(self, row: Row, values: Mapping[str, Any]) -> None:
        self.changes.append((row, Change(row.kind.key, writable(row.kind, values), row.uid)))

    def _add(self, row: Row, file: OfferedFile, namesakes: list[dict[str, Any]]) -> None:
        values, doubt = self._who.with_uids(row, {}), file.doubt
        if any(_holds(earlier, values) for earlier in namesakes):
            doubt = "This is a record that has since been renamed or deleted, as in an old checkout."
        if row.faults:
            return
        if not doubt or self._file_wins(row, "", doubt):
            self._write(row, values)
        else:
            row.uid = None

    def _merge(self, row: Row, file: OfferedFile, timeline: list[Moment], last_seen: int) -> None:
        history = [{**timeline[-1].values, **moment.values} for moment in timeline]
        had = sum(moment.batch <= last_seen for moment in timeline)
        seen = self._seen_in_git(file, history, max(had - 1, 0))
        given = self._who.with_uids(row, history[seen])
        if row.faults:
            return
        found = list(differences(row.kind, given, history, seen))
        if timeline[-1].is_deletion:
            message = "It was deleted on the site, and " + ("the file has changed." if found else "the file is back.")
            if (found or seen == len(timeline) - 1) and self._file_wins(row, "", message):
                self._write(row, {**history[-1], **given})
            return
        doubt = MADE_TWICE if row in self._who.matched_by_id and not had else file.doubt
        taken, contested = [], defaultdict(list)
        for part, difference in found:
            if cause := doubt or CLASHES.get(difference):
                contested[part[0], cause].append(part)
            else:
                taken.append(part)
        for (name, cause), parts in contested.items():
            if self._file_wins(row, name, f"{cause} {self._both_sides(row, name, parts, history[-1])}"):
                taken += parts
        if taken:
            self._write(row, taking(row.kind, given, history[-1], taken))

    def _seen_in_git(self, file: OfferedFile, history: list[dict[str, Any]], seen: int) -> int:
        """A commit may show that the file has had a later state than this working copy knows of."""
        for entry in file.committed if seen < len(history) - 1 else ():
            if not (row := row_of(file.path, entry)).faults:
                values = self._who.with_uids(row, history[seen])
                seen = next((number for number in range(seen, len(history)) if _holds(history[number], values)), seen)
        return seen

    def _both_sides(self, row: Row, name: str, parts: list[Any], saved: Mapping[str, Any]) -> str:
        if places := [place for _name, place in parts if place is not None]:
            named = (f"slot {place + 1}" if isinstance(place, int) else f"cell {place}" for place in places[:12])
            return f"They differ in {', '.join(named)}."
        [theirs] = self._draft.with_public_keys(row.kind, [{name: saved[name]}])
        return f"The site has {quoted(theirs[name])}, and the file {quoted(row.values[name])}."

    def _remove(self, absent: AbsentFile, timeline: list[Moment]) -> None:
        # If it was deleted and brought back, the file is absent because of that deletion.
        if any(moment.is_deletion and moment.batch > self._batches[absent.listed] for moment in timeline):
            return
        kind = self._who.kinds[absent.uid]
        record_id = timeline[-1].values["id"]
        row, doubt = Row(kind, record_path(kind.key, record_id), None, {"id": record_id}), absent.doubt
        if timeline[-1].batch > self._last_seen(absent.listed):
            doubt = doubt or "The file was deleted, and the record has changed on the site."
        if not timeline[-1].is_deletion and (not doubt or self._file_wins(row, "", doubt)):
            self.changes.append((row, Change(kind.key, uid=absent.uid, delete=True)))


def _holds(state: Mapping[str, Any], values: Mapping[str, Any]) -> bool:
    return all(state.get(name) == value for name, value in values.items())
