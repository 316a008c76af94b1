from django.conf import settings
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from accounts.access.guards import on_team
from battle.game.pages.welcome.views import welcome


def home(request: HttpRequest) -> HttpResponse:
    if on_team(request):
        return redirect("activity")
    return redirect("play") if request.user.is_authenticated else welcome(request)


def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")


@cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
def script_translations(request: HttpRequest, edition: str, language: str) -> HttpResponse:
    """The edition is only there to give each set of translations its own address."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JavaScriptCatalog.as_view(packages=["workshop"])(request)  # type: ignore[return-value]
