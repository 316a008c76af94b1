"""The form with which a player reports another."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.access.guards import signed_in, user_of
from accounts.access.rate_limits import Busy, RateLimit
from accounts.models import Aspect, User
from accounts.pages.forms import ShortTextField
from accounts.players.lookup import player_or_404
from accounts.players.moderation.complaints import complain
from accounts.players.refusals import NotAllowed

COMPLAINTS = RateLimit("complaints", "10/hour", refusal=_("You have sent many reports. Try again in an hour."))


class ComplaintForm(forms.Form):
    note = ShortTextField(label=_("Tell us more"), required=False)

    def __init__(self, request: HttpRequest, aspects: list[Aspect]) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        choices = [(aspect.value, aspect.label) for aspect in aspects]
        aspect = forms.ChoiceField(label=_("What is wrong?"), choices=choices, initial=aspects[0].value)
        if len(aspects) == 1:
            aspect.widget = forms.HiddenInput()
        self.fields = {"aspect": aspect, **self.fields}


@signed_in
def report_player(request: HttpRequest, username: str) -> HttpResponse:
    player = player_or_404(username)
    return report_page(request, player, [Aspect.NAME, Aspect.AVATAR, Aspect.CONDUCT], player.get_absolute_url())


def report_page(
    request: HttpRequest, player: User, aspects: list[Aspect], back: str, seen: str = "", build_number: int = 0
) -> HttpResponse:
    form, status = ComplaintForm(request, aspects), 200
    if form.is_valid():
        try:
            COMPLAINTS.spend(str(request.user.pk))
            complain(user_of(request), player, **form.cleaned_data, seen=seen, build_number=build_number)
        except (Busy, NotAllowed) as refusal:
            form.add_error(None, str(refusal))
            status = 429 if isinstance(refusal, Busy) else 200
        else:
            messages.success(request, _("Thank you. An admin will look at it."))
            return redirect(back)
    context = {"form": form, "player": player, "seen": seen, "back": back}
    return render(request, "accounts/report.html", context, status=status)
