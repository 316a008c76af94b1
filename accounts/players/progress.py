"""Changes to a player's stats. Each leaves `user.stats` up to date."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Board, PlayerAchievement, PlayerStats, Season, User
from accounts.models.levels import advanced
from accounts.models.prepared import Prepared, Slot, save_columns
from accounts.players.boards.ranks import MAX_SCORE, move_scores, set_score
from accounts.players.locking import players_locked
from accounts.players.notices import notify
from accounts.players.phrases import phrase
from accounts.players.refusals import NotAllowed
from accounts.players.seasons import carry_over, season_being_closed

# A gauntlet score counts waves first, then hundredths of a second saved.
WAVE_WORTH = 10_000_000


@Prepared
def _stats(user: Slot) -> QuerySet[Any]:
    ended = Season.objects.filter(number__gte=OuterRef("season"))
    return PlayerStats.objects.filter(user=user).annotate(is_behind=Exists(ended))


def stats_of(user: User) -> PlayerStats:
    """As they are stored now. The account may have been deleted while its request was under way."""
    stats: PlayerStats | None = _stats.first(user.pk)
    if stats is None:
        raise NotAllowed(gettext("You were signed out, so that was not done. Sign in and try again."))
    user.stats = stats
    return stats


def fresh_stats(user: User) -> PlayerStats:
    """Call it before changing them, with the player locked: a season that has ended must get them as they are."""
    stats: Any = stats_of(user)
    if stats.is_behind and (season := season_being_closed()):
        carry_over(season, [user.pk])
        stats_of(user)
    return user.stats


def add_experience(user: User, xp: int) -> int:
    """Returns the levels gained. Rewards go through `wallet.pay`, which makes a retry harmless."""
    with players_locked(user.pk):
        stats = fresh_stats(user)
        before = stats.level
        stats.level, stats.experience = advanced(stats.level, stats.experience + xp)
        stats.total_experience += xp
        save_columns(stats, "level", "experience", "total_experience")
        # The level only ever rises with the total, so the total alone orders by level and then by total.
        set_score(Board.LEVEL, user, stats.total_experience)
        if stats.level > before:
            text = phrase(_("You reached level %(level)s!"), level=stats.level)
            notify(user, text, reverse("leaderboard", args=[Board.LEVEL]) + "?view=around", "trophy")
    return stats.level - before


def bump(user: User, quests_completed: int = 0, items_collected: int = 0) -> None:
    with players_locked(user.pk):
        stats = fresh_stats(user)
        stats.quests_completed += quests_completed
        stats.items_collected += items_collected
        save_columns(stats, "quests_completed", "items_collected")


def record_achievement(user: User, achievement_id: str) -> bool:
    """Whether the player had not earned it before."""
    return PlayerAchievement.objects.get_or_create(user=user, achievement_id=achievement_id)[1]


def store_rating(user: User, points: int, mu: float, sigma: float, *, took_part: bool) -> None:
    """Call it with the player locked, after `fresh_stats`. Players see the points, and the board sorts by them."""
    stats = user.stats
    stats.rating, stats.rating_mu, stats.rating_sigma = max(points, 0), mu, sigma
    stats.took_part |= took_part
    save_columns(stats, "rating", "rating_mu", "rating_sigma", "took_part")
    set_score(Board.RATING, user, stats.rating)


def set_ratings(stats: list[PlayerStats]) -> None:
    """Stores the changed ratings of many players. Call it with them locked."""
    PlayerStats.objects.bulk_create(
        stats, update_conflicts=True, unique_fields=["user"], update_fields=["rating", "rating_mu"]
    )
    move_scores(Board.RATING, {each.pk: each.rating or 0 for each in stats})


def gauntlet_score(waves: int, seconds: float) -> int:
    return min(waves * WAVE_WORTH + max(WAVE_WORTH - 1 - round(seconds * 100), 0), MAX_SCORE) if waves else 0


def record_gauntlet(user: User, waves: int, seconds: float) -> bool:
    """Keeps the run if it cleared more waves than the player's best, or as many in less time, and says whether."""
    score = gauntlet_score(waves, seconds)
    with players_locked(user.pk):
        stats = fresh_stats(user)
        if score <= gauntlet_score(stats.gauntlet_waves, stats.gauntlet_seconds):
            return False
        stats.gauntlet_waves, stats.gauntlet_seconds = waves, seconds
        save_columns(stats, "gauntlet_waves", "gauntlet_seconds")
        set_score(Board.GAUNTLET, user, score)
    return True


def enter_boards(user: User) -> None:
    """Gives back the standings that a ban took away."""
    with players_locked(user.pk):
        stats = fresh_stats(user)
        set_score(Board.LEVEL, user, stats.total_experience)
        if stats.rating is not None:
            set_score(Board.RATING, user, stats.rating)
        if stats.gauntlet_waves:
            set_score(Board.GAUNTLET, user, gauntlet_score(stats.gauntlet_waves, stats.gauntlet_seconds))


def figures_of(score: int, board: str) -> dict[str, float]:
    """The stats that a score was made from."""
    if board == Board.LEVEL:
        return {"level": advanced(1, score)[0], "total_experience": score}
    if board == Board.RATING:
        return {"rating": score}
    waves, saved = divmod(score, WAVE_WORTH)
    return {"gauntlet_waves": waves, "gauntlet_seconds": (WAVE_WORTH - 1 - saved) / 100}
