from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI

from accounts.access import team_only
from workshop.specs import Invalid
from workshop.writing import Refused

ROUTERS = (
    "workshop.api.content",
    "workshop.sprites.api",
    "workshop.files.api",
    "workshop.releases.api",
    "battle.previews.api",
    "battle.lab.api",
    "battle.play.api",
    "accounts.api",
)

# An operation is for the team unless it says otherwise.
api = NinjaAPI(title="Spinforge", version="1", urls_namespace="api", auth=team_only.api)
for module in ROUTERS:
    api.add_router("", f"{module}.router")


@api.exception_handler(Invalid)
def invalid(request: HttpRequest, error: Invalid) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=422)


@api.exception_handler(PermissionDenied)
def forbidden(request: HttpRequest, error: PermissionDenied) -> HttpResponse:
    return api.create_response(request, {"detail": str(error) or "Forbidden"}, status=403)


@api.exception_handler(Refused)
def refused(request: HttpRequest, error: Refused) -> HttpResponse:
    problems = [
        {"kind": problem.kind, "id": problem.id, "field": problem.field, "message": problem.message}
        for problem in error.problems[:100]
    ]
    return api.create_response(request, {"detail": str(error), "problems": problems}, status=error.status)
