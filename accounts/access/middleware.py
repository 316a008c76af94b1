from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils import translation

from accounts.access.guards import viewer_of
from accounts.players.presence import mark_seen

Handler = Callable[[HttpRequest], HttpResponseBase]


def signed_in_player(get_response: Handler) -> Handler:
    """Notes that the player is here, and answers in the language of their settings."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        # A page's many pictures need no session, and reading one would keep shared caches from storing them.
        if not request.headers.get("Accept", "").startswith("image/") and (user := viewer_of(request)):
            mark_seen(user)
            if user.settings.language:
                translation.activate(user.settings.language)
                request.LANGUAGE_CODE = user.settings.language
        return get_response(request)

    return respond
