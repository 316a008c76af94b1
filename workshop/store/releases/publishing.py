"""Making releases: from the draft, or again from an earlier one."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import User
from workshop.content.catalogue import Catalogue, sprite_hashes
from workshop.content.checks import Finding, check, trying_out
from workshop.content.diff import RecordChange
from workshop.models import FrozenCatalogue, Origin, Release, Sprite
from workshop.specs import Invalid
from workshop.specs.scalars import read_text
from workshop.store.draft import Draft
from workshop.store.history.reversal import Reversal
from workshop.store.releases.changes import changes_between, changes_from
from workshop.store.releases.current import catalogue_of, current_release, freeze, released_catalogue
from workshop.store.tables import among
from workshop.store.writing import write

LONGEST_NOTE = 5000
FINDINGS_LISTED = 20


class Outdated(Invalid):
    """Someone else acted after the person had looked."""


@dataclass(frozen=True)
class Candidate:
    """The draft at one moment, with what the checks make of it."""

    catalogue: Catalogue
    last_batch: int
    changes: list[RecordChange]
    checked: list[Finding]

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


def candidate(draft: Draft) -> Candidate:
    catalogue, stamp = draft.at_one_moment(lambda: (draft.catalogue(), draft.stamp))
    return _candidate(released_catalogue(), catalogue, stamp.batch, get_language())


@lru_cache(maxsize=2)
def _candidate(released: Catalogue, catalogue: Catalogue, last_batch: int, language: str) -> Candidate:
    changes = changes_from(released, catalogue)
    return Candidate(catalogue, last_batch, changes, check(catalogue, changes))


def publish(
    draft: Draft, user: User | None, note: str, note_zh: str = "", *, shipped: Candidate | None = None
) -> Release:
    """Returns the current release unchanged if the draft equals it. Designers are held up only for the last step."""
    notes = _notes(note, note_zh)
    shipped = shipped or candidate(draft)
    if shipped.blockers:
        raise Invalid("\n".join([_("The draft cannot be published:"), *map(str, shipped.blockers[:FINDINGS_LISTED])]))
    frozen = freeze(shipped.catalogue)
    with transaction.atomic():
        draft.lock()
        current = current_release()
        if current and catalogue_of(current).digest == frozen.digest:
            return current
        if current and current.last_batch > shipped.last_batch:
            raise Outdated(_("Someone has just published a newer draft."))
        FrozenCatalogue.objects.bulk_create([frozen], ignore_conflicts=True)
        _release_sprites(shipped.catalogue)
        return _next(current, user=user, digest=frozen.digest, last_batch=shipped.last_batch, **notes)


def reversal_for(draft: Draft, user: User | None, target: Release, current: Release) -> Reversal:
    """Takes what was published after the target out of the draft, and keeps every unpublished edit."""
    return Reversal(draft, user, changes_between(target, current))


def roll_back(
    draft: Draft,
    user: User | None,
    target: Release,
    note: str = "",
    note_zh: str = "",
    *,
    draft_too: bool,
    seen: int | None = None,
) -> Release:
    """A new release with the target's catalogue. `seen` is the release that the person took to be current."""
    notes = _notes(note, note_zh)
    with transaction.atomic():
        draft.lock()
        current = current_release() or target
        if seen not in (None, current.number):
            raise Outdated(_("Someone has published release %(number)d meanwhile.") % {"number": current.number})
        if catalogue_of(current).digest == catalogue_of(target).digest:
            raise Outdated(_("Players already have the content of release %(number)d.") % {"number": target.number})
        if draft_too:
            write(
                draft,
                user,
                reversal_for(draft, user, target, current).writes,
                Origin.ROLLBACK,
                label=f"#{target.number}",
            )
        same = {"digest": target.digest, "last_batch": target.last_batch, "restores": target.number}
        return _next(current, user=user, **same, **notes)


def _release_sprites(catalogue: Catalogue) -> None:
    """Lets everyone see them, from now on."""
    for piece in among(Sprite.objects.filter(released=False), "hash", sprite_hashes(catalogue)):
        piece.update(released=True)


def _notes(note: str, note_zh: str) -> dict[str, str]:
    return {"note": read_text(note, LONGEST_NOTE).strip(), "note_zh": read_text(note_zh, LONGEST_NOTE).strip()}


def _next(current: Release | None, **fields: Any) -> Release:
    return Release.objects.create(number=current.number + 1 if current else 1, **fields)
