"""Ladder matches and gauntlet runs. The server chooses opponent, map and seed; a request chooses nothing."""

import secrets
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players.progress import stats_of
from accounts.players.refusals import NotAllowed
from battle.game.builds.keeping import require_legal
from battle.game.ladder.duels import featured_duel
from battle.game.ladder.matchmaking import choose_opponent
from battle.game.ladder.settling import Fought, settle_gauntlet, settle_ladder
from battle.models import Match, MatchSide, PlayerBuild
from battle.models.builds import fighter_of
from battle.models.matches import Mode
from battle.replays import gauntlet_replay, matchup_replay
from battle.simulator import DEFAULT_MAP, ENGINE_VERSION, A, B, Gauntlet, Matchup, Results
from workshop.store.releases.current import ReleasedContent

DUELS = 5
SEEDS = 2**31


def play(user: User, mode: Mode) -> MatchSide:
    """Simulates first and settles afterwards, in one short transaction."""
    release = ReleasedContent.current()
    if (build := fighter_of(user)) is None:
        raise NotAllowed(_("You need a build first. Copy one from the gallery."))
    stats_of(user)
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
    duels = matchup.run(DUELS, match.seed, threads=1)
    match.duels = _summaries(duels)
    replay = matchup_replay(matchup, match.seed, featured_duel(match))
    scores = duels.a_wins, duels.b_wins
    return Fought(release, match, (own, opponent), scores, (_damage(duels, A), _damage(duels, B)), replay)


def _gauntlet(release: ReleasedContent, match: Match, build: PlayerBuild) -> Fought:
    catalogue = release.catalogue
    entry = build.as_entry(catalogue, "challenger")
    gauntlet = Gauntlet(catalogue, entry, map_id=match.map_id)
    results = gauntlet.run(1, match.seed, threads=1)
    waves, match.duels = int(results.waves[0]), _summaries(results)
    if gauntlet.endless and results.a_wins:
        match.duels[0]["endless_waves"] = waves - len(gauntlet.waves)
    replay = gauntlet_replay(catalogue, entry, seed=match.seed, map_id=match.map_id)
    return Fought(release, match, (build,), (waves,), (_damage(results, A),), replay)


def _summaries(duels: Results) -> list[dict[str, Any]]:
    columns = (column.tolist() for column in (duels.outcomes, duels.ticks, duels.hp, duels.were_stopped))
    return [
        {"outcome": outcome, "ticks": ticks, "hp": [round(left, 1) for left in hp], "stopped": stopped}
        for outcome, ticks, hp, stopped in zip(*columns, strict=True)
    ]


def _damage(duels: Results, side: int) -> list[tuple[str, str, float]]:
    """The mean lost to each source, the greatest first."""
    return [(source.kind, source.id, round(mean, 2)) for source, mean in duels.damage_to(side).items()]
