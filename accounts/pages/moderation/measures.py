"""What an admin can do about one player. Each measure has a page that says what it does and asks for a reason."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.access.guards import admins_only, user_of
from accounts.models import User
from accounts.pages.forms import ShortTextField
from accounts.players.moderation.bans import ban, unban
from accounts.players.moderation.takedowns import pardon, take_down_avatar, take_down_name
from accounts.players.moderation.theft import lock
from accounts.players.refusals import NotAllowed


@dataclass(frozen=True)
class AdminMeasure:
    title: StrOrPromise
    effect: StrOrPromise
    take: Callable[[User, User, str], None]
    """Called with the admin, the player and the reason."""
    is_told: bool = True
    """Whether the player reads the reason, which then cannot be left out."""


MEASURES = {
    "ban": AdminMeasure(
        _("Ban"),
        _("Signs them out everywhere and hides them and their builds from other players, until the ban is lifted."),
        ban,
    ),
    "unban": AdminMeasure(
        _("Lift the ban"), _("They can sign in again, and their ranks, builds and friends come back."), unban, False
    ),
    "lock": AdminMeasure(
        _("Lock the account"),
        _(
            "For a stolen account. Its sessions, tokens, password and e-mail address stop working. "
            "You then give its owner a reset link."
        ),
        lock,
        False,
    ),
    "name": AdminMeasure(
        _("Take down the display name"),
        _("They go by their user name for at least a week. If that looks the same, it is taken down too."),
        take_down_name,
    ),
    "username": AdminMeasure(
        _("Take down both names"),
        _("They get a neutral user name, and go by it for at least a week. The old one still signs them in."),
        partial(take_down_name, username_too=True),
    ),
    "avatar": AdminMeasure(
        _("Take down the picture"), _("It is erased, and they cannot upload another for a week."), take_down_avatar
    ),
    "pardon": AdminMeasure(
        _("Allow what was taken down"), _("They can put it back, or show something else, at once."), pardon, False
    ),
}


class MeasureForm(forms.Form):
    reason = ShortTextField(label=_("Reason"))
    seen = forms.CharField(widget=forms.HiddenInput, required=False)


@admins_only
def take_measure(request: HttpRequest, identity: UUID, key: str) -> HttpResponse:
    if key not in MEASURES:
        raise Http404
    return measure_page(request, get_object_or_404(User, pk=identity), MEASURES[key])


def measure_page(request: HttpRequest, person: User, measure: AdminMeasure, words: str = "") -> HttpResponse:
    """Asks again if a colleague has dealt with this player since the page was drawn."""
    latest = person.admin_acts.select_related("admin").order_by("-id").first()
    seen = str(latest.pk if latest else "")
    typed = {"reason": request.POST.get("reason", ""), "seen": seen} if request.method == "POST" else None
    form = MeasureForm(typed, initial={"seen": seen})
    form.fields["reason"].required = measure.is_told
    form.fields["reason"].help_text = _("The player reads this.") if measure.is_told else _("Optional. For the log.")
    if form.is_valid():
        try:
            if request.POST.get("seen", "") != seen:
                raise NotAllowed(
                    _("An admin has dealt with this player meanwhile. Send it again if it is still needed.")
                )
            measure.take(user_of(request), person, form.cleaned_data["reason"])
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Done, and noted in the log."))
            return redirect("person", person.pk)
    context = {"person": person, "measure": measure, "form": form, "words": words, "acts": [latest] if latest else []}
    return render(request, "accounts/moderation/measure.html", context)
