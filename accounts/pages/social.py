"""Profiles, friends, who is online, and notices."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access.guards import signed_in, user_of, viewer_of
from accounts.access.returning import next_url
from accounts.access.scripted import from_htmx
from accounts.models import User
from accounts.players.boards.ranks import rank_of
from accounts.players.friends import Relation, befriend, friends_of, part, relation_to, relations
from accounts.players.lookup import player_or_404
from accounts.players.notices import notices_of
from accounts.players.presence import Presence, online_players, presence_of
from accounts.players.refusals import NotAllowed
from accounts.players.search import LONGEST_SEARCH, named_like

LISTED = 30


@dataclass(frozen=True)
class PlayerCard:
    player: User
    relation: Relation
    presence: Presence


def _card(viewer: User | None, player: User, relation: Relation) -> PlayerCard:
    return PlayerCard(player, relation, presence_of(player, viewer, relation == Relation.FRIEND))


def _cards(viewer: User | None, players: list[User]) -> list[PlayerCard]:
    related = relations(viewer, players) if viewer else {}
    return [_card(viewer, player, related.get(player, Relation.NONE)) for player in players]


def profile(request: HttpRequest, username: str) -> HttpResponse:
    viewer, player = viewer_of(request), player_or_404(username)
    context = {
        "card": _card(viewer, player, relation_to(viewer, player)),
        "player": player,
        "stats": player.stats,
        "ranks": {standing.board: rank_of(standing) for standing in player.standings.all()},
    }
    return render(request, "accounts/profile.html", context)


@signed_in
def friends(request: HttpRequest) -> HttpResponse:
    user, search = user_of(request), request.GET.get("q", "").strip()[:LONGEST_SEARCH]
    found = {"search": search, "found": _cards(user, named_like(User.objects.visible(), search))}
    if from_htmx(request):
        return render(request, "accounts/friends.html#found", found)
    players = User.objects.visible().select_related("stats", "settings").order_by("username_key")
    received = players.filter(pk__in=user.requests_received.values("sender"))[:LISTED]
    sent = players.filter(pk__in=user.requests_sent.values("recipient"))
    cards = [_card(user, friend, Relation.FRIEND) for friend in friends_of(user)]
    context = {
        "friends": sorted(cards, key=lambda card: (not card.presence.is_online, card.player.display_name.casefold())),
        "received": [_card(user, player, Relation.RECEIVED) for player in received],
        "sent": [_card(user, player, Relation.SENT) for player in sent],
    }
    return render(request, "accounts/friends.html", found | context)


@signed_in
@require_POST
def friendship(request: HttpRequest, username: str) -> HttpResponse:
    user, other = user_of(request), player_or_404(username)
    try:
        if "part" in request.POST:
            part(user, other)
        elif befriend(user, other) == Relation.FRIEND:
            messages.success(request, _("%(name)s is now your friend.") % {"name": other.shown_name})
        else:
            messages.success(request, _("Request sent."))
    except NotAllowed as refusal:
        messages.error(request, str(refusal))
    return redirect(next_url(request, "friends"))


def online(request: HttpRequest) -> HttpResponse:
    players = online_players()
    cards = _cards(viewer_of(request), list(players.select_related("position")[:LISTED]))
    return render(request, "accounts/online.html", {"cards": cards, "count": players.count()})


@signed_in
def notices(request: HttpRequest) -> HttpResponse:
    own = notices_of(user_of(request))
    shown = list(own.select_related("about").order_by("-id"))
    if unread := [notice.id for notice in shown if not notice.read]:
        own.filter(id__in=unread).update(read=True)
    return render(request, "accounts/notices.html", {"notices": shown})
