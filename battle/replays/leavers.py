"""Takes a player who leaves out of the replays that others keep."""

from collections.abc import Collection

from django.utils import translation
from django.utils.translation import gettext as _

from battle.replays.document import Document
from workshop.specs.text import NAME_FIELDS


def former_player() -> dict[str, str]:
    """In place of a build's id and names."""
    names = {"id": "former_player"}
    for field, language in zip(NAME_FIELDS, ("en", "zh-hans", "nl"), strict=True):
        with translation.override(language):
            names[field] = _("A former player")
    return names


def unnamed(document: Document, sides: Collection[int]) -> Document:
    sources = [
        {**source, **former_player()} if source["kind"] == "build" and source["side"] in sides else source
        for source in document["sources"]
    ]
    return {**document, "sources": sources}
