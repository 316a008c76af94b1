"""Takes a build's names out of what others keep, when its player leaves or an admin takes it down."""

from collections.abc import Collection

from django.dispatch import Signal
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from battle.replays.document import Document
from workshop.specs.text import NAME_FIELDS

UNNAMED_BUILD = _("Unnamed build")

# Sent with the `keys` of builds that were taken down and the `names` to show instead, for whatever quotes a build.
builds_unnamed = Signal()


def in_each_language(name: StrOrPromise) -> dict[str, str]:
    names = {}
    for field, language in zip(NAME_FIELDS, ("en", "zh-hans", "nl"), strict=True):
        with translation.override(language):
            names[field] = str(name)
    return names


def former_player() -> dict[str, str]:
    """In place of a build's id and names."""
    return {"id": "former_player", **in_each_language(_("A former player"))}


def unnamed(document: Document, sides: Collection[int], names: dict[str, str]) -> Document:
    sources = [
        {**source, **names} if source["kind"] == "build" and source["side"] in sides else source
        for source in document["sources"]
    ]
    return {**document, "sources": sources}
