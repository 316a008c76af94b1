"""Whom a player meets next."""

import secrets
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from uuid import UUID

from django.db.models import Case, IntegerField, When
from django.db.models.functions import Abs
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players.refusals import NotAllowed
from battle.game.builds.house import house_builds
from battle.game.builds.ratings import STARTING_POINTS, Skill
from battle.game.builds.stored import can_fight
from battle.game.shop.items import Inventory
from battle.models import PlayerBuild
from workshop.store.releases.current import ReleasedContent

PAIR_LIMIT = 3
POOL = 5
"""The opponent is one of this many. House builds make up the number."""
LOOKED_AT = 20


def pair_key(build: PlayerBuild) -> UUID | None:
    return build.owner_id or build.house_uid


def spent_rivals(user: User) -> set[UUID]:
    """Those with whom today's matches have stopped counting, whoever challenged."""
    today = user.match_sides.filter(day=timezone.localdate(), match__counted=True)
    meetings = Counter(today.values_list("rival", flat=True))
    return {rival for rival, times in meetings.items() if rival and times >= PAIR_LIMIT}


def choose_opponent(user: User, own: PlayerBuild, release: ReleasedContent) -> PlayerBuild:
    """Only a shared build defends, since a fight shows all that is in it."""
    rating, spent = Skill.of(user.stats).points, spent_rivals(user)
    pool = list(islice(_players(user, rating, spent, release), POOL))
    pool += islice(_house(own, rating, spent, release), POOL - len(pool))
    # When every pair is spent the player may still fight, for nothing.
    pool = pool or list(islice(_house(own, rating, set(), release), POOL))
    pool = pool or list(islice(_players(user, rating, set(), release), POOL))
    if not pool:
        raise NotAllowed(_("There is nobody to fight yet."))
    return secrets.choice(pool)


def _players(user: User, rating: int, spent: set[UUID], release: ReleasedContent) -> Iterator[PlayerBuild]:
    defenders = PlayerBuild.objects.select_related("owner__stats").exclude(owner__in=[user.pk, *spent])
    defenders = defenders.filter(owner__banned_at=None)
    above = defenders.filter(defends_at__gte=rating).order_by("defends_at")[:LOOKED_AT]
    below = defenders.filter(defends_at__lt=rating).order_by("-defends_at")[:LOOKED_AT]
    for build in sorted([*above, *below], key=lambda build: abs((build.defends_at or 0) - rating)):
        if build.owner and can_fight(release.catalogue, build.loadout, Inventory(build.owner).owns):
            yield build


def _house(own: PlayerBuild, rating: int, spent: set[UUID], release: ReleasedContent) -> Iterator[PlayerBuild]:
    """Nearest in rating first. A player's own copy of a house build does not meet the original."""
    distance = Abs(Case(When(matches=0, then=STARTING_POINTS), default="rating", output_field=IntegerField()) - rating)
    for build in house_builds().exclude(house_uid__in=spent).order_by(distance, "?")[:LOOKED_AT]:
        if build.loadout != own.loadout and can_fight(release.catalogue, build.loadout):
            yield build
