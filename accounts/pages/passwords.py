import logging
from typing import Any

from axes.utils import reset as lift_lockout
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse, reverse_lazy
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access.rate_limits import Busy, RateLimit
from accounts.models import User
from accounts.pages.entry import PASSWORD_BACKEND, dead_link
from accounts.pages.forms import NewPasswordForm, ResetRequestForm
from accounts.pages.reset_mail import mail_reset_links
from accounts.players.moderation.bans import ban_message

# Each request signs in to the mail server, whoever the address belongs to.
RESET_REQUESTS = RateLimit(
    "reset-requests",
    "1/minute",
    burst=20,
    refusal=gettext_lazy("Too many links were asked for from your network. Try again in a minute."),
)

logger = logging.getLogger(__name__)


def link_to(request: HttpRequest, path: str) -> str:
    """An address to hand to someone else, even when the admin is browsing on the server itself."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def reset_path(user: User) -> str:
    who = urlsafe_base64_encode(force_bytes(user.pk))
    return reverse("password_reset_confirm", args=[who, default_token_generator.make_token(user)])


def forgot_password(request: HttpRequest) -> HttpResponse:
    """Answers alike whether or not the address is known."""
    form = ResetRequestForm(request.POST or None)
    sent, status = False, 200
    if settings.MAIL_IS_SET_UP and form.is_valid():
        try:
            RESET_REQUESTS.spend(request.META.get("REMOTE_ADDR", ""))
            mail_reset_links(form.cleaned_data["email"], lambda user: link_to(request, reset_path(user)))
            sent = True
        except Busy as refusal:
            form.add_error(None, str(refusal))
            status = 429
        except OSError as error:
            logger.error("A password reset mail could not be sent: %r", error)
            form.add_error(None, _("The mail could not be sent. Try again, or ask an admin for a link."))
            status = 503
    context = {"form": form, "sent": sent, "by_mail": settings.MAIL_IS_SET_UP}
    return render(request, "accounts/forgot_password.html", context, status=status)


def password_changed(request: HttpRequest, user: User, *, keep_tokens: bool = False) -> None:
    messages.success(request, _("Your password is changed."))
    # A new password is how a stolen account is won back, and the thief may have made a token.
    if not keep_tokens and user.tokens.all().delete()[0]:
        messages.warning(request, _("Your API tokens are revoked. Make new ones under your account."))


class ResetPassword(PasswordResetConfirmView):
    template_name = "accounts/reset_password.html"
    form_class = NewPasswordForm
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND
    success_url = reverse_lazy("home")

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        return super().render_to_response(context, **kwargs) if self.validlink else dead_link(self.request)

    def form_valid(self, form: NewPasswordForm) -> HttpResponse:
        lift_lockout(username=form.user.username_key)
        password_changed(self.request, form.user)
        if form.user.banned_at:
            self.post_reset_login, self.success_url = False, reverse_lazy("sign_in")
            messages.error(self.request, ban_message(form.user))
        return super().form_valid(form)
