"""Patch notes: the part of a diff that players would notice."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from django.utils import translation
from django.utils.translation import gettext as _

from workshop.content.diff import RecordChange
from workshop.models import Action, Release
from workshop.specs import SpriteHash
from workshop.specs.text import title
from workshop.store.releases.changes import changes_of

NOTE_LANGUAGES = {"en": "en", "zh": "zh-hans"}
MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]<>&~]|(?<![^\W_])_|_(?![^\W_])")


def noticeable(changes: Sequence[RecordChange]) -> list[RecordChange]:
    return [change for change in changes if change.action != Action.UPDATE or change.noticeable_fields]


def phrases(change: RecordChange) -> list[str]:
    """One for each thing that happened to the record."""
    if change.action != Action.UPDATE:
        return [_("Added") if change.after else _("Removed")]
    new_art = _("new art")
    return [
        f"{field.spec.label}: {new_art}" if isinstance(field.spec, SpriteHash) else str(field)
        for field in change.noticeable_fields
    ]


def patch_notes(release: Release) -> dict[str, str]:
    """As Markdown, in each of NOTE_LANGUAGES."""
    changes, notes = noticeable(changes_of(release)), {}
    for name, language in NOTE_LANGUAGES.items():
        with translation.override(language):
            notes[name] = "\n".join(_lines(release, changes)) + "\n"
    return notes


def _lines(release: Release, changes: Sequence[RecordChange]) -> Iterator[str]:
    yield "# " + _("Release %(number)s") % {"number": release.number}
    if release.restores:
        yield "\n" + _("Goes back to release %(number)s.") % {"number": release.restores}
    if release.local_note:
        yield f"\n{release.local_note}"
    for kind, of_kind in groupby(changes, lambda change: change.kind):
        yield f"\n## {kind.plural}\n"
        for change in of_kind:
            yield f"- **{_literal(title(change.entry))}** — {_literal('; '.join(phrases(change)))}"


def _literal(text: str) -> str:
    return MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(text.split()))
