"""One step towards an open meta: see how far ahead each popular item is, then limit it, weaken it or make it dearer."""

from dataclasses import dataclass, field

import numpy as np

from battle.lab.jobs.rounds import Run
from battle.lab.studies.meta.combinations import with_copies
from battle.lab.studies.searching.expedition import Expedition
from battle.lab.studies.searching.pool import Pool, holders_among
from battle.lab.studies.searching.proving import Mix
from battle.lab.studies.searching.settling import MOST_SHARE
from battle.lab.studies.searching.stock import Item, Stock
from battle.lab.studies.tuning.dials import Dial, find_dials, log_odds
from battle.lab.studies.tuning.handicaps import handicaps
from battle.lab.studies.tuning.worksheet import Worksheet
from workshop.content.loadouts import PART_SLOTS, Loadout

RARE, AIM, NEARLY_ALL = 0.15, 0.5, 0.9
"""Shares of the mix. The aim is below the goal, since a fresh search finds other builds and has other luck."""
# Leads, in log odds: about 52, 59 and 82 wins in 100.
SLIGHT, CLEAR, ROUT = 0.08, 0.35, 1.5
RUNNERS_UP = 6


@dataclass
class Lead:
    """The best builds with an item and without, and the log odds between their scores against the mix."""

    item: Item
    share: float
    holder: Loadout
    rival: Loadout
    gap: float

    @property
    def is_popular(self) -> bool:
        return self.share > (MOST_SHARE if self.item[0] in PART_SLOTS else AIM)


@dataclass
class Weakener:
    sheet: Worksheet
    dials: dict[Item, Dial] = field(default_factory=dict)
    ruling: set[Item] = field(default_factory=set)
    """Those that were in nearly all of the last mix."""

    def step(self, pool: Pool, mix: Mix, shares: dict[Item, float]) -> Run[None]:
        standings = yield from pool.expedition.scores(mix, [*pool.leaders, *pool.contenders, *pool.challengers], 480)
        ranked = sorted(standings, key=lambda one: -standings[one].score)
        leads = {}
        for item in pool.stock.entries:
            holder, rival = (next((one for one in ranked if (item in one.items) == held), None) for held in (1, 0))
            if holder and rival:
                gap = log_odds(standings[holder]) - log_odds(standings[rival])
                leads[item] = Lead(item, shares.get(item, 0), holder, rival, gap)
        popular = [one for one in leads.values() if one.is_popular]
        ruled, self.ruling = self.ruling, {one.item for one in popular if one.share > NEARLY_ALL}
        # Numbers get a try first, since a limit takes whole decks away.
        if (yield from self.limit(pool.expedition, mix, [one for one in popular if one.item in ruled & self.ruling])):
            return
        found = yield from find_dials(pool.expedition, self.sheet, mix, {one.item: one.holder for one in popular})
        self.dials |= found
        taken = yield from self._handicaps(pool, leads, found)
        is_beyond_numbers = any(odds > ROUT / 2 and item not in found for item, odds in taken.items())
        if is_beyond_numbers and (yield from self.limit(pool.expedition, mix, popular)):
            return
        for item, odds in taken.items():
            self._take(pool.stock, leads[item], odds, (found if odds > 0 else self.dials).get(item))

    def limit(self, expedition: Expedition, mix: Mix, leads: list[Lead]) -> Run[bool]:
        """Numbers cannot cure a product of multipliers: a smaller one only hands the lead to the next payload."""
        cards = [one for one in leads if one.holder.items.count(one.item) > 1]
        cards.sort(key=lambda one: -one.share * one.holder.items.count(one.item))
        singles = {one.item: with_copies(one.holder, one.item[1], 1) for one in cards}
        standings = yield from expedition.scores(mix, [*singles.values(), *(one.holder for one in cards)], 480)
        for lead in cards:
            whole, single = standings[lead.holder], standings[singles[lead.item]]
            reason = {"why": "copies_multiply", "score": whole.score, "share": single.score}
            path = f"spell.{lead.item[1]}.max_copies"
            if log_odds(whole) - log_odds(single) > ROUT and self.sheet.try_whole(path, 1, reason):
                return True
        for lead in leads:
            if lead.item[0] == "core" and lead.gap > ROUT / 2:
                slots = expedition.stock.entries[lead.item]["slots"]
                reason = {"why": "slots_multiply", "share": lead.share}
                if slots > 2 and self.sheet.try_whole(f"core.{lead.item[1]}.slots", slots - 1, reason):
                    return True
        return False

    def _handicaps(self, pool: Pool, leads: dict[Item, Lead], dials: dict[Item, Dial]) -> Run[dict[Item, float]]:
        """The log odds to take from each item, or below 0 to give back."""
        popular = {item: one for item, one in leads.items() if one.is_popular}
        runners_up = [one for one in pool.champions() if one not in pool.leaders][:RUNNERS_UP]
        builds = list(dict.fromkeys([*pool.leaders, *(one.rival for one in popular.values()), *runners_up]))
        yield from pool.meet(builds, 320)
        items, holders = holders_among(builds)
        # Only a popular item has been challenged, so only its rivals are as good as they can be.
        aims = np.array([AIM if item in popular else 1 for item in items])
        preference = np.array([dials[item].handiness if item in dials else 0 for item in items])
        start = np.array([-self._owed(leads[item]) if item in leads else 0 for item in items])
        taken = handicaps(pool.table(builds), holders, aims, preference, start)
        return {item: odds for item, odds in zip(items, taken.tolist(), strict=True) if abs(odds) > SLIGHT}

    def _owed(self, lead: Lead) -> float:
        """The log odds to give back to an item that has been weakened out of the mix."""
        dial = self.dials.get(lead.item)
        return max(0, -lead.gap - SLIGHT) * 0.6 if dial and dial.position and lead.share < RARE else 0

    def _take(self, stock: Stock, lead: Lead, odds: float, dial: Dial | None) -> None:
        reason = {"why": "in_everything", "share": lead.share}
        if odds > 0 and lead.gap < -SLIGHT * 2:
            return  # A build without it is already ahead, and the next mix will show that.
        if dial:
            # Where no rival has been found the table asks for too much, and the next search may find one.
            most = max(0, lead.gap) + (CLEAR if lead.item[0] in PART_SLOTS else ROUT / 2)
            dial.turn(-min(odds, most), is_too_strong=odds > 0)
            self.sheet.set(dial.lever.varied, dial.lever.rounded(dial.position, 0.02 / abs(dial.slope)), reason)
        if odds > 0 and lead.share > MOST_SHARE and (not dial or lead.gap > ROUT / 2):
            cost, first = (one.entry(*lead.item)["point_cost"] for one in (stock.library, self.sheet.original))
            if cost < first * 2 + 4:
                self.sheet.try_whole(f"{'.'.join(lead.item)}.point_cost", cost + 2 + first // 4, reason)
