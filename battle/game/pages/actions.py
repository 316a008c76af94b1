"""What the buttons of players' pages share: post, say what happened, and show a page again."""

from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access.guards import P, View, signed_in
from accounts.access.rate_limits import Busy
from accounts.access.returning import previous_url
from accounts.models.resources import RESOURCE_NAMES
from accounts.players.phrases import worded
from accounts.players.refusals import NotAllowed
from battle.game.rewards.earnings import Gains


def back(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(previous_url(request, "play"))


def action(view: View[P]) -> View[P]:
    """A signed-in player's POST. A refusal goes back to the page with its reason."""

    @wraps(view)
    def acted(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except (NotAllowed, Busy) as refusal:
            messages.error(request, str(refusal))
            return back(request)

    return signed_in(require_POST(acted))


def announce(request: HttpRequest, gains: Gains, headline: str = "") -> None:
    """As one message, so that a phone's screen is not buried."""
    lines = [headline] if headline else []
    lines += map(worded, gains["goals"])
    if gains["level"]:
        lines.append(_("You reached level %(level)s!") % gains)
    amounts = [f"+{amount} {RESOURCE_NAMES[resource]}" for resource, amount in gains["resources"].items()]
    lines += [f"+{gains['xp']} XP", *amounts] if gains["xp"] else amounts
    if lines:
        messages.success(request, " · ".join(lines))
