"""A simulated player's wallet, level, goals and items: what the database holds for a real one."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from accounts.models.levels import advanced
from accounts.models.resources import Resource
from accounts.players.wallet import BEECHNUTS_PER_ACORN, exchange_changes
from battle.game.rewards.deeds import PURCHASE, Deed, Reward, reward_for_goal, reward_for_levels
from battle.game.shop.items import Item, is_affordable
from workshop.content.catalogue import Catalogue, Entry
from workshop.content.loadouts import ITEM_KINDS, is_free
from workshop.specs.enums import Counter

COINS = ACORNS, BEECHNUTS = Resource.EIKELS, Resource.BEUKENOOTJES


def items_of(catalogue: Catalogue) -> list[Item]:
    return [Item(kind, entry) for kind in ITEM_KINDS for entry in catalogue.every(kind)]


class Career:
    def __init__(self, catalogue: Catalogue) -> None:
        self._tuning = catalogue.tuning
        self.level, self._experience, self.xp = 1, 0, 0
        self.balances = dict.fromkeys(Resource.values, 0)
        self.income, self.spending = self.balances.copy(), self.balances.copy()
        """Today's."""
        self.goals_met: set[str] = set()
        self._totals: dict[str, int] = defaultdict(int, {Counter.LEVEL: 1})
        self._today: dict[str, int] = defaultdict(int)
        self._achievements = list(catalogue.every("achievement"))
        self._quests: list[Entry] = []
        self.lacking = [item for item in items_of(catalogue) if not is_free(item.entry, 1)]
        self._lacking_uids = {item.uid for item in self.lacking}

    def start_day(self, quests: list[Entry]) -> None:
        self._quests = list(quests)
        self._today.clear()
        self.income, self.spending = dict.fromkeys(self.income, 0), dict.fromkeys(self.spending, 0)

    def owns(self, entry: Entry) -> bool:
        return entry["uid"] not in self._lacking_uids

    def do(self, deed: Deed) -> None:
        self._pay(deed.reward)
        for counter in deed.counters:
            self._totals[counter] = deed.total_after(counter, self._totals[counter])
            self._today[counter] += deed.steps.get(counter, 0)
        while self._meet(self._quests, self._today, are_quests=True) or self._meet(self._achievements, self._totals):
            pass

    def _meet(self, goals: list[Entry], counts: Mapping[str, int], *, are_quests: bool = False) -> bool:
        due = [goal for goal in goals if counts[goal["counter"]] >= goal["threshold"]]
        for goal in due:
            goals.remove(goal)
            self.goals_met.add(goal["uid"])
            self._totals[Counter.QUESTS_COMPLETED] += are_quests
            self._pay(reward_for_goal(goal))
        return bool(due)

    def _pay(self, reward: Reward) -> None:
        for resource, change in reward.resources.items():
            self.balances[resource] += change
            (self.income if change > 0 else self.spending)[resource] += abs(change)
        before, self.xp = self.level, self.xp + reward.xp
        self.level, self._experience = advanced(self.level, self._experience + reward.xp)
        if self.level > before:
            self._totals[Counter.LEVEL] = self.level
            self._pay(reward_for_levels(self._tuning, self.level - before))

    def shop(self, wished: Collection[str]) -> list[Item]:
        """Buys all that it can, the wished uids first and then the cheapest. Returns all that it newly owns."""
        self.lacking.sort(key=lambda item: (item.uid not in wished, item.entry["price"]))
        gained: list[Item] = []
        # A purchase may meet a goal, which pays for another.
        while bought := self._buy_round():
            gained += bought
            self._lacking_uids -= {item.uid for item in bought}
            self.lacking = [item for item in self.lacking if not self.owns(item.entry)]
        return gained

    def _buy_round(self) -> list[Item]:
        self._exchange_surplus()
        gained = []
        for item in self.lacking:
            entry = item.entry
            if is_affordable(entry, self.level, self.balances):
                self._pay(Reward({entry["price_resource"]: -entry["price"]}))
                self.do(PURCHASE)
            elif not is_free(entry, self.level):
                continue
            gained.append(item)
        return gained

    def _exchange_surplus(self) -> None:
        """Turns the coins that nothing on sale is left to spend on into the other sort, as far as those are needed."""
        spare = self.balances.copy()
        for item in self.lacking:
            if item.entry["unlock_level"] <= self.level:
                spare[item.entry["price_resource"]] -= item.entry["price"]
        acorns, worth_of_beechnuts = spare[ACORNS], spare[BEECHNUTS] // BEECHNUTS_PER_ACORN
        if acorns < 0 < worth_of_beechnuts:
            self._pay(Reward(exchange_changes(min(-acorns, worth_of_beechnuts))))
        elif worth_of_beechnuts < 0 < acorns:
            self._pay(Reward(exchange_changes(-min(acorns, -worth_of_beechnuts))))
