from functools import cache
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation
from ninja.parser import Parser

from accounts.access.guards import on_team, team_only
from accounts.players.refusals import NotAllowed
from workshop.api.docs import Docs
from workshop.api.openapi import Document
from workshop.art.storage import LostUpload
from workshop.specs import Invalid
from workshop.store.branches.names import NoSuchBranch
from workshop.store.writing import Refused

# Each module with the start of its operations' ids. Generated clients use those, so they stay put when code moves.
ROUTERS = {
    "workshop.api.reference": "workshop_api_reference",
    "workshop.api.content": "workshop_api_content",
    "workshop.api.sprites": "workshop_sprites_api",
    "workshop.api.sounds": "workshop_sounds_api",
    "workshop.api.files": "workshop_files_api",
    "workshop.api.sync": "workshop_sync_api",
    "workshop.api.releases": "workshop_releases_api",
    "workshop.api.branches": "workshop_branches_api",
    "battle.previews.api": "battle_previews_api",
    "battle.lab.api": "battle_lab_api",
    "battle.game.api.play": "battle_play_api",
    "battle.game.api.builds": "battle_builds_api",
    "battle.game.api.field": "battle_field_api",
    "battle.game.api.matches": "battle_ladder_api",
    "battle.game.api.seasons": "battle_seasons_api",
    "battle.game.api.usage": "battle_usage_api",
    "accounts.api.operations": "accounts_api",
    "accounts.api.moderation": "accounts_moderation_api",
    "battle.game.api.moderation": "battle_moderation_api",
}
LONGEST_OUTSIDE_BODY = 64 * 1024
DESCRIPTION = """Send `Authorization: Bearer TOKEN`; on this page, being signed in is enough.

A refusal holds a readable `detail`, and `problems` where it can name the fields."""


class BoundedParser(Parser):
    """Parsed JSON takes many times its length in memory, and only the team has anything long to send."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        if len(request.body) > LONGEST_OUTSIDE_BODY and not on_team(request):
            raise Invalid(_("A request may hold at most %(size)d KiB.") % {"size": LONGEST_OUTSIDE_BODY // 1024})
        return super().parse_body(request)


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return f"{ROUTERS[operation.view_func.__module__]}_{operation.view_func.__name__}"

    def get_openapi_schema(
        self, *, path_prefix: str | None = None, path_params: dict[str, Any] | None = None
    ) -> Document:
        return _document(self, path_prefix or self.get_root_path(path_params or {}))


@cache
def _document(api: Api, path_prefix: str) -> Document:
    with translation.override("en"):
        return Document(api, path_prefix)


# An operation is for the team unless it says otherwise.
api = Api(
    title="Spinforge",
    version="1",
    description=DESCRIPTION,
    urls_namespace="api",
    auth=team_only.api,
    docs=Docs(),
    parser=BoundedParser(),
)
for module in ROUTERS:
    api.add_router("", f"{module}.router")


@api.exception_handler(Invalid)
def invalid(request: HttpRequest, error: Invalid) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=422)


@api.exception_handler(LostUpload)
@api.exception_handler(NoSuchBranch)
def gone(request: HttpRequest, error: Invalid) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=404)


@api.exception_handler(HttpError)
def failed(request: HttpRequest, error: HttpError) -> HttpResponse:
    """Ninja says only that a body cannot be parsed; the cause says why."""
    detail = f"{error}: {error.__cause__}" if error.__cause__ else str(error)
    return api.create_response(request, {"detail": detail}, status=error.status_code)


def _field_at(part: str, *steps: object) -> str:
    """A body's first step is only the view's name for it."""
    return ".".join(map(str, steps[1:] or ([part] if part == "body" else steps)))


@api.exception_handler(ValidationError)
def mistyped(request: HttpRequest, error: ValidationError) -> HttpResponse:
    """In the shape of every other refusal."""
    problems = [{"field": _field_at(*each["loc"]), "message": each["msg"]} for each in error.errors[:100]]
    detail = "\n".join(f"{problem['field']}: {problem['message']}" for problem in problems[:20])
    return api.create_response(request, {"detail": detail, "problems": problems}, status=422)


@api.exception_handler(PermissionDenied)
def forbidden(request: HttpRequest, error: PermissionDenied) -> HttpResponse:
    return api.create_response(request, {"detail": str(error) or "Forbidden"}, status=403)


@api.exception_handler(NotAllowed)
def not_allowed(request: HttpRequest, error: NotAllowed) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=409)


@api.exception_handler(Refused)
def refused(request: HttpRequest, error: Refused) -> HttpResponse:
    problems = [
        {"kind": problem.kind, "id": problem.id, "field": problem.field, "message": problem.message}
        for problem in error.problems[:100]
    ]
    return api.create_response(request, {"detail": str(error), "problems": problems}, status=error.status)
