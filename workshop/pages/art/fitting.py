"""The dialog in which a sprite is cut, fitted and tried in a fight."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts.access.guards import team_only
from workshop.art import layouts
from workshop.art.assets import SLOT_AT
from workshop.art.drawing import RECIPES
from workshop.art.pictures import motion_of
from workshop.content.kinds import KINDS
from workshop.pages.art.places import ArtPlace
from workshop.pages.art.stage import Picture, stage_of
from workshop.pages.editor.submission import Submission
from workshop.store.opening import draft_of


@require_POST
@team_only
def fitting(request: HttpRequest, kind: str, field: str) -> HttpResponse:
    """For an editor's form as typed. The sprite on its stage is the saved one, which the new one is compared with."""
    if (kind, field) not in RECIPES:
        raise Http404
    draft = draft_of(request)
    submission = Submission(draft, KINDS[kind], request.POST)
    saved = submission.saved[field] if submission.saved else ""
    place = ArtPlace(SLOT_AT[kind, field], {**submission.entry, field: saved})
    stage = stage_of(draft, place)
    scene = {
        "hitbox": stage.hitbox,
        "pictures": [_for_script(picture) for picture in stage.pictures],
        "saved": saved,
        "pixel_art": place.entry["pixel_art"],
    }
    context = {"place": place, "scene": scene, "limits": layouts, "saves": "_saves" in request.POST}
    return render(request, "workshop/art/fitting.html", context)


def _for_script(picture: Picture) -> dict[str, object]:
    """As in a replay, with the arguments that place it."""
    size = [picture.width] if picture.keeps_shape else [picture.width, picture.height]
    looks = {"url": picture.url, "pixel_art": "pixelated" in picture.classes, **motion_of(picture.digest)}
    return {**looks, "x": picture.x + picture.width / 2, "size": size}
