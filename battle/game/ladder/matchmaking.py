"""Whom a player meets next."""

import secrets
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Case, IntegerField, QuerySet, When
from django.db.models.functions import Abs
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.models.prepared import Prepared, Slot
from accounts.players.refusals import NotAllowed
from battle.game.builds.house import house_builds
from battle.game.builds.ratings import Skill
from battle.game.builds.stored import can_fight
from battle.game.shop.items import owned_by
from battle.models import MatchSide, PlayerBuild
from workshop.content.loadouts import StoredLoadout
from workshop.store.releases.current import ReleasedContent

PAIR_LIMIT = 3
POOL = 5
"""The opponent is one of this many."""
NEAR = 300
"""Players this close in rating come before any house build."""
LOOKED_AT = 20


class Opponent(NamedTuple):
    distance: int
    build: int
    loadout: StoredLoadout
    """As it was found fit to fight."""


@Prepared
def _rivals(user: Slot, day: Slot) -> QuerySet[MatchSide, UUID | None]:
    return MatchSide.objects.filter(user=user, day=day, match__counted=True).values_list("rival", flat=True)


def _defenders(left_out: Slot) -> QuerySet[PlayerBuild, Any]:
    defenders = PlayerBuild.objects.filter(owner__banned_at=None, shared_at__isnull=False).exclude(owner__in=left_out)
    return defenders.values_list("defends_at", "pk", "loadout", "owner", "owner__stats__level")


@Prepared
def _above(left_out: Slot, rating: Slot) -> QuerySet[PlayerBuild, Any]:
    return _defenders(left_out).filter(defends_at__gte=rating).order_by("defends_at")[:LOOKED_AT]


@Prepared
def _below(left_out: Slot, rating: Slot) -> QuerySet[PlayerBuild, Any]:
    return _defenders(left_out).filter(defends_at__lt=rating).order_by("-defends_at")[:LOOKED_AT]


@Prepared
def _house_near(left_out: Slot, rating: Slot) -> QuerySet[PlayerBuild, Any]:
    points = Case(When(matches=0, then="start_rating"), default="rating", output_field=IntegerField())
    distance = Abs(points - rating, output_field=IntegerField())
    near = house_builds().exclude(house_uid__in=left_out).order_by(distance, "?")
    return near.values_list(points, "pk", "loadout")[:LOOKED_AT]


@Prepared
def _shared_build(pk: Slot) -> QuerySet[PlayerBuild]:
    return PlayerBuild.objects.filter(pk=pk, shared_at__isnull=False)


def spent_rivals(user: User) -> set[UUID]:
    """Those with whom today's matches have stopped counting, whoever challenged."""
    meetings = Counter(_rivals(user.pk, timezone.localdate()))
    return {rival for rival, times in meetings.items() if rival and times >= PAIR_LIMIT}


def choose_opponent(user: User, own: PlayerBuild, release: ReleasedContent) -> PlayerBuild:
    """Only a shared build defends, since a fight shows all that is in it."""
    rating, spent = Skill.of(user.stats).points, spent_rivals(user)
    players = list(islice(_players(user, rating, spent, release), POOL))
    pool = [one for one in players if one.distance <= NEAR]
    room = POOL - len(pool)
    others = [*players[len(pool) :], *islice(_house(own, rating, spent, release), room)]
    pool += sorted(others, key=lambda one: one.distance)[:room]
    # When every pair is spent the player may still fight, for nothing.
    pool = pool or list(islice(_house(own, rating, set(), release), POOL))
    pool = pool or list(islice(_players(user, rating, set(), release), POOL))
    if not pool:
        raise NotAllowed(_("There is nobody to fight yet."))
    _distance, pk, loadout = secrets.choice(pool)
    build = _shared_build.first(pk)
    # Its owner may have changed it this instant.
    return build if build and build.loadout == loadout else choose_opponent(user, own, release)


def _players(user: User, rating: int, spent: set[UUID], release: ReleasedContent) -> Iterator[Opponent]:
    near = [*_above([user.pk, *spent], rating), *_below([user.pk, *spent], rating)]
    for points, pk, loadout, owner, level in sorted(near, key=lambda row: abs(row[0] - rating)):
        if can_fight(release.catalogue, loadout, owned_by(owner, level)):
            yield Opponent(abs(points - rating), pk, loadout)


def _house(own: PlayerBuild, rating: int, spent: set[UUID], release: ReleasedContent) -> Iterator[Opponent]:
    """Nearest in rating first. A player's own copy of a house build does not meet the original."""
    for points, pk, loadout in _house_near([own.owner_id, *spent], rating):
        if loadout != own.loadout and can_fight(release.catalogue, loadout):
            yield Opponent(abs(points - rating), pk, loadout)
