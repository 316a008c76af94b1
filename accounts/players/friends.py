from enum import StrEnum

from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import FriendRequest, Friendship, PlayerStats, User
from accounts.players.locking import players_locked
from accounts.players.notices import notify
from accounts.players.phrases import Phrase, phrase
from accounts.players.progress import fresh_stats
from accounts.players.refusals import NotAllowed
from accounts.players.signals import friendship_formed

MAX_FRIENDS = 200
MAX_REQUESTS_SENT = 50


class Relation(StrEnum):
    SELF = "self"
    FRIEND = "friend"
    SENT = "sent"
    RECEIVED = "received"
    NONE = "none"


def relations(user: User, others: list[User]) -> dict[User, Relation]:
    """What each of the others is to the user."""
    found = {user.pk: Relation.SELF}
    for relation, ids in (
        (Relation.FRIEND, user.friendships.filter(friend__in=others).values_list("friend", flat=True)),
        (Relation.SENT, user.requests_sent.filter(recipient__in=others).values_list("recipient", flat=True)),
        (Relation.RECEIVED, user.requests_received.filter(sender__in=others).values_list("sender", flat=True)),
    ):
        found |= dict.fromkeys(ids, relation)
    return {other: found.get(other.pk, Relation.NONE) for other in others}


def relation_to(viewer: User | None, other: User) -> Relation:
    return relations(viewer, [other])[other] if viewer else Relation.NONE


def friends_of(user: User) -> QuerySet[User]:
    friends = User.objects.visible().filter(pk__in=user.friendships.values("friend"))
    return friends.select_related("stats", "settings", "position")


def befriend(user: User, other: User) -> Relation:
    """Sends a request, or accepts the one that the other sent."""
    with players_locked(user.pk, other.pk):
        match relation := relation_to(user, other):
            case Relation.SELF:
                raise NotAllowed(_("You cannot be your own friend."))
            case Relation.NONE:
                _ask(user, other)
                return Relation.SENT
            case Relation.RECEIVED:
                _accept(user, other)
                return Relation.FRIEND
    return relation


def _ask(user: User, other: User) -> None:
    if user.requests_sent.filter(recipient__banned_at=None).count() >= MAX_REQUESTS_SENT:
        raise NotAllowed(_("You have %(limit)s requests waiting. Withdraw one first.") % {"limit": MAX_REQUESTS_SENT})
    FriendRequest.objects.create(sender=user, recipient=other)
    _tell(other, user, phrase(gettext_lazy("%(name)s wants to be your friend."), name=user.shown_name))


def _accept(user: User, other: User) -> None:
    for each in (user, other):
        if fresh_stats(each).friends_count >= MAX_FRIENDS:
            message = _("%(name)s has reached the limit of %(limit)s friends.")
            raise NotAllowed(message % {"name": each.shown_name, "limit": MAX_FRIENDS})
    FriendRequest.objects.filter(sender=other, recipient=user).delete()
    Friendship.objects.bulk_create([Friendship(user=user, friend=other), Friendship(user=other, friend=user)])
    _count_friends(user, other, 1)
    _tell(other, user, phrase(gettext_lazy("%(name)s is now your friend."), name=user.shown_name))
    for each in (user, other):
        fresh_stats(each)
        friendship_formed.send(User, user=each)


def part(user: User, other: User) -> None:
    """Ends a friendship, or withdraws or declines a request."""
    with players_locked(user.pk, other.pk):
        FriendRequest.objects.filter(Q(sender=user, recipient=other) | Q(sender=other, recipient=user)).delete()
        if Friendship.objects.filter(Q(user=user, friend=other) | Q(user=other, friend=user)).delete()[0]:
            _count_friends(user, other, -1)


def _count_friends(user: User, other: User, change: int) -> None:
    PlayerStats.objects.filter(user__in=[user, other]).update(friends_count=F("friends_count") + change)


def count_as_friend(user: User, change: int) -> None:
    """In the count of each of their friends, as they leave or come back."""
    friends = PlayerStats.objects.filter(user__in=user.friendships.values("friend"))
    friends.update(friends_count=F("friends_count") + change)


def _tell(reader: User, about: User, text: Phrase) -> None:
    """Replaces the last such notice, so that asking again and again cannot flood the reader."""
    reader.notices.filter(about=about, url=reverse("friends")).delete()
    notify(reader, text, reverse("friends"), "people", about)
