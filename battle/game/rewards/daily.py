"""The daily reward."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players import daily
from accounts.players.refusals import NotAllowed
from battle.game.rewards.deeds import daily_amount, daily_claim
from battle.game.rewards.earnings import Gains, earning
from workshop.content.catalogue import Catalogue, Entry

DAYS_SHOWN = 7


@dataclass(frozen=True)
class StreakDay:
    number: int
    amount: int


def week_of(tuning: Entry, streak: int) -> list[StreakDay]:
    first = streak - (streak - 1) % DAYS_SHOWN
    return [StreakDay(number, daily_amount(tuning, number)) for number in range(first, first + DAYS_SHOWN)]


def claim_daily_reward(user: User, catalogue: Catalogue) -> Gains:
    with earning(user, catalogue) as earnings:
        login = daily.todays_login(user)
        deed = daily_claim(catalogue.tuning, login.streak)
        if (receipt := daily.claim(login, deed.reward.resources, deed.reward.xp)) is None:
            raise NotAllowed(_("You have already claimed today's reward."))
        earnings.add(receipt)
        earnings.count(deed)
    return earnings.gains
