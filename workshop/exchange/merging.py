"""Keeps an import from undoing newer work or a deletion, unless someone says that it should.

A row's version, where it has one, says what the record held when the file was made. Other rows give their age away by
holding a value that the site has since replaced.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from workshop.exchange.matching import Matches, RowMatch
from workshop.exchange.past import Moment, changes_to, moments_of
from workshop.exchange.reading import Fault, Row
from workshop.specs import Invalid, Spec
from workshop.specs.references import with_statuses
from workshop.store.writing import Cause, Change, writable

SOURCE = "imported"


class Side(StrEnum):
    """Whose value stays where the file would undo what was done on the site."""

    FILE = "file"
    SAVED = "saved"


@dataclass
class ImportClash:
    """About one field, or a deletion. References are as entries hold them."""

    key: str
    uid: str | None
    spec: Spec | None
    """None for a deletion."""
    fault: Fault
    saved: Any
    mine: Any
    side: Side | None


@dataclass
class Merge:
    """What becomes of one row."""

    change: Change | None
    """None for a record that stays deleted. A clash that is still open counts as won by the file."""
    clashes: list[ImportClash] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """The fields in which the site differs from the file, and stays as it is."""


@dataclass
class FieldHistory:
    """A field that has changed on the site, and that the file gives another value than it has now."""

    name: str
    last_change: Moment
    replaced: Moment | None
    """The write that took the file's value away, if the record ever held it."""
    is_untouched: bool
    """The file holds what the row's version held."""
    is_back: bool
    """The site holds what the row's version held."""


class Merger:
    def __init__(self, user: User | None, matches: Matches, decide: Callable[[str], Side | None]) -> None:
        self._matches, self._decide = matches, decide
        self._statuses = matches.draft.every("status")
        self._moments = moments_of(
            matches.draft, {uid for match in matches.rows.values() for uid in match.past_uids}, user
        )
        self._differences = {row: list(self._compare(match)) for row, match in matches.rows.items() if match.past_uids}
        self._made_before = min(self._signs_of_age(), default=math.inf)

    def merge(self, match: RowMatch) -> Merge:
        row = match.row
        values = self._matches.writable(row)
        merge = Merge(Change(row.kind.key, values, match.uid, lowest_version=row.version or 0))
        if match.is_deleted:
            merge.clashes.append(self._clash(row, None, _("It was deleted on this site."), None, row.id))
            if merge.clashes[0].side is Side.SAVED:
                return Merge(None, merge.clashes)
        last = self._moments[match.uid][-1].values if match.uid in self._moments else {}
        asked = []
        for difference in self._differences.get(row, ()):
            if self._yields(match, difference):
                merge.kept.append(difference.name)
            elif self._undoes(match, difference):
                asked.append(difference.name)
        # What a game's file keeps beside a record is no question of its own while its fields are in question.
        fields = [name for name in asked if name != SOURCE]
        merge.clashes += [self._field_clash(row, name, last[name]) for name in fields or asked]
        if refused := [clash.fault.field for clash in merge.clashes if clash.side is Side.SAVED]:
            merge.kept += [name for name in asked if name in refused or name == SOURCE]
        for name in merge.kept:
            del values[name]
        if match.is_deleted:
            whole = writable(row.kind, {**last, "id": last["id"] if self._is_free(row, last["id"]) else row.id})
            values.update({**whole, **values})
        return merge

    def _timeline(self, match: RowMatch) -> list[Moment]:
        own = self._moments.get(match.uid or "", [])
        if match.base:
            return [moment for moment in own if moment.version >= match.base]
        former = [
            moment for uid in match.namesakes for moment in self._moments[uid] if moment.values["id"] == match.row.id
        ]
        return [*sorted([*former, *own[:-1]], key=lambda moment: moment.batch), own[-1]]

    def _compare(self, match: RowMatch) -> Iterator[FieldHistory]:
        row, timeline = match.row, self._timeline(match)
        if match.base and timeline[0].version != match.base:
            message = _("This site never had that version of the record. Clear the row's version to import it.")
            row.refuse("version", message, Cause.CONFLICT)
            return
        saved = timeline[-1].values
        changed = {
            name for moment in timeline[:-1] for name, value in moment.values.items() if saved.get(name) != value
        }
        for name in filter(changed.__contains__, row.kind.stored_specs):
            if name not in row.values:
                continue
            try:
                mine = self._matches.stored(row, name)
            except Invalid:
                continue  # The write function says what is wrong with it.
            if mine != saved[name]:
                changes = changes_to(name, timeline)
                replaced = next((write for lost, write in reversed(changes) if lost == mine), None)
                start = [changes[0][0]] if match.base else []
                yield FieldHistory(name, changes[-1][1], replaced, mine in start, saved[name] in start)

    def _signs_of_age(self) -> Iterator[int]:
        """The batches that the rows without a version know nothing of."""
        for row, differences in self._differences.items():
            if not (match := self._matches.rows[row]).base:
                yield from (difference.replaced.batch for difference in differences if difference.replaced)
                if match.is_deleted:
                    yield self._timeline(match)[-1].batch

    def _yields(self, match: RowMatch, difference: FieldHistory) -> bool:
        """Whether the site's value stays without a question."""
        row = match.row
        if difference.name == "id" and difference.replaced:
            # Only a pack can rename, since it alone names the record in another way.
            return match.is_deleted or row.uid != match.uid or not self._is_free(row, row.id)
        if match.is_deleted:
            return difference.replaced is not None
        # After their own import, the same cell may as well be the sheet's owner putting the value back.
        return difference.is_untouched and not difference.last_change.is_own_import

    def _undoes(self, match: RowMatch, difference: FieldHistory) -> bool:
        if difference.replaced:
            return True
        return not difference.is_back if match.base else difference.last_change.batch >= self._made_before

    def _is_free(self, row: Row, record_id: str) -> bool:
        holder = self._matches.records[row.kind].uid_of.get(record_id)
        return holder is None or holder in self._matches.uids_in_packs

    def _field_clash(self, row: Row, name: str, stored: Any) -> ImportClash:
        spec = row.kind.stored_specs[name]
        saved, mine = self._matches.public(spec, stored), spec.parse(row.values[name])
        spec = with_statuses(spec, self._statuses)
        if name == SOURCE:
            message = _("The keys that are kept from a game's file have changed on this site since.")
        else:
            message = _("It was changed on this site to “%(saved)s”; the file has “%(mine)s”.")
            message %= {"saved": spec.shown(saved), "mine": spec.shown(mine)}
        return self._clash(row, spec, message, saved, mine)

    def _clash(self, row: Row, spec: Spec | None, message: str, saved: Any, mine: Any) -> ImportClash:
        fault = row.fault(spec.name if spec else "", message, Cause.CONFLICT)
        key = ".".join(filter(None, (row.kind.key, row.id, fault.field)))
        return ImportClash(key, self._matches.rows[row].uid, spec, fault, saved, mine, self._decide(key))
