"""The drawn pictures that follow an editor's form as it is typed."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from accounts.access.guards import team_only
from workshop.art.drawing import RECIPES
from workshop.art.maps import arena_pictures
from workshop.art.pictures import drawn_sprite_url
from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS
from workshop.pages.editor.submission import Submission
from workshop.store.opening import draft_of


@require_POST
@team_only
def drawn_preview(request: HttpRequest, kind: str, field: str) -> HttpResponse:
    """The address of the procedural sprite for an editor's form as typed."""
    if (kind, field) not in RECIPES:
        raise Http404
    return HttpResponse(drawn_sprite_url(kind, _as_typed(request, kind), field), "text/plain")


@require_POST
@team_only
def arena_preview(request: HttpRequest) -> HttpResponse:
    """The pictures of a map's form as typed."""
    return JsonResponse(arena_pictures(_as_typed(request, "map")))


def _as_typed(request: HttpRequest, kind: str) -> Entry:
    submission = Submission(draft_of(request), KINDS[kind], request.POST)
    return {**submission.entry, "id": submission.touched.get("id", submission.entry["id"])}
