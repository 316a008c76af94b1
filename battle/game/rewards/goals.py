"""Where a player stands on each achievement and on today's quests."""

import random
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import Payment, PlayerAchievement, User
from accounts.models.prepared import Prepared, Slot
from battle.models import GoalCounter
from workshop.content.catalogue import Catalogue, Entry
from workshop.specs.enums import Counter

TASKS: dict[str, StrOrPromise] = {
    Counter.LADDER_MATCHES: ngettext_lazy("Play %(n)d ladder match", "Play %(n)d ladder matches", "n"),
    Counter.LADDER_WINS: ngettext_lazy("Win %(n)d ladder match", "Win %(n)d ladder matches", "n"),
    Counter.DUELS_WON: ngettext_lazy("Win %(n)d duel on the ladder", "Win %(n)d duels on the ladder", "n"),
    Counter.CLEAN_SWEEPS: ngettext_lazy("Win every duel of %(n)d match", "Win every duel of %(n)d matches", "n"),
    Counter.SPELL_WINS: ngettext_lazy("Win %(n)d match with a deck", "Win %(n)d matches with a deck", "n"),
    Counter.GAUNTLET_RUNS: ngettext_lazy("Run the gauntlet %(n)d time", "Run the gauntlet %(n)d times", "n"),
    Counter.WAVES_CLEARED: ngettext_lazy("Clear %(n)d wave", "Clear %(n)d waves", "n"),
    Counter.ITEMS_BOUGHT: ngettext_lazy("Buy %(n)d item in the shop", "Buy %(n)d items in the shop", "n"),
    Counter.DAILY_REWARDS: ngettext_lazy("Claim %(n)d daily reward", "Claim %(n)d daily rewards", "n"),
    Counter.BUILDS_COPIED: ngettext_lazy(
        "Copy %(n)d build from the gallery", "Copy %(n)d builds from the gallery", "n"
    ),
    Counter.BUILDS_SHARED: ngettext_lazy("Share %(n)d build", "Share %(n)d builds", "n"),
    Counter.BEST_WAVE: ngettext_lazy("Clear %(n)d wave in one run", "Clear %(n)d waves in one run", "n"),
    Counter.WIN_STREAK: ngettext_lazy("Win %(n)d match in a row", "Win %(n)d matches in a row", "n"),
    Counter.LOGIN_STREAK: ngettext_lazy("Visit on %(n)d day in a row", "Visit on %(n)d days in a row", "n"),
    Counter.LEVEL: ngettext_lazy("Reach level %(n)d", "Reach level %(n)d", "n"),
    Counter.FRIENDS: ngettext_lazy("Make %(n)d friend", "Make %(n)d friends", "n"),
    Counter.QUESTS_COMPLETED: ngettext_lazy("Complete %(n)d quest", "Complete %(n)d quests", "n"),
    Counter.PLAY_MINUTES: ngettext_lazy("Play for %(n)d minute", "Play for %(n)d minutes", "n"),
}


@dataclass(frozen=True)
class PlayerGoal:
    kind: str
    entry: Entry
    count: int
    done: bool

    @property
    def is_due(self) -> bool:
        return not self.done and self.count >= self.entry["threshold"]

    @property
    def progress(self) -> int:
        return int(self.entry["threshold"] if self.done else min(self.count, self.entry["threshold"]))

    @property
    def percent(self) -> int:
        return int(100 * self.progress // self.entry["threshold"])

    @property
    def task(self) -> str:
        return task_of(self.entry["counter"], self.entry["threshold"])


def task_of(counter: str, n: int) -> str:
    return TASKS[counter] % {"n": n}


@lru_cache(maxsize=2)
def quests_on(catalogue: Catalogue, day: date) -> list[Entry]:
    """The same for every player. Each quest draws its own lot, so publishing another displaces at most one."""
    lots = sorted(catalogue.every("quest"), key=lambda quest: random.Random(f"{day} {quest['uid']}").random())
    return lots[: catalogue.tuning["daily_quests"]]


def quest_key(quest: Entry, day: date) -> str:
    return f"quest:{day}:{quest['uid']}"


@Prepared
def _counters(user: Slot) -> QuerySet[GoalCounter, tuple[str, int, date, int]]:
    return GoalCounter.objects.filter(user=user).values_list("counter", "total", "day", "on_day")


@Prepared
def _paid_keys(user: Slot, keys: Slot) -> QuerySet[Payment, str]:
    return Payment.objects.filter(user=user, key__in=keys).values_list("key", flat=True)


@Prepared
def _earned(user: Slot) -> QuerySet[PlayerAchievement, str]:
    return PlayerAchievement.objects.filter(user=user).values_list("achievement_id", flat=True)


def counters_of(user: User) -> dict[str, tuple[int, int]]:
    """Each one's total, and how far it has moved today."""
    today = timezone.localdate()
    return {counter: (total, on_day if day == today else 0) for counter, total, day, on_day in _counters(user.pk)}


def quests_of(user: User, catalogue: Catalogue) -> list[PlayerGoal]:
    today = timezone.localdate()
    quests = {quest_key(quest, today): quest for quest in quests_on(catalogue, today)}
    counts = {counter: on_day for counter, (_total, on_day) in counters_of(user).items()}
    paid = set(_paid_keys(user.pk, list(quests)))
    return [PlayerGoal("quest", quest, counts.get(quest["counter"], 0), key in paid) for key, quest in quests.items()]


def achievements_of(user: User, catalogue: Catalogue) -> list[PlayerGoal]:
    stats = user.stats
    counts: dict[str, int] = {
        **{counter: total for counter, (total, _on_day) in counters_of(user).items()},
        Counter.LEVEL: stats.level,
        Counter.FRIENDS: stats.friends_count,
        Counter.QUESTS_COMPLETED: stats.quests_completed,
        Counter.PLAY_MINUTES: stats.play_time_minutes,
        Counter.BEST_WAVE: stats.gauntlet_waves,
    }
    earned = set(_earned(user.pk))
    return [
        PlayerGoal("achievement", entry, counts.get(entry["counter"], 0), entry["uid"] in earned)
        for entry in catalogue.every("achievement")
    ]
