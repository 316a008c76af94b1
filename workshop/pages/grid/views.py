from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from accounts.access.guards import team_only, user_of
from workshop.content.kinds import KINDS, kind_or_404
from workshop.pages.grid.cells import columns_of, every_row
from workshop.pages.grid.numbers import Typed, read_typed
from workshop.pages.grid.saving import MOST_ROWS, Edits, apply_edits
from workshop.store.opening import draft_of


def _json(data: Any, status: int = 200) -> HttpResponse:
    return HttpResponse(orjson.dumps(data), content_type="application/json", status=status)


@team_only
def grid(request: HttpRequest, kind: str) -> HttpResponse:
    found, designer = kind_or_404(kind), user_of(request).is_designer
    columns = columns_of(draft_of(request), found, designer=designer)
    setup = {
        "columns": columns,
        "growable": designer and not found.is_single,
        "rowsUrl": reverse("grid_rows", args=[kind]),
        "numbersUrl": reverse("grid_numbers", args=[kind]),
        "saveUrl": reverse("grid_save", args=[kind]),
        "editUrl": reverse("record_edit", args=[kind, "-ID-"]),
        "matchUrls": {key: reverse("grid_matches", args=[key]) for key in KINDS},
        "kind": kind,
    }
    sections = dict.fromkeys(column["section"] for column in columns)
    return render(request, "workshop/grid/grid.html", {"kind": found, "setup": setup, "sections": sections})


@team_only
@never_cache
def grid_rows(request: HttpRequest, kind: str) -> HttpResponse:
    return _json(every_row(draft_of(request), kind_or_404(kind)))


@team_only
def grid_matches(request: HttpRequest, kind: str) -> HttpResponse:
    """The ids that a search finds. The browser cannot fold the two Chinese scripts together."""
    limit = 50 if "few" in request.GET else None
    return _json(draft_of(request).ids(kind_or_404(kind), request.GET.get("q", ""), limit))


@team_only
@require_POST
def grid_numbers(request: HttpRequest, kind: str) -> HttpResponse:
    try:
        typed = Typed.model_validate_json(request.body)
    except ValidationError:
        return HttpResponseBadRequest()
    return _json(read_typed(kind_or_404(kind), typed))


@team_only
@require_POST
def grid_save(request: HttpRequest, kind: str) -> HttpResponse:
    found = kind_or_404(kind)
    try:
        edits = Edits.model_validate_json(request.body)
    except ValidationError:
        return HttpResponseBadRequest(_("The grid saves up to %(count)d rows of text at once.") % {"count": MOST_ROWS})
    answer = apply_edits(draft_of(request), user_of(request), found, edits)
    return _json(answer, 200 if answer["saved"] or edits.check_only else 422)
