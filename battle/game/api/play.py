from datetime import date, datetime
from typing import Literal

from django.http import HttpRequest
from ninja import Router, Schema, Status

from accounts.access.guards import signed_in, user_of
from accounts.players.daily import next_reset, todays_login
from accounts.players.schemas import Closed, Detail
from battle.game.api.schemas import Payout
from battle.game.rewards.daily import claim_daily_reward
from battle.game.rewards.deeds import daily_amount
from battle.game.rewards.earnings import current_goals
from battle.game.rewards.limits import DailyLimit, daily_limits
from battle.game.shop.buying import buy
from battle.game.shop.items import Inventory, item_or_404
from workshop.content.loadouts import ITEM_KINDS
from workshop.specs.text import title
from workshop.store.releases.current import ReleasedContent

router = Router(tags=["play"], auth=signed_in.api)


class DailyReward(Schema):
    date: date
    streak: int
    claimed: bool
    resource: str
    amount: int
    xp: int
    resets_at: datetime


class Claimed(DailyReward):
    earned: Payout


class DailyLimits(Schema):
    ladder: DailyLimit
    defences: DailyLimit
    gauntlet: DailyLimit
    resets_at: datetime


class GoalProgress(Schema):
    kind: Literal["quest", "achievement"]
    id: str
    name: str
    task: str
    progress: int
    threshold: int
    done: bool


class Purchase(Closed):
    kind: str
    id: str


def _daily_reward(request: HttpRequest, release: ReleasedContent) -> dict[str, object]:
    login, tuning = todays_login(user_of(request)), release.catalogue.tuning
    return {
        "date": login.date,
        "streak": login.streak,
        "claimed": login.reward_claimed,
        "resource": tuning["daily_resource"],
        "amount": daily_amount(tuning, login.streak),
        "xp": tuning["daily_xp"],
        "resets_at": next_reset(),
    }


@router.get("me/daily-reward", response=DailyReward)
def daily_reward(request: HttpRequest) -> dict[str, object]:
    """Today's reward, your streak and when the day ends."""
    return _daily_reward(request, ReleasedContent.current())


@router.post("me/daily-reward", response={200: Claimed, 409: Detail})
def claim(request: HttpRequest) -> dict[str, object]:
    """Claims today's reward. A second claim is 409."""
    release = ReleasedContent.current()
    gains = claim_daily_reward(user_of(request), release.catalogue)
    return {**_daily_reward(request, release), "earned": Payout.of(gains)}


@router.get("me/daily-limits", response=DailyLimits)
def limits(request: HttpRequest) -> dict[str, object]:
    """How many more challenges, won defences and gauntlet runs will pay today."""
    return {**daily_limits(user_of(request), ReleasedContent.current().catalogue.tuning), "resets_at": next_reset()}


@router.get("me/goals", response=list[GoalProgress])
def goals(request: HttpRequest) -> list[dict[str, object]]:
    """Today's quests and every achievement. Each pays by itself when it is met."""
    found, _gains = current_goals(user_of(request), ReleasedContent.current().catalogue)
    return [
        {
            **{name: getattr(goal, name) for name in ("kind", "task", "progress", "done")},
            "id": goal.entry["id"],
            "name": title(goal.entry),
            "threshold": goal.entry["threshold"],
        }
        for goal in found
    ]


@router.get("me/items", response={200: dict[str, list[str]]})
def items(request: HttpRequest) -> dict[str, list[str]]:
    """The ids of the parts, cores and spells that you own, by kind."""
    catalogue, owned = ReleasedContent.current().catalogue, Inventory(user_of(request))
    return {kind: [entry["id"] for entry in catalogue.every(kind) if owned.owns(entry)] for kind in ITEM_KINDS}


@router.post("me/items", response={201: Payout, 404: Detail, 409: Detail})
def buy_item(request: HttpRequest, purchase: Purchase) -> Status[Payout]:
    """Buys an item at its released price. 409 if you own it, cannot afford it or lack the level."""
    catalogue = ReleasedContent.current().catalogue
    return Status(201, Payout.of(buy(user_of(request), catalogue, item_or_404(catalogue, purchase.kind, purchase.id))))
