"""Writes a fought match with all that follows from it: ratings, rewards, goals and its replay."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from accounts.players.locking import players_locked
from accounts.players.notices import notify
from accounts.players.phrases import phrase
from accounts.players.progress import fresh_stats, record_gauntlet, set_rating
from accounts.players.refusals import NotAllowed
from battle.game.builds.ratings import Skill
from battle.game.builds.stored import digest_of
from battle.game.ladder.duels import duels_of, featured_duel, result_of, stopped_in
from battle.game.ladder.matchmaking import pair_key, spent_rivals
from battle.game.ladder.retention import trim_replays
from battle.game.rewards import deeds
from battle.game.rewards.earnings import Earnings, earning
from battle.game.rewards.limits import paid_today
from battle.models import Audience, Lineup, Match, MatchReplay, MatchSide, PlayerBuild
from battle.models.matches import Mode, Result
from battle.replays import Document, save_replay
from workshop.store.releases.current import ReleasedContent

LONGEST_STREAK = 1000
DEFENCE_NOTICES: dict[str, StrOrPromise] = {
    Result.WIN: _("Your build defended on the ladder: %(score)s."),
    Result.DRAW: _("Your build was challenged on the ladder and drew: %(score)s."),
    Result.LOSS: _("Your build was challenged on the ladder and lost: %(score)s."),
}


@dataclass(frozen=True)
class Fought:
    """Each sequence starts with the challenger's."""

    release: ReleasedContent
    match: Match
    builds: Sequence[PlayerBuild]
    scores: Sequence[int]
    damage: Sequence[list[tuple[str, str, float]]]
    replay: Document


def settle_ladder(user: User, fought: Fought) -> MatchSide:
    match, margin = fought.match, fought.scores[0] - fought.scores[1]
    with players_locked():
        own, other = builds = _as_they_are_now(fought.builds)
        match.counted = not stopped_in(match) and pair_key(other) not in spent_rivals(user)
        # Counted before this match is stored.
        paid_challenges = paid_today(user)["ladder"]
        paid_defences = paid_today(other.owner)["defences"] if other.owner and margin < 0 else 0
        challenge, defence = _store(fought, builds, [result_of(margin), result_of(-margin)])
        challenge.rival, defence.rival = pair_key(other), pair_key(own)
        # The defender would learn a private build from the replay.
        defence.keeps_replay = other.owner is not None and own.shared
        if match.counted:
            _rate([challenge, defence], builds, margin)
            _reward_challenger(user, challenge, own, fought, paid_challenges)
            if other.owner:
                _reward_defender(other.owner, defence, fought, paid_defences)
        for side in (challenge, defence):
            side.save()
            if side.user:
                trim_replays(side.user)
    return challenge


def settle_gauntlet(user: User, fought: Fought) -> MatchSide:
    match, [waves], [run] = fought.match, fought.scores, duels_of(fought.match)
    with players_locked():
        deed = deeds.gauntlet_run(fought.release.catalogue, paid_today(user)["gauntlet"], waves)
        match.counted = not run.stopped and not deed.capped
        [side] = _store(fought, _as_they_are_now(fought.builds), [run.result])
        if not run.stopped:
            with earning(user, fought.release.catalogue) as earnings:
                record_gauntlet(user, waves, run.seconds)
                earnings.count(deed)
                earnings.pay(f"match:{match.pk}", phrase(_("Gauntlet")), deed.reward)
            side.gains, side.capped = earnings.gains, deed.capped
            side.save()
        trim_replays(user)
    return side


def _as_they_are_now(builds: Sequence[PlayerBuild]) -> list[PlayerBuild]:
    now = PlayerBuild.objects.select_related("owner").in_bulk([build.pk for build in builds])
    if any(build.pk not in now or now[build.pk].loadout != build.loadout for build in builds):
        raise NotAllowed(gettext("A build was changed during the match, so it did not count. Try again."))
    return [now[build.pk] for build in builds]


