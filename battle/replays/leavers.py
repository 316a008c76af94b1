"""Takes a player who leaves out of the replays that others keep."""

from collections.abc import Collection

from django.utils import translation
from django.utils.translation import gettext as _

from battle.replays.document import Document


def former_player() -> dict[str, str]:
    """In place of a build's id and names."""
    with translation.override("en"):
        name = _("A former player")
    with translation.override("zh-hans"):
        return {"id": "former_player", "name": name, "name_zh": _("A former player")}


def unnamed(document: Document, sides: Collection[int]) -> Document:
    sources = [
        {**source, **former_player()} if source["kind"] == "build" and source["side"] in sides else source
        for source in document["sources"]
    ]
    return {**document, "sources": sources}
