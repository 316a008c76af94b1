"""A match stores one duel's replay at once, and the others when somebody first watches them."""

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from accounts.locking import players_locked
from battle.builds.loadouts import Assembly
from battle.fights import ENGINE_VERSION
from battle.ladder.history import Played
from battle.limits import simulating
from battle.models import Audience, MatchReplay, MatchSide, PlayerBuild, Replay
from battle.play.edition import Edition
from battle.replays import duel_replay, save_replay
from workshop.catalogue import Catalogue, Entry


def stored_replays(played: Played) -> dict[int, Replay]:
    found = Replay.objects.filter(match_replay__match=played.match).select_related("match_replay").defer("packed")
    return {replay.match_replay.duel: replay for replay in found} if played.has_replays else {}


def watchable_duels(played: Played) -> list[int]:
    """Another engine version might fight them differently, so after an upgrade only the stored ones are left."""
    if played.has_replays and played.match.engine_version == ENGINE_VERSION:
        return list(range(len(played.match.duels)))
    return sorted(stored_replays(played))


def replay_or_404(request: HttpRequest, played: Played, duel: int) -> Replay:
    if replay := stored_replays(played).get(duel):
        return replay
    if duel not in watchable_duels(played) or played.other is None:
        raise Http404
    match = played.match
    catalogue = Edition.numbered(match.release).catalogue
    entries = _entry(catalogue, played.own, played.own.build), _entry(catalogue, played.other, played.opposing_build)
    a, b = entries if played.own.challenger else entries[::-1]
    with simulating(request):
        document = duel_replay(catalogue, a, b, map_id=match.map_id, seed=match.seed, index=duel)
    with players_locked():
        if not match.sides.filter(keeps_replay=True).exists():
            raise Http404
        if not (replay := stored_replays(played).get(duel)):
            replay = save_replay(document, owner=None, audience=Audience.ANYONE)
            MatchReplay.objects.create(match=match, duel=duel, replay=replay)
    return replay


def _entry(catalogue: Catalogue, side: MatchSide, build: PlayerBuild | None) -> Entry:
    key, stand_in = ("challenger", _("Challenger")) if side.challenger else ("defender", _("Defender"))
    names = {"name": build.name, "name_zh": build.name_zh} if build else {"name": stand_in, "name_zh": ""}
    return {"id": key, **names, **Assembly(catalogue, side.lineup.loadout).values}
