"""Results are kept for good; replays only for a player's latest matches and those they save."""

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from battle.models import Match, MatchSide, Replay
from battle.replays.leavers import former_player
from battle.replays.store import unname
from battle.simulator import A, B

LATEST_KEPT = 20
MOST_SAVED = 100


def trim_replays(user: User) -> None:
    latest = list(user.match_sides.order_by("-day", "-id").values_list("id", flat=True)[:LATEST_KEPT])
    _release(user.match_sides.filter(saved=False).exclude(id__in=latest))


def _release(sides: QuerySet[MatchSide]) -> None:
    """These sides stop keeping their replays, which go unless the other side keeps them."""
    sides = sides.filter(keeps_replay=True)
    if matches := list(sides.values_list("match", flat=True)):
        sides.update(keeps_replay=False)
        wanted = MatchSide.objects.filter(match=OuterRef("match_replay__match"), keeps_replay=True)
        Replay.objects.filter(~Exists(wanted), match_replay__match__in=matches).only("pk").delete()


def unname_matches(sides: QuerySet[MatchSide], names: dict[str, str]) -> None:
    for place, fought in ((A, sides.filter(challenger=True)), (B, sides.filter(challenger=False))):
        unname(Replay.objects.filter(match_replay__match__in=fought.values("match")), place, names)


def forget_player(user: User) -> None:
    """Opponents keep their results and replays, with nobody named on the other side."""
    sides = user.match_sides.all()
    _release(sides)
    unname_matches(sides, former_player())
    # Leaving must not open a fight that was closed to its defender.
    closed = sides.filter(build__shared_at=None) if user.settings.show_online_status else sides
    closed.update(was_shared=False)
    matches = sides.values("match")
    others = MatchSide.objects.filter(match__in=matches).exclude(user=user)
    others.update(rival=None)
    Match.objects.filter(pk__in=matches).exclude(pk__in=others.exclude(user=None).values("match")).delete()
