"""Making releases: from the draft, or again from an earlier one."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.models import User
from workshop.content.catalogue import Catalogue, upload_hashes
from workshop.content.checks import Finding, check, trying_out
from workshop.content.diff import RecordChange, compare
from workshop.content.house import without_test_builds
from workshop.content.kinds import KINDS
from workshop.content.selection import Brought, needed_by, with_changes
from workshop.models import UPLOAD_TABLES, FrozenCatalogue, Origin, Release
from workshop.specs import Invalid
from workshop.specs.scalars import read_text
from workshop.store.draft import Draft
from workshop.store.history.reversal import Reversal
from workshop.store.releases.changes import changes_between, changes_from, fingerprint
from workshop.store.releases.current import ReleasedContent, catalogue_of, current_release, freeze
from workshop.store.releases.taking_back import as_made_in_draft
from workshop.store.snapshots import Stamp
from workshop.store.tables import among
from workshop.store.writing import Change, write

LONGEST_NOTE = 5000
FINDINGS_LISTED = 20

# Sent after a release's transaction, so that what follows from it holds up no other writer.
published = Signal()


class Outdated(Invalid):
    """Someone else acted after the person had looked."""


@dataclass(frozen=True)
class Candidate:
    """Exactly what would ship, from the draft at one moment, with what the checks make of it."""

    catalogue: Catalogue
    last_batch: int
    changes: list[RecordChange]
    checked: list[Finding]
    brought: list[Brought]
    """Those of the changes that ship only because a chosen one needs them."""
    unpublished: list[RecordChange]
    """Every change that there was to choose from."""
    follows: int
    """The number of the release that it was compared with."""
    differing_kinds: list[str]
    """Those in which the catalogue is not simply the draft."""

    @property
    def left_behind(self) -> int:
        return len(self.unpublished) - len(self.changes)

    @cached_property
    def shown(self) -> str:
        """Differs if anything that its review lists does, or the release that it follows."""
        return f"{self.follows}-{fingerprint(self.changes)}"

    @property
    def blockers(self) -> list[Finding]:
        return [finding for finding in self.checked if finding.blocks]

    @cached_property
    def findings(self) -> list[Finding]:
        """With those that take a fight to find, so never read this inside a transaction."""
        answers: list[tuple[Any, Any]] = trying_out.send(Candidate, catalogue=self.catalogue, changes=self.changes)
        return self.checked + [finding for _receiver, found in answers for finding in found]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.blocks]


def candidate(draft: Draft, only: Collection[str] | None = None) -> Candidate:
    """All that is unpublished, or only the changes of the records with these uids and what they need."""
    released = ReleasedContent.current()
    whole, stamp = draft.at_one_moment(lambda: (draft.catalogue(), draft.stamp))
    return _candidate(released, whole, stamp.batch, None if only is None else frozenset(only))


@lru_cache(maxsize=4)
def _candidate(released: ReleasedContent, whole: Catalogue, last_batch: int, only: frozenset[str] | None) -> Candidate:
    catalogue, brought = without_test_builds(whole), []
    changes = unpublished = changes_from(released.catalogue, catalogue)
    if only is not None:
        brought = needed_by(only, unpublished)
        uids = only | {each.change.uid for each in brought}
        if len(chosen := [change for change in unpublished if change.uid in uids]) < len(unpublished):
            catalogue = with_changes(released.catalogue, chosen)
            changes = compare(released.catalogue, catalogue)
    return Candidate(
        catalogue=catalogue,
        last_batch=last_batch,
        changes=changes,
        checked=check(catalogue, changes),
        brought=brought,
        unpublished=unpublished,
        follows=released.number,
        differing_kinds=[kind for kind in KINDS if any(catalogue.every(kind).against(whole.every(kind)))],
    )


def publish(
    draft: Draft,
    user: User | None,
    note: str,
    note_zh: str = "",
    note_nl: str = "",
    *,
    shipped: Candidate | None = None,
) -> Release:
    """Returns the current release unchanged if the draft equals it. Designers are held up only for the last step."""
    if draft.branch:
        raise Invalid(_("A branch cannot be published. Merge it into the draft first."))
    notes = _notes(note=note, note_zh=note_zh, note_nl=note_nl)
    shipped = shipped or candidate(draft)
    if shipped.blockers:
        raise Invalid("\n".join([_("The draft cannot be published:"), *map(str, shipped.blockers[:FINDINGS_LISTED])]))
    frozen = freeze(shipped.catalogue)
    uploads = {table: upload_hashes(shipped.catalogue, spec) for spec, table in UPLOAD_TABLES.items()}
    with transaction.atomic():
        draft.lock()
        current = current_release()
        if current and catalogue_of(current).digest == frozen.digest:
            return current
        if current and current.last_batch > shipped.last_batch:
            raise Outdated(_("Someone has just published a newer draft."))
        if current and shipped.left_behind and current.number != shipped.follows:
            raise Outdated(_("Someone has published release %(number)d meanwhile.") % {"number": current.number})
        FrozenCatalogue.objects.bulk_create([frozen], ignore_conflicts=True)
        for table, hashes in uploads.items():
            for piece in among(table.objects.filter(released=False), "hash", hashes):
                piece.update(released=True)
        source = {"last_batch": shipped.last_batch, "differing_kinds": shipped.differing_kinds}
        release = _next(current, user=user, digest=frozen.digest, **source, **notes)
    published.send(Release)
    return release


def reversal_for(draft: Draft, user: User | None, target: Release, current: Release) -> Reversal:
    """Takes what was published after the target out of the draft, and keeps every unpublished edit."""
    return Reversal(draft, user, as_made_in_draft(draft, changes_between(target, current), published=True))


def roll_back(
    draft: Draft,
    user: User | None,
    target: Release,
    note: str = "",
    note_zh: str = "",
    note_nl: str = "",
    *,
    draft_too: bool,
    seen: int | None = None,
) -> Release:
    """A new release with the target's catalogue. `seen` is the release that the person took to be current."""
    notes = _notes(note=note, note_zh=note_zh, note_nl=note_nl)

    @cache
    def checked_writes(current: Release, _draft_at: Stamp) -> list[Change]:
        if seen not in (None, current.number):
            raise Outdated(_("Someone has published release %(number)d meanwhile.") % {"number": current.number})
        if catalogue_of(current).digest == catalogue_of(target).digest:
            raise Outdated(_("Players already have the content of release %(number)d.") % {"number": target.number})
        return reversal_for(draft, user, target, current).writes if draft_too else []

    # On SQLite the lock holds up every player, so this is done under it only if someone has written meanwhile.
    checked_writes(current_release() or target, draft.stamp)
    with transaction.atomic():
        draft.lock()
        current = current_release() or target
        if writes := checked_writes(current, draft.stamp):
            write(draft, user, writes, Origin.ROLLBACK, label=f"#{target.number}")
        same = {"digest": target.digest, "last_batch": target.last_batch, "differing_kinds": target.differing_kinds}
        release = _next(current, user=user, restores=target.number, **same, **notes)
    published.send(Release)
    return release


def _notes(**notes: str) -> dict[str, str]:
    return {name: read_text(text, LONGEST_NOTE).strip() for name, text in notes.items()}


def _next(current: Release | None, **fields: Any) -> Release:
    return Release.objects.create(number=current.number + 1 if current else 1, **fields)
