"""Error answers: a page for people, JSON for the API, and one plain sentence for a page's script."""

import errno
import sys

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.access.scripted import from_script, plain_answer

INSUFFICIENT_STORAGE = 507


def _answer(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": f"{heading} {advice}"}, status=status)
    if from_script(request):
        return plain_answer(f"{heading} {advice}", status)
    context = {"status": status, "heading": heading, "advice": advice, "LANGUAGE_CODE": get_language()}
    # The usual top bar needs the session and the database, which may be what failed.
    whole = status in (403, 404) and hasattr(request, "user")
    context["frame"] = "site/base.html" if whole else "site/errors/bare.html"
    return HttpResponse(render_to_string("site/errors/error.html", context, request if whole else None), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return _answer(request, 400, _("This site does not answer to that address."), _("Set SPINFORGE_URL to it."))
    return _answer(request, 400, _("The request is malformed or too large."), _("Nothing was changed."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, 403, str(exception) or _("Your role does not allow this."), _("An admin can change roles."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _answer(request, 403, _("This form has expired."), _("Open the site in a new tab, then try again here."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, 404, _("There is nothing at this address."), _("It may have been renamed or deleted."))


def server_error(request: HttpRequest) -> HttpResponse:
    if is_disk_full(sys.exception()):
        return _answer(
            request,
            INSUFFICIENT_STORAGE,
            _("The server's disk is full."),
            _("Nothing was saved. Free some space, then try again."),
        )
    return _answer(request, 500, _("Something went wrong on the server."), _("The cause is in the server's log."))


def is_disk_full(error: BaseException | None) -> bool:
    if error is None:
        return False
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(error, "sqlstate", None) == "53100"
        or is_disk_full(error.__cause__ or error.__context__)
    )
