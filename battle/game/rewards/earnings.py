"""All that one deed pays: its own reward, the goals that it completes and the levels that those bring."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypedDict

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import PlayerAchievement, User
from accounts.models.prepared import insert
from accounts.players import wallet
from accounts.players.locking import players_locked
from accounts.players.notices import notify
from accounts.players.phrases import Phrase, phrase
from accounts.players.progress import bump, fresh_stats, record_achievement
from battle.game.rewards.deeds import Deed, Reward, reward_for_goal, reward_for_levels
from battle.game.rewards.goals import PlayerGoal, achievements_of, counters_of, quest_key, quests_of
from battle.models import GoalCounter
from workshop.content.catalogue import Catalogue, Entry
from workshop.specs.text import title

NAMED_AT_ONCE = 6


class Gains(TypedDict):
    xp: int
    resources: dict[str, int]
    level: int | None
    """The level reached, if it rose."""
    goals: list[Phrase]


def no_gains() -> Gains:
    return Gains(xp=0, resources={}, level=None, goals=[])


class Earnings:
    def __init__(self, user: User, catalogue: Catalogue) -> None:
        self.user, self.catalogue, self.gains = user, catalogue, no_gains()

    def pay(self, key: str, reason: Phrase, reward: Reward) -> None:
        if reward.xp or any(reward.resources.values()):
            self.add(wallet.pay(self.user, key, reason, reward.resources, reward.xp))

    def add(self, receipt: wallet.Receipt | None) -> None:
        if receipt is None:
            return
        self.gains["xp"] += receipt.xp
        for resource, amount in receipt.resources.items():
            self.gains["resources"][resource] = self.gains["resources"].get(resource, 0) + amount
        if receipt.levels_gained:
            level = self.gains["level"] = self.user.stats.level
            reason = phrase(_("Reached level %(level)s"), level=level)
            self.pay(f"level:{level}", reason, reward_for_levels(self.catalogue.tuning, receipt.levels_gained))

    def count(self, deed: Deed) -> None:
        today, stored, rows = timezone.localdate(), counters_of(self.user), []
        for counter in deed.counters:
            total, on_day = stored.get(counter, (0, 0))
            total, on_day = deed.total_after(counter, total), on_day + deed.steps.get(counter, 0)
            rows.append(GoalCounter(user_id=self.user.pk, counter=counter.value, total=total, day=today, on_day=on_day))
        insert(*rows, unique=("user_id", "counter"))

    def meet_goals(self) -> None:
        """Goes round again, because a goal's reward may complete another."""
        while due := [goal for goal in goals_of(self.user, self.catalogue) if goal.is_due]:
            achievements = [goal.entry for goal in due if goal.kind == "achievement"]
            if len(achievements) > NAMED_AT_ONCE:
                self._reward_together(achievements)
            else:
                for goal in due:
                    self._reward(goal)

    def _reward_together(self, achievements: list[Entry]) -> None:
        """A release may bring hundreds that a veteran has already met."""
        PlayerAchievement.objects.bulk_create(
            PlayerAchievement(user=self.user, achievement_id=entry["uid"]) for entry in achievements
        )
        resources: dict[str, int] = defaultdict(int)
        for entry in achievements:
            resources[entry["reward_resource"]] += entry["reward"]
        reason = phrase(_("Achievements earned: %(count)s"), count=len(achievements))
        notify(self.user, reason, reverse("achievements"), "achievement")
        self.gains["goals"].append(reason)
        xp = sum(entry["reward_xp"] for entry in achievements)
        self.add(wallet.pay(self.user, f"achievement:{achievements[0]['uid']}", reason, resources, xp))

    def _reward(self, goal: PlayerGoal) -> None:
        entry = goal.entry
        if goal.kind == "quest":
            key = quest_key(entry, timezone.localdate())
            reason = phrase(_("Quest complete: %(name)s"), name=lambda: title(entry))
            bump(self.user, quests_completed=1)
        else:
            key = f"achievement:{entry['uid']}"
            reason = phrase(_("Achievement earned: %(name)s"), name=lambda: title(entry))
            record_achievement(self.user, entry["uid"])
            notify(self.user, reason, reverse("achievements"), "achievement")
        self.gains["goals"].append(reason)
        reward = reward_for_goal(entry)
        # Even a payment of nothing, since it marks a quest as done.
        self.add(wallet.pay(self.user, key, reason, reward.resources, reward.xp))


def goals_of(user: User, catalogue: Catalogue) -> list[PlayerGoal]:
    return quests_of(user, catalogue) + achievements_of(user, catalogue)


@contextmanager
def earning(user: User, catalogue: Catalogue) -> Iterator[Earnings]:
    """One transaction for a deed and all that follows from it. Read `gains` after the block."""
    with players_locked(user.pk):
        fresh_stats(user)
        earnings = Earnings(user, catalogue)
        yield earnings
        earnings.meet_goals()


def catch_up(user: User, catalogue: Catalogue) -> Gains:
    """Pays the goals that were met without a deed: by time played, a new friend or a release."""
    with earning(user, catalogue) as earnings:
        pass
    return earnings.gains


def current_goals(user: User, catalogue: Catalogue) -> tuple[list[PlayerGoal], Gains]:
    """Takes the lock only when something is due."""
    goals = goals_of(user, catalogue)
    if not any(goal.is_due for goal in goals):
        return goals, no_gains()
    gains = catch_up(user, catalogue)
    return goals_of(user, catalogue), gains
