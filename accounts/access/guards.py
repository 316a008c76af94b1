"""Who may open a page or call an API operation."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from ninja.security import HttpBearer, SessionAuth

from accounts.access.returning import previous_url
from accounts.access.scripted import from_script
from accounts.models import ApiToken, Role, User
from accounts.models.prepared import Prepared, Slot
from accounts.models.tokens import token_digest
from accounts.models.user import TEAM_ROLES
from accounts.players.presence import mark_seen

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponseBase]


def user_of(request: HttpRequest) -> User:
    """For views behind one of the guards below."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def viewer_of(request: HttpRequest) -> User | None:
    """For views that visitors may open too."""
    return request.user if isinstance(request.user, User) else None


def on_team(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_team


class Guard:
    """Decorates a view; `.api` is the same rule as a ninja `auth`."""

    def __init__(self, *roles: Role) -> None:
        self.roles = roles
        # Bearer comes first: cookie auth refuses a request without a CSRF token before the next is tried.
        self.api = [TokenAuth(self), CookieAuth(self)]

    def admit(self, user: User) -> User:
        if user.role not in self.roles:
            raise PermissionDenied(_("Your role does not allow this."))
        return user

    def __call__(self, view: View[P]) -> View[P]:
        @wraps(view)
        def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
            if isinstance(request.user, User):
                self.admit(request.user)
                return view(request, *args, **kwargs)
            # A script gets a status instead of a redirect, so that its page can keep what was typed.
            if from_script(request):
                return HttpResponse(status=401)
            if request.method != "POST":
                return redirect_to_login(request.get_full_path())
            # An action's address may be no page, so signing in leads to the page that has its button.
            messages.warning(request, _("You were signed out, so that was not done. Sign in and try again."))
            return redirect_to_login(previous_url(request, "home"))

        return guarded


@Prepared
def _token(digest: Slot) -> QuerySet[ApiToken]:
    return ApiToken.objects.select_related("user").filter(digest=digest)


class TokenAuth(HttpBearer):
    def __init__(self, guard: Guard) -> None:
        self.guard = guard
        super().__init__()

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        found = _token.first(token_digest(token))
        if found is None or found.user.banned_at or found.user.locked_at:
            return None
        request.user = found.user
        mark_seen(found.user)
        return self.guard.admit(found.user)


class CookieAuth(SessionAuth):
    def __init__(self, guard: Guard) -> None:
        self.guard = guard
        super().__init__()

    def __call__(self, request: HttpRequest) -> Any:
        # Without a session there is nothing to forge, so the CSRF check would only hide the 401.
        if "Authorization" in request.headers or not request.user.is_authenticated:
            return None
        return self.guard.admit(super().__call__(request))  # type: ignore[arg-type]


def visitor(request: HttpRequest) -> bool:
    """Admits a request without credentials; a wrong token is still refused."""
    return "Authorization" not in request.headers


signed_in = Guard(*Role)
team_only = Guard(*TEAM_ROLES)
designers_only = Guard(Role.ADMIN, Role.DESIGNER)
admins_only = Guard(Role.ADMIN)
ANYONE_API = [*signed_in.api, visitor]
