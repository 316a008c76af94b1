"""Which names a player may go by."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import cast

import regex
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.models.lookalikes import hides_something, look_of
from accounts.models.user import TEAM_ROLES
from accounts.players.refusals import NotAllowed
from accounts.players.signals import listing_house_names

# The first are refused alone, the second as a word of a name, and the third anywhere in it.
TEAM_NAMES = (
    "team,the team,mod,gm,support,system,house,团队,系统,house build,huisbuild,"
    "a former player,已注销的玩家,een oud-speler,a hidden challenger,隐身的挑战者,een verborgen uitdager"
)
TEAM_WORDS = "admin,admins,staff,official,beheerder"
TEAM_MARKS = "spinforge,administrator,moderator,管理员,版主,官方,客服"


@cache
def _looks(names: str) -> frozenset[str]:
    return frozenset(map(look_of, names.split(",")))


def passes_for_team(name: str) -> bool:
    look, words = look_of(name), regex.findall(r"[\p{L}\p{M}]+(?:\d[\p{L}\p{M}]+)*", name)
    return (
        look in _looks(TEAM_NAMES)
        or not _looks(TEAM_WORDS).isdisjoint([look, *map(look_of, words)])
        or any(mark in look for mark in _looks(TEAM_MARKS))
    )


def check_name(user: User, name: str) -> None:
    """For a new user name or display name. Call it with NAMES locked, and save under that lock. Raises NotAllowed."""
    if hides_something(name):
        raise NotAllowed(_("A name cannot hold invisible characters."))
    look = look_of(name)
    if not user.is_team and passes_for_team(name):
        raise NotAllowed(_("That name could pass for the team."))
    if look in _house_looks():
        raise NotAllowed(_("That name could pass for a house build."))
    others = User.objects.exclude(pk=user.pk)
    if others.filter(Q(username_look=look) | Q(display_name_look=look, name_in_doubt=False)).exists():
        raise NotAllowed(_("That name is taken, or looks too much like another player's."))


def _house_looks() -> frozenset[str]:
    answers = listing_house_names.send(User)
    return _looks_of(frozenset(name for _receiver, names in answers for name in cast(Iterable[str], names) if name))


@lru_cache(maxsize=1)
def _looks_of(names: frozenset[str]) -> frozenset[str]:
    return frozenset(map(look_of, names))


def doubt_house_names() -> None:
    """A player may have had the name before the house build did."""
    namesakes = User.objects.filter(display_name_look__in=_house_looks(), name_in_doubt=False)
    namesakes.exclude(role__in=TEAM_ROLES).update(name_in_doubt=True)
