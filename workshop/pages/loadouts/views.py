from collections.abc import Collection

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access.scripted import plain_answer
from workshop.content.catalogue import Library
from workshop.content.kinds import KINDS
from workshop.content.loadouts import SLOT_SPECS, Loadout
from workshop.pages.loadouts.editor import LoadoutEditor, read_loadout
from workshop.specs import Invalid
from workshop.store.renames import with_present_ids

PIECES = ("whole", "parts", "cards")


def refreshed(request: HttpRequest, library: Library, owned: Collection[str] | None = None) -> HttpResponse:
    """The piece of the editor that its script asks for, drawn for the posted loadout."""
    form = request.POST
    piece, open_kind = form.get("piece", "whole"), form.get("open", "wheel")
    try:
        values = with_present_ids(library, KINDS["build"], read_loadout(form))
    except Invalid as error:
        return plain_answer(error, 400)
    if piece not in PIECES or open_kind not in SLOT_SPECS:
        return HttpResponse(status=400)
    editor = LoadoutEditor(library, Loadout.of(values), request.path, owned, open_kind, form.get("q", "")[:200])
    return render(request, f"workshop/loadouts/editor.html#{piece}", {"loadout": editor})
