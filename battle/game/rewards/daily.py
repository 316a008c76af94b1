"""The daily reward."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players import daily
from accounts.players.refusals import NotAllowed
from battle.game.rewards.earnings import Gains, earning
from workshop.content.catalogue import Catalogue, Entry
from workshop.specs.enums import Counter

DAYS_SHOWN = 7


@dataclass(frozen=True)
class StreakDay:
    number: int
    amount: int


def daily_amount(tuning: Entry, streak: int) -> int:
    return int(tuning["daily_reward"] + tuning["daily_streak_bonus"] * (min(streak, tuning["daily_streak_days"]) - 1))


def week_of(tuning: Entry, streak: int) -> list[StreakDay]:
    first = streak - (streak - 1) % DAYS_SHOWN
    return [StreakDay(number, daily_amount(tuning, number)) for number in range(first, first + DAYS_SHOWN)]


def claim_daily_reward(user: User, catalogue: Catalogue) -> Gains:
    tuning = catalogue.tuning
    with earning(user, catalogue) as earnings:
        login = daily.todays_login(user)
        amounts = {tuning["daily_resource"]: daily_amount(tuning, login.streak)}
        if (receipt := daily.claim(login, amounts, tuning["daily_xp"])) is None:
            raise NotAllowed(_("You have already claimed today's reward."))
        earnings.add(receipt)
        earnings.count({Counter.DAILY_REWARDS: 1}, {Counter.LOGIN_STREAK: login.streak})
    return earnings.gains
