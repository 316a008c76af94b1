"""Writes a fought match with all that follows from it: ratings, rewards, goals and its replay."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from accounts.models.prepared import Prepared, Slot, insert, save_columns
from accounts.players.locking import players_locked
from accounts.players.notices import notify
from accounts.players.phrases import phrase
from accounts.players.progress import fresh_stats, record_gauntlet, store_rating
from accounts.players.refusals import NotAllowed
from battle.game.builds.ratings import Skill
from battle.game.builds.stored import digest_of
from battle.game.ladder.duels import duels_of, featured_duel, result_of, stopped_in
from battle.game.ladder.matchmaking import spent_rivals
from battle.game.ladder.retention import trim_replays
from battle.game.rewards import deeds
from battle.game.rewards.earnings import Earnings, earning
from battle.game.rewards.limits import paid_today
from battle.models import Audience, Lineup, Listing, Match, MatchReplay, MatchSide, PlayerBuild
from battle.models.matches import Mode, Result
from battle.replays import Document, save_replay
from workshop.store.releases.current import ReleasedContent

SHORT_STREAK, LONGEST_STREAK = 20, 1000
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


@Prepared
def _builds(ids: Slot) -> QuerySet[PlayerBuild]:
    return PlayerBuild.objects.select_related("owner__settings").filter(pk__in=ids)


@Prepared
def _lineups(digests: Slot) -> QuerySet[Lineup, tuple[str, int]]:
    return Lineup.objects.filter(digest__in=digests).values_list("digest", "pk")


@Prepared
def _latest_results(user: Slot, count: int) -> QuerySet[MatchSide, str]:
    challenges = MatchSide.objects.filter(user=user, challenger=True, match__mode=Mode.LADDER, match__counted=True)
    return challenges.order_by("-day", "-id").values_list("result", flat=True)[:count]


_listings = Prepared(lambda build: Listing.objects.filter(build=build))
_defender = Prepared(lambda owner: PlayerBuild.objects.filter(owner=owner, active=True).exclude(defends_at=None))


def settle_ladder(user: User, fought: Fought) -> MatchSide:
    match, margin = fought.match, fought.scores[0] - fought.scores[1]
    lineups = _lineups_of(fought.builds)
    with players_locked(*(build.keeper for build in fought.builds)):
        own, other = builds = _as_they_are_now(fought.builds)
        match.counted = not stopped_in(match) and other.keeper not in spent_rivals(user)
        challenge, defence = _store(fought, builds, lineups, [result_of(margin), result_of(-margin)])
        challenge.rival, defence.rival = other.keeper, own.keeper
        # The defender would learn a private build from the replay.
        defence.keeps_replay = other.owner is not None and own.shared
        if match.counted:
            _rate([challenge, defence], builds, margin)
            _reward_challenger(user, challenge, own, fought)
            if other.owner:
                _reward_defender(other.owner, defence, fought)
        insert(challenge, defence)
        trim_replays(own.owner_id, other.owner_id)
    return challenge


def settle_gauntlet(user: User, fought: Fought) -> MatchSide:
    match, [waves], [run] = fought.match, fought.scores, duels_of(fought.match)
    lineups = _lineups_of(fought.builds)
    with players_locked(user.pk):
        deed = deeds.gauntlet_run(fought.release.catalogue, paid_today(user)["gauntlet"], waves)
        match.counted = not run.stopped and not deed.capped
        [side] = _store(fought, _as_they_are_now(fought.builds), lineups, [run.result])
        if not run.stopped:
            with earning(user, fought.release.catalogue) as earnings:
                record_gauntlet(user, waves, run.seconds)
                earnings.count(deed)
                earnings.pay(f"match:{match.pk}", phrase(_("Gauntlet")), deed.reward)
            side.gains, side.capped = earnings.gains, deed.capped
        insert(side)
        trim_replays(user.pk)
    return side


def _as_they_are_now(builds: Sequence[PlayerBuild]) -> list[PlayerBuild]:
    now = {build.pk: build for build in _builds([build.pk for build in builds])}
    if any(build.pk not in now or now[build.pk].loadout != build.loadout for build in builds):
        raise NotAllowed(gettext("A build was changed during the match, so it did not count. Try again."))
    return [now[build.pk] for build in builds]


def _lineups_of(builds: Sequence[PlayerBuild]) -> list[int]:
    """Before the lock: inside it, two matches could each wait for a lineup that the other is adding."""
    digests = [digest_of(build.loadout) for build in builds]
    known = dict(_lineups(digests))
    return [
        known.get(digest) or Lineup.objects.get_or_create(digest=digest, defaults={"loadout": build.loadout})[0].pk
        for digest, build in zip(digests, builds, strict=True)
    ]


def _store(fought: Fought, builds: list[PlayerBuild], lineups: list[int], results: list[Result]) -> list[MatchSide]:
    """The sides are left for the caller to complete and save, so until then the day's counts lack this match."""
    insert(fought.match)
    replay = save_replay(fought.replay, owner=None, audience=Audience.ANYONE)
    insert(MatchReplay(match=fought.match, duel=featured_duel(fought.match), replay=replay))
    return [
        MatchSide(
            match=fought.match,
            user=build.owner,
            day=timezone.localdate(),
            challenger=place == 0,
            build=build,
            lineup_id=lineups[place],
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
        _listings.update(build.pk, rating=build.rating, matches=build.matches)
        save_columns(build, "rating", "rating_mu", "rating_sigma", "matches", "wins")
        if build.owner:
            skill = of_players[place].after(of_players[1 - place], lead)
            store_rating(build.owner, skill.points, skill.mu, skill.sigma, took_part=side.challenger)
            _defender.update(build.owner_id, defends_at=skill.points)
            side.rating, side.rating_change = skill.points, skill.points - of_players[place].points


def _reward_challenger(user: User, side: MatchSide, build: PlayerBuild, fought: Fought) -> None:
    won, catalogue = side.result == Result.WIN, fought.release.catalogue
    deed = deeds.challenge(
        catalogue.tuning,
        paid_today(user)["ladder"],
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
    """With the win that is being settled. Most streaks are short, so a few matches are read first."""
    for count in (SHORT_STREAK, LONGEST_STREAK - 1):
        wins = len(list(takewhile(lambda result: result == Result.WIN, _latest_results(user.pk, count=count))))
        if wins < count:
            break
    return wins + 1


def _reward_defender(user: User, side: MatchSide, fought: Fought) -> None:
    """The notice names nobody: the challenger may be hiding when they play."""
    catalogue = fought.release.catalogue
    if side.result == Result.WIN:
        earnings, deed = Earnings(user, catalogue), deeds.won_defence(catalogue.tuning, paid_today(user)["defences"])
        earnings.pay(f"match:{side.match_id}", phrase(_("Ladder defence")), deed.reward)
        side.gains, side.capped = earnings.gains, deed.capped
    score = f"{fought.scores[1]}–{fought.scores[0]}"
    notify(user, phrase(DEFENCE_NOTICES[side.result], score=score), side.get_absolute_url(), "duel")
