"""The shared builds that a player has marked."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players.locking import players_locked
from accounts.players.refusals import NotAllowed
from battle.models import PlayerBuild
from battle.models.builds import visible_builds

MOST_FAVOURITES = 200


def favourites_of(user: User) -> QuerySet[PlayerBuild]:
    """Those that are still shared, the last marked first."""
    return visible_builds(None).filter(favourites__user=user).order_by("-favourites__pk")


def mark_favourite(user: User, pk: int) -> None:
    with players_locked(user.pk, get_object_or_404(visible_builds(None), pk=pk).keeper):
        build = get_object_or_404(visible_builds(None), pk=pk)
        if favourites_of(user).exclude(pk=pk).count() >= MOST_FAVOURITES:
            raise NotAllowed(_("You can keep %(count)d favourites. Unmark one first.") % {"count": MOST_FAVOURITES})
        user.favourites.get_or_create(build=build)


def unmark_favourite(user: User, pk: int) -> None:
    user.favourites.filter(build__pk=pk).delete()
