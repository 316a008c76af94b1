"""A match stores one duel's replay at once, and the others when somebody first watches them or saves the match."""

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from accounts.access.guards import user_of
from accounts.players.locking import players_locked
from accounts.players.refusals import NotAllowed
from battle.game.ladder.history import Played, played_or_404
from battle.game.ladder.retention import MOST_SAVED, trim_replays
from battle.models import Audience, MatchReplay, MatchSide, PlayerBuild, Replay
from battle.replays import Document, duel_replay, save_replay
from battle.replays.leavers import former_player, unnamed
from battle.replays.limits import simulating
from battle.simulator import ENGINE_VERSION
from workshop.content.catalogue import Catalogue, Entry
from workshop.content.loadouts import Loadout
from workshop.store.releases.current import ReleasedContent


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
    if duel not in watchable_duels(played):
        raise Http404
    documents = _record(request, played, [duel])
    with players_locked(played.own.user_id, played.own.rival):
        played = played_or_404(user_of(request), played.match.pk)
        if not played.has_replays:
            raise Http404
        _store(played, documents)
        return stored_replays(played)[duel]


def set_saved(request: HttpRequest, match_id: int, saved: bool) -> None:
    """Saving records every duel, so that a saved match never depends on being fought again."""
    user, documents = user_of(request), {}
    played = played_or_404(user, match_id)
    if saved:
        _check_savable(played)
        stored = stored_replays(played)
        documents = _record(request, played, [duel for duel in watchable_duels(played) if duel not in stored])
    with players_locked(user.pk, played.own.rival):
        played = played_or_404(user, match_id)
        if saved:
            _check_savable(played)
            _store(played, documents)
        played.own.saved = saved
        played.own.save(update_fields=["saved"])
        trim_replays(user.pk)


def _check_savable(played: Played) -> None:
    if not watchable_duels(played):
        raise NotAllowed(_("This match has no replays to save."))
    others = MatchSide.objects.filter(user=played.own.user_id, keeps_replay=True, saved=True).exclude(pk=played.own.pk)
    if others.count() >= MOST_SAVED:
        raise NotAllowed(_("You can save %(count)d matches. Unsave one first.") % {"count": MOST_SAVED})


def _record(request: HttpRequest, played: Played, duels: list[int]) -> dict[int, Document]:
    if not duels:
        return {}
    if played.other is None:
        raise Http404
    match = played.match
    catalogue = ReleasedContent.numbered(match.release).catalogue
    entries = _entry(catalogue, played.own, played.own.build), _entry(catalogue, played.other, played.opposing_build)
    a, b = entries if played.own.challenger else entries[::-1]
    with simulating(request):
        return {duel: duel_replay(catalogue, a, b, map_id=match.map_id, seed=match.seed, index=duel) for duel in duels}


def _store(played: Played, documents: dict[int, Document]) -> None:
    """Read `played` under the lock: during the recording, the opponent may have left or stored the same duel."""
    left = [played.other.place] if played.other and played.opponent_left else []
    for duel in documents.keys() - stored_replays(played).keys():
        replay = save_replay(unnamed(documents[duel], left, former_player()), owner=None, audience=Audience.ANYONE)
        MatchReplay.objects.create(match=played.match, duel=duel, replay=replay)


def _entry(catalogue: Catalogue, side: MatchSide, build: PlayerBuild | None) -> Entry:
    key, stand_in = ("challenger", _("Challenger")) if side.challenger else ("defender", _("Defender"))
    names = build.names if build else {"name": stand_in, "name_zh": ""}
    return {"id": key, **names, **Loadout.from_stored(catalogue, side.lineup.loadout).values}