def _lineup_of(build: PlayerBuild) -> Lineup:
    return Lineup.objects.get_or_create(digest=digest_of(build.loadout), defaults={"loadout": build.loadout})[0]


def _store(fought: Fought, builds: list[PlayerBuild], results: list[Result]) -> list[MatchSide]:
    fought.match.save()
    replay = save_replay(fought.replay, owner=None, audience=Audience.ANYONE)
    MatchReplay.objects.create(match=fought.match, duel=featured_duel(fought.match), replay=replay)
    return [
        MatchSide.objects.create(
            match=fought.match,
            user=build.owner,
            day=timezone.localdate(),
            challenger=place == 0,
            build=build,
            lineup=_lineup_of(build),
            was_shared=build.shared,
            result=results[place],
            score=fought.scores[place],
            damage=fought.damage[place],
            keeps_replay=place == 0,
        )
        for place, build in enumerate(builds)
    ]


def _rate(sides: list[MatchSide], builds: list[PlayerBuild], margin: int) -> None:
    """Builds are rated against each other, and so are players. A house build's rating serves as its player's."""
    of_builds = [Skill.of(build) for build in builds]
    of_players = [Skill.of(fresh_stats(build.owner) if build.owner else build) for build in builds]
    for place, (side, build) in enumerate(zip(sides, builds, strict=True)):
        lead = -margin if place else margin
        skill = of_builds[place].after((of_builds if build.owner else of_players)[1 - place], lead)
        build.rating, build.rating_mu, build.rating_sigma = skill.points, skill.mu, skill.sigma
        build.matches, build.wins = build.matches + 1, build.wins + (lead > 0)
        build.save(update_fields=["rating", "rating_mu", "rating_sigma", "matches", "wins"])
        build.listings.update(rating=build.rating, matches=build.matches)
        if build.owner:
            skill = of_players[place].after(of_players[1 - place], lead)
            set_rating(build.owner, skill.points, skill.mu, skill.sigma)
            build.owner.builds.filter(active=True).exclude(defends_at=None).update(defends_at=skill.points)
            side.rating, side.rating_change = skill.points, skill.points - of_players[place].points


def _reward_challenger(user: User, side: MatchSide, build: PlayerBuild, fought: Fought, paid: int) -> None:
    won, catalogue = side.result == Result.WIN, fought.release.catalogue
    deed = deeds.challenge(
        catalogue.tuning,
        paid,
        win_streak=_win_streak(user) if won else 0,
        duels_won=side.score,
        swept=side.score == len(side.match.duels),
        has_deck=any(build.loadout["deck"]),
    )
    with earning(user, catalogue) as earnings:
        earnings.pay(f"match:{side.match_id}", phrase(_("Ladder win") if won else _("Ladder match")), deed.reward)
        earnings.count(deed)
    side.gains, side.capped = earnings.gains, deed.capped


def _win_streak(user: User) -> int:
    challenges = user.match_sides.filter(challenger=True, match__mode=Mode.LADDER, match__counted=True)
    results = challenges.order_by("-day", "-id").values_list("result", flat=True)[:LONGEST_STREAK]
    return len(list(takewhile(lambda result: result == Result.WIN, results)))


def _reward_defender(user: User, side: MatchSide, fought: Fought, paid: int) -> None:
    """The notice names nobody: the challenger may be hiding when they play."""
    catalogue = fought.release.catalogue
    if side.result == Result.WIN:
        earnings, deed = Earnings(user, catalogue), deeds.won_defence(catalogue.tuning, paid)
        earnings.pay(f"match:{side.match_id}", phrase(_("Ladder defence")), deed.reward)
        side.gains, side.capped = earnings.gains, deed.capped
    score = f"{fought.scores[1]}–{fought.scores[0]}"
    notify(user, phrase(DEFENCE_NOTICES[side.result], score=score), side.get_absolute_url(), "duel")
