"""Patch notes: the part of a diff that players would notice."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils import translation
from django.utils.translation import gettext as _

from workshop.content.catalogue import Library
from workshop.content.diff import FieldChange, RecordChange
from workshop.content.trait_changes import through_owners, with_trait_sentences
from workshop.models import Action, Release
from workshop.specs import UploadHash
from workshop.specs.text import title
from workshop.store.releases.changes import changes_of
from workshop.store.releases.current import ReleasedContent, catalogue_of

NOTE_LANGUAGES = {"en": "en", "zh": "zh-hans", "nl": "nl"}
MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]<>&~]|(?<![^\W_])_|_(?![^\W_])")


@dataclass
class Patched:
    """A record in the patch notes."""

    change: RecordChange
    old: Library
    new: Library

    @property
    def fields(self) -> list[FieldChange]:
        """Of an added record, only its traits."""
        change = self.change
        return with_trait_sentences(change.noticeable_fields, change, self.old, self.new) if change.after else []

    def phrases(self) -> list[str]:
        """One for each thing that happened to the record."""
        if self.change.action != Action.UPDATE:
            traits = (f"{field.spec.label}: {field.new}" for field in self.fields)
            return [_("Added") if self.change.after else _("Removed"), *traits]
        return [
            f"{field.spec.label}: {field.spec.changed}" if isinstance(field.spec, UploadHash) else str(field)
            for field in self.fields
        ]


def noticeable(release: Release) -> list[Patched]:
    old, new = ReleasedContent.numbered(release.number - 1).catalogue, catalogue_of(release)
    found = (Patched(change, old, new) for change in through_owners(changes_of(release), old, new))
    return [one for one in found if one.change.action != Action.UPDATE or one.fields]


def patch_notes(release: Release) -> dict[str, str]:
    """As Markdown, in English, Chinese and any other language that the game ships in."""
    notes = {}
    for name in dict.fromkeys(["en", "zh", *catalogue_of(release).tuning["languages"]]):
        with translation.override(NOTE_LANGUAGES[name]):
            notes[name] = "\n".join(_lines(release, noticeable(release))) + "\n"
    return notes


def _lines(release: Release, changes: Sequence[Patched]) -> Iterator[str]:
    yield "# " + _("Release %(number)s") % {"number": release.number}
    if release.restores:
        yield "\n" + _("Goes back to release %(number)s.") % {"number": release.restores}
    if release.local_note:
        yield f"\n{release.local_note}"
    for kind, of_kind in groupby(changes, lambda one: one.change.kind):
        yield f"\n## {kind.plural}\n"
        for one in of_kind:
            yield f"- **{_literal(title(one.change.entry))}** — {_literal('; '.join(one.phrases()))}"


def _literal(text: str) -> str:
    return MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(text.split()))
