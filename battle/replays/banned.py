"""A ban can be lifted, so it changes no stored replay. Their builds' names are hidden as a replay is read."""

from collections import defaultdict
from collections.abc import Iterable

from battle.models import Appearance, MatchSide, Replay
from battle.replays.leavers import former_player, unnamed
from battle.simulator import A, B


def without_banned(replays: Iterable[Replay]) -> list[Replay]:
    """For showing. Never save them."""
    by_key = {replay.pk: replay for replay in replays}
    for key, sides in _banned_sides(list(by_key)).items():
        replay, names = by_key[key], former_player()
        builds = [names if side in sides else named for side, named in enumerate(replay.caption["builds"])]
        replay.caption, replay.document = {**replay.caption, "builds": builds}, unnamed(replay.document, sides, names)
    return list(by_key.values())


def _banned_sides(replays: list[int]) -> dict[int, set[int]]:
    shelved = Appearance.objects.filter(replay__in=replays, user__banned_at__isnull=False)
    fought = MatchSide.objects.filter(match__replays__replay__in=replays, user__banned_at__isnull=False)
    sides = defaultdict(set)
    for replay, side in shelved.values_list("replay", "side"):
        sides[replay].add(side)
    for replay, challenger in fought.values_list("match__replays__replay", "challenger"):
        sides[replay].add(A if challenger else B)
    return sides
