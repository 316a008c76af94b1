"""A player's matches, with only as much of the other side as may be shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import BigIntegerField, QuerySet
from django.http import Http404

from accounts.models import User
from accounts.models.prepared import Prepared, Slot
from battle.game.ladder.duels import Duel, duels_of, stopped_in
from battle.models import Match, MatchSide, PlayerBuild
from battle.models.matches import Mode


@dataclass(frozen=True)
class Played:
    own: MatchSide
    other: MatchSide | None
    """None in the gauntlet."""

    @property
    def match(self) -> Match:
        return self.own.match

    @property
    def is_gauntlet(self) -> bool:
        return self.match.mode == Mode.GAUNTLET

    @property
    def duels(self) -> list[Duel]:
        return duels_of(self.match, self.own.challenger)

    @property
    def stopped(self) -> int:
        return stopped_in(self.match)

    @property
    def endless_waves(self) -> int | None:
        return self.duels[0].endless_waves

    @property
    def is_anonymous(self) -> bool:
        """A challenge tells when the challenger was playing, which they may have chosen to hide."""
        other = self.other
        return bool(other and other.challenger and other.user and not other.user.settings.show_online_status)

    @property
    def opponent(self) -> User | None:
        user = self.other.user if self.other and not self.is_anonymous else None
        return None if user is None or user.banned_at else user

    @property
    def opponent_left(self) -> bool:
        return self.other is not None and self.own.rival is None

    @property
    def opposing_build(self) -> PlayerBuild | None:
        """Only if it was shared then and still is."""
        other = self.other
        if other and other.was_shared and other.build and other.build.shared and (self.opponent or not other.user):
            return other.build
        return None

    @property
    def against_house(self) -> bool:
        return bool(self.other and self.other.build and self.other.build.house_uid)

    @property
    def saw_the_fight(self) -> bool:
        """Whether replays and damage sources, which give the other loadout away, are open to this side.

        What a defender has saved stays open, whatever the challenger does afterwards.
        """
        if self.own.challenger or self.own.saved or self.opposing_build:
            return True
        return bool(self.opponent_left and self.other and self.other.was_shared)

    @property
    def has_replays(self) -> bool:
        return self.own.keeps_replay and self.saw_the_fight


def _paired(sides: Sequence[MatchSide]) -> list[Played]:
    others = MatchSide.objects.filter(match__in=[side.match_id for side in sides])
    others = others.exclude(pk__in=[side.pk for side in sides]).select_related("user__settings", "build")
    by_match = {side.match_id: side for side in others}
    return [Played(side, by_match.get(side.match_id)) for side in sides]


def history(user: User, start: int, count: int, only_saved: bool = False) -> list[Played]:
    """The latest first."""
    sides = user.match_sides.select_related("match", "build")
    sides = sides.filter(keeps_replay=True, saved=True) if only_saved else sides
    return _paired(list(sides.order_by("-day", "-id")[start : start + count]))


@Prepared
def _both_sides(match: Slot) -> QuerySet[MatchSide]:
    return MatchSide.objects.filter(match=match).select_related("match", "build", "lineup", "user__settings")


def played_or_404(user: User, match_id: int) -> Played:
    sides = _both_sides(match_id) if 0 <= match_id <= BigIntegerField.MAX_BIGINT else []
    if (own := next((side for side in sides if side.user_id == user.pk), None)) is None:
        raise Http404
    return Played(own, next((side for side in sides if side is not own), None))
