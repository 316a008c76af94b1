"""Results are kept for good; replays only for a player's latest matches and those they save."""

from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from accounts.models.prepared import Prepared, Slot
from battle.models import Match, MatchReplay, MatchSide, Replay
from battle.replays.leavers import former_player
from battle.replays.store import unname
from battle.simulator import A, B

LATEST_KEPT = 20
MOST_SAVED = 100


@Prepared
def _outdated(user: Slot, kept: int) -> QuerySet[MatchSide, tuple[int, int]]:
    sides = MatchSide.objects.filter(user=user)
    latest = sides.order_by("-day", "-id").values("id")[:kept]
    return sides.filter(keeps_replay=True, saved=False).exclude(id__in=latest).values_list("id", "match")


@Prepared
def _locked_matches(ids: Slot) -> QuerySet[Match, int]:
    return Match.objects.select_for_update(no_key=True).filter(id__in=ids).order_by("id").values_list("id", flat=True)


@Prepared
def _unwanted(matches: Slot) -> QuerySet[MatchReplay, int]:
    wanted = MatchSide.objects.filter(match=OuterRef("match"), keeps_replay=True)
    return MatchReplay.objects.filter(~Exists(wanted), match__in=matches).values_list("replay", flat=True)


_sides = Prepared(lambda ids: MatchSide.objects.filter(id__in=ids))
_links = Prepared(lambda replays: MatchReplay.objects.filter(replay__in=replays))
_replays = Prepared(lambda ids: Replay.objects.filter(id__in=ids))


def trim_replays(*players: UUID | None) -> None:
    """Call it once in a transaction, with them locked."""
    _release([side for player in players if player for side in _outdated(player, kept=LATEST_KEPT)])


def _release(sides: list[tuple[int, int]]) -> None:
    """These sides, given with their matches, stop keeping their replays, which go unless the other side keeps them."""
    # Or both sides could let go at once, and each leave the replays to the other.
    matches = _locked_matches([match for _side, match in sides])
    _sides.update([side for side, _match in sides], keeps_replay=False)
    unwanted = _unwanted(matches)
    _links.delete(unwanted)
    _replays.delete(unwanted)


def unname_matches(sides: QuerySet[MatchSide], names: dict[str, str]) -> None:
    for place, fought in ((A, sides.filter(challenger=True)), (B, sides.filter(challenger=False))):
        unname(Replay.objects.filter(match_replay__match__in=fought.values("match")), place, names)


def forget_player(user: User) -> None:
    """Opponents keep their results and replays, with nobody named on the other side."""
    sides = user.match_sides.all()
    _release(list(sides.filter(keeps_replay=True).values_list("id", "match")))
    unname_matches(sides, former_player())
    # Leaving must not open a fight that was closed to its defender.
    closed = sides.filter(build__shared_at=None) if user.settings.show_online_status else sides
    closed.update(was_shared=False)
    matches = sides.values("match")
    others = MatchSide.objects.filter(match__in=matches).exclude(user=user)
    others.update(rival=None)
    Match.objects.filter(pk__in=matches).exclude(pk__in=others.exclude(user=None).values("match")).delete()
