"""One's own account: profile, settings, security, tokens and data."""

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.access.guards import signed_in, user_of
from accounts.models import ApiToken
from accounts.pages.forms import (
    ConfirmedForm,
    EmailForm,
    PasswordChangeForm,
    ProfileForm,
    SettingsForm,
    TokenForm,
    changed_profile,
)
from accounts.pages.passwords import password_changed
from accounts.players.export import everything_about
from accounts.players.membership import delete_account
from accounts.players.moderation.theft import change_email
from accounts.players.refusals import NotAllowed

MAX_TOKENS = 50


def _saved(request: HttpRequest) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect(request.path)


@signed_in
def account(request: HttpRequest) -> HttpResponse:
    form = changed_profile(user_of(request), request.POST) if request.POST else ProfileForm(instance=user_of(request))
    if form.is_valid():
        return _saved(request)
    return render(request, "accounts/own/profile.html", {"form": form})


@signed_in
def player_settings(request: HttpRequest) -> HttpResponse:
    form = SettingsForm(request.POST or None, instance=user_of(request).settings)
    if form.is_valid():
        translation.activate(form.save().language)
        return _saved(request)
    return render(request, "accounts/own/settings.html", {"form": form})


@signed_in
@sensitive_post_parameters()
def security(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    password_form = PasswordChangeForm(request, request.POST if "old_password" in request.POST else None)
    email_form = EmailForm(request, request.POST if "email" in request.POST else None, initial={"email": user.email})
    if password_form.is_valid():
        update_session_auth_hash(request, password_form.save())
        password_changed(request, user, keep_tokens=password_form.cleaned_data.get("keep_tokens", False))
        return redirect("security")
    if email_form.is_valid():
        change_email(user, email_form.cleaned_data["email"])
        return _saved(request)
    return render(request, "accounts/own/security.html", {"password_form": password_form, "email_form": email_form})


@signed_in
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, secret = user_of(request), None
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and user.tokens.count() >= MAX_TOKENS:
        form.add_error(None, _("You have %(limit)s tokens. Revoke one first.") % {"limit": MAX_TOKENS})
    if form.is_valid():
        secret, form = ApiToken.issue(user, form.cleaned_data["label"]), TokenForm()
    context = {"form": form, "secret": secret, "tokens": user.tokens.order_by("-id")}
    return render(request, "accounts/own/tokens.html", context)


@signed_in
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    if user_of(request).tokens.filter(id=token_id).delete()[0]:
        messages.success(request, _("The token is revoked."))
    return redirect("tokens")


@signed_in
@sensitive_post_parameters()
def own_data(request: HttpRequest) -> HttpResponse:
    form = ConfirmedForm(request, request.POST or None)
    if form.is_valid():
        try:
            delete_account(user_of(request))
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
        else:
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("sign_in")
    return render(request, "accounts/own/data.html", {"form": form})


@signed_in
@never_cache
def download_own_data(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    response = JsonResponse(everything_about(user), json_dumps_params={"ensure_ascii": False, "indent": 2})
    response["Content-Disposition"] = str(content_disposition_header(True, f"spinforge-{user.username}.json"))
    return response
