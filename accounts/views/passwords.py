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

from accounts.forms import NewPasswordForm, ResetRequestForm
from accounts.models import User
from accounts.views.entry import PASSWORD_BACKEND, dead_link


def link_to(request: HttpRequest, path: str) -> str:
    """An address to hand to someone else, even when the admin is browsing on the server itself."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def reset_path(user: User) -> str:
    who = urlsafe_base64_encode(force_bytes(user.pk))
    return reverse("password_reset_confirm", args=[who, default_token_generator.make_token(user)])


def forgot_password(request: HttpRequest) -> HttpResponse:
    """Answers alike whether or not the address is known."""
    form = ResetRequestForm(request.POST or None)
    sent = settings.MAIL_IS_SET_UP and form.is_valid()
    if sent:
        form.save(
            request=request,
            subject_template_name="accounts/reset_mail_subject.txt",
            email_template_name="accounts/reset_mail.txt",
            extra_email_context={"site_url": link_to(request, "/").rstrip("/")},
        )
    context = {"form": form, "sent": sent, "by_mail": settings.MAIL_IS_SET_UP}
    return render(request, "accounts/forgot_password.html", context)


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
        # A reset is how a stolen account is won back, and the thief may have made a token.
        if form.user.tokens.all().delete()[0]:
            messages.warning(self.request, _("Your API tokens are revoked. Make new ones under your account."))
        messages.success(self.request, _("Your password is changed."))
        return super().form_valid(form)
