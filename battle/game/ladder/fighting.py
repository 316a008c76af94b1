"""Ladder matches and gauntlet runs. The server chooses opponent, map and seed; a request chooses nothing."""

import secrets
from collections import defaultdict
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players.refusals import NotAllowed
from battle.game.builds.keeping import require_legal
from battle.game.ladder.duels import featured_duel
from battle.game.ladder.matchmaking import choose_opponent
from battle.game.ladder.settling import Fought, settle_gauntlet, settle_ladder
from battle.models import Match, MatchSide, PlayerBuild
from battle.models.matches import Mode
from battle.replays import duel_replay, gauntlet_replay
from battle.simulator import DEFAULT_MAP, ENGINE_VERSION, A, B, Gauntlet, Matchup, Results, Source
from workshop.store.releases.current import ReleasedContent

DUELS = 5
SEEDS = 2**31


def play(user: User, mode: Mode) -> MatchSide:
    """Simulates first and settles afterwards, in one short transaction."""
    release = ReleasedContent.current()
    if (build := user.builds.filter(active=True).first()) is None:
        raise NotAllowed(_("You need a build first. Copy one from the gallery."))
    require_legal(user, build, release)
    if not (maps := release.catalogue.every("map")):
        raise NotAllowed(_("This release has no map to fight on."))
    match = Match(mode=mode, release=release.number, engine_version=ENGINE_VERSION, seed=secrets.randbelow(SEEDS))
    if mode == Mode.LADDER:
        match.map_id = secrets.choice(maps)["id"]
        return settle_ladder(user, _ladder(release, match, build, choose_opponent(user, build, release)))
    if not release.catalogue.every("wave"):
        raise NotAllowed(_("There are no waves to fight."))
    # Always the same map, so that runs compare on the leaderboard.
    match.map_id = (release.catalogue.get("map", DEFAULT_MAP) or maps[0])["id"]
    return settle_gauntlet(user, _gauntlet(release, match, build))


def _ladder(release: ReleasedContent, match: Match, own: PlayerBuild, opponent: PlayerBuild) -> Fought:
    catalogue = release.catalogue
    a, b = own.as_entry(catalogue, "challenger"), opponent.as_entry(catalogue, "defender")
    matchup = Matchup(catalogue, a, b, match.map_id)
    # One at a time, since results tell only how many of their duels were stopped.
    duels = [matchup.run(1, match.seed, first=index, threads=1) for index in range(DUELS)]
    match.duels = [*map(_summary, duels)]
    replay = duel_replay(catalogue, a, b, map_id=match.map_id, seed=match.seed, index=featured_duel(match))
    scores = sum(duel.a_wins for duel in duels), sum(duel.b_wins for duel in duels)
    return Fought(release, match, (own, opponent), scores, (_damage(duels, A), _damage(duels, B)), replay)


def _gauntlet(release: ReleasedContent, match: Match, build: PlayerBuild) -> Fought:
    catalogue = release.catalogue
    entry = build.as_entry(catalogue, "challenger")
    gauntlet = Gauntlet(catalogue, entry, map_id=match.map_id)
    results = gauntlet.run(1, match.seed, threads=1)
    waves, match.duels = int(results.waves[0]), [_summary(results)]
    if gauntlet.endless and results.a_wins:
        match.duels[0]["endless_waves"] = waves - len(gauntlet.waves)
    replay = gauntlet_replay(catalogue, entry, seed=match.seed, map_id=match.map_id)
    return Fought(release, match, (build,), (waves,), (_damage([results], A),), replay)


def _summary(duel: Results) -> dict[str, Any]:
    hp = [round(left, 1) for left in duel.hp[0].tolist()]
    return {"outcome": int(duel.outcomes[0]), "ticks": duel.total_ticks, "hp": hp, "stopped": bool(duel.stopped)}


def _damage(duels: list[Results], side: int) -> list[tuple[str, str, float]]:
    """The mean lost to each source, the greatest first."""
    means: dict[Source, float] = defaultdict(float)
    for duel in duels:
        for source, amount in duel.damage_to(side).items():
            means[source] += amount / len(duels)
    return [
        (source.kind, source.id, round(mean, 2)) for source, mean in sorted(means.items(), key=lambda pair: -pair[1])
    ]
