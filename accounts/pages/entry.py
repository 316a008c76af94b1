"""The ways in: signing in, signing up, an invitation, and the first admin's link."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.access.guards import viewer_of
from accounts.access.rate_limits import Busy, RateLimit
from accounts.access.returning import next_url
from accounts.models import Invitation, PlayerSettings, Role, SitePolicy, User
from accounts.models.tokens import token_digest
from accounts.models.user import username_key
from accounts.pages.forms import SignInForm, SignUpForm, refuse_taken
from accounts.players.first_admin import first_admin_secret
from accounts.players.locking import NAMES, players_locked
from accounts.players.membership import change_role, open_invitations, outranks
from accounts.players.moderation.log import log_act
from accounts.players.names import check_name
from accounts.players.phrases import phrase
from accounts.players.refusals import NotAllowed

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"
# A whole studio or classroom may share one address.
SIGN_UPS = RateLimit(
    "sign-ups",
    "1/minute",
    burst=100,
    refusal=gettext_lazy("Too many accounts were made from your network. Try again in a minute."),
)


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Failed attempts count against the account, however its name was spelt."""
    return username_key((credentials or request.POST).get("username") or "")


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs, policy=SitePolicy.current())


def set_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language")
    if (user := viewer_of(request)) and language in dict(settings.LANGUAGES):
        PlayerSettings.objects.filter(user=user).update(language=language)
    return i18n.set_language(request)


def dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=404)


@sensitive_post_parameters()
@never_cache
def _register(request: HttpRequest, role: str, admitted: Callable[[], object], **context: Any) -> HttpResponse:
    """`admitted` is asked last, under the lock, so that two people cannot both use a link that is good once."""
    form = SignUpForm(request.POST or None)
    status = 200
    if form.is_valid():
        try:
            if role == Role.PLAYER:
                SIGN_UPS.spend(request.META.get("REMOTE_ADDR", ""))
            user = form.save(commit=False)
            user.role = role
            with players_locked(NAMES, user.pk):
                refuse_taken(user.username)
                check_name(user, user.username)
                if not admitted():
                    return dead_link(request)
                user.save()
                if invitation := context.get("invitation"):
                    _log_joining(invitation, user)
                PlayerSettings.objects.filter(user=user).update(language=get_language())
        except ValidationError as error:
            form.add_error("username", error)
        except NotAllowed as refusal:
            form.add_error("username", str(refusal))
        except Busy as refusal:
            form.add_error(None, str(refusal))
            status = 429
        else:
            login(request, user, PASSWORD_BACKEND)
            return redirect(next_url(request, "home"))
    return render(request, "accounts/sign_up.html", {"form": form, **context}, status=status)


def _log_joining(invitation: Invitation, user: User) -> None:
    text = phrase(gettext_lazy("Admitted by invitation: %(role)s"), role=invitation.get_role_display())
    log_act(invitation.created_by, text, user)


def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(next_url(request, "home"))
    if not SitePolicy.current().sign_up_open:
        return render(request, "accounts/sign_up_closed.html", status=403)
    return _register(request, Role.PLAYER, lambda: True)


def first_admin(request: HttpRequest, secret: str) -> HttpResponse:
    expected = first_admin_secret()
    if expected is None or not constant_time_compare(secret, expected):
        return dead_link(request)
    return _register(request, Role.ADMIN, first_admin_secret, is_first_admin=True)


def accept_invitation(request: HttpRequest, secret: str) -> HttpResponse:
    matching = open_invitations().filter(digest=token_digest(secret))
    invitation = matching.select_related("created_by").first()
    if invitation is None:
        return dead_link(request)

    def use_up() -> int:
        return matching.delete()[0]

    user = viewer_of(request)
    if user is None:
        return _register(request, invitation.role, use_up, invitation=invitation)
    gains = outranks(invitation.role, user.role)
    if request.method != "POST" or not gains:
        return render(request, "accounts/invitation.html", {"invitation": invitation, "gains": gains})
    with players_locked():
        if not use_up():
            return dead_link(request)
        change_role(user, invitation.role)
        _log_joining(invitation, user)
    messages.success(request, _("Welcome to the team."))
    return redirect("home")
