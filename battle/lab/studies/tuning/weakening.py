"""One step towards an open meta: see how far ahead each popular item is, then limit it, weaken it or make it dearer."""

from dataclasses import dataclass, field

from battle.lab.jobs.rounds import Run
from battle.lab.studies.meta.combinations import with_copies
from battle.lab.studies.searching.breeding import Breeder
from battle.lab.studies.searching.expedition import Expedition
from battle.lab.studies.searching.pool import Pool
from battle.lab.studies.searching.proving import Mix
from battle.lab.studies.searching.settling import POPULAR
from battle.lab.studies.searching.stock import Item
from battle.lab.studies.tuning.dials import Dial, find_dials, log_odds
from battle.lab.studies.tuning.worksheet import Worksheet
from workshop.content.loadouts import PART_SLOTS, Loadout

TOO_POPULAR = 0.56
RARE = 0.15
# Leads, in log odds: about 59 and 82 wins in 100.
CLEAR, ROUT = 0.35, 1.5


@dataclass
class Lead:
    """The best builds with an item and without, and the log odds between their scores against the mix."""

    item: Item
    share: float
    holder: Loadout
    rival: Loadout
    gap: float

    @property
    def excess(self) -> float:
        """The log odds to take from it, or to give back if below 0."""
        if self.share <= POPULAR:
            return min(0, self.gap + 0.08) * 0.7
        # Parts should tie. A card that several archetypes share has no lead to measure, and needs a push.
        return max(0, self.gap) + (0.15 if self.item[0] in PART_SLOTS else 0.7) * (self.share - POPULAR)


@dataclass
class Weakener:
    sheet: Worksheet
    dials: dict[Item, Dial] = field(default_factory=dict)
    holders: dict[Item, Loadout] = field(default_factory=dict)
    """The last best build with each item. Without it a weakened item looks worse than it is, and gets too much back."""

    def step(self, pool: Pool, mix: Mix, shares: dict[Item, float], damping: float) -> Run[None]:
        leads = yield from self.leads(pool, mix, shares)
        if not (yield from self.limit(pool.expedition, mix, leads)):
            yield from self.adjust(pool.expedition, mix, leads, damping)

    def leads(self, pool: Pool, mix: Mix, shares: dict[Item, float]) -> Run[list[Lead]]:
        expedition = pool.expedition
        former = map(Breeder(pool.stock, 0).fitted, filter(pool.stock.holds, self.holders.values()))
        standings = yield from expedition.scores(mix, [*pool.contenders, *pool.challengers, *former], 360)
        ranked = sorted(standings, key=lambda one: -standings[one].score)
        turned = [item for item, dial in self.dials.items() if dial.position and shares.get(item, 0) < RARE]
        pairs = {}
        for item in [*(item for item, share in shares.items() if share > POPULAR), *turned]:
            holders, rivals = ([one for one in ranked if (item in one.items) == held] for held in (True, False))
            if holders and rivals:
                pairs[item], self.holders[item] = (holders[0], rivals[0]), holders[0]
        standings = yield from expedition.scores(mix, [one for pair in pairs.values() for one in pair], 2400)
        return [
            Lead(item, shares.get(item, 0), holder, rival, log_odds(standings[holder]) - log_odds(standings[rival]))
            for item, (holder, rival) in pairs.items()
        ]

    def limit(self, expedition: Expedition, mix: Mix, leads: list[Lead]) -> Run[bool]:
        """Numbers cannot cure a product of multipliers: a smaller one only hands the lead to the next payload."""
        cards = [one for one in leads if one.share > TOO_POPULAR and one.holder.items.count(one.item) > 1]
        singles = {one.item: with_copies(one.holder, one.item[1], 1) for one in cards}
        standings = yield from expedition.scores(mix, [*singles.values(), *(one.holder for one in cards)], 480)
        is_limited = False
        for lead in cards:
            whole, single = standings[lead.holder], standings[singles[lead.item]]
            if log_odds(whole) - log_odds(single) > ROUT:
                reason = {"why": "copies_multiply", "score": whole.score, "share": single.score}
                is_limited |= self.sheet.try_whole(f"spell.{lead.item[1]}.max_copies", 1, reason)
        for lead in leads:
            if lead.item[0] == "core" and lead.gap > ROUT / 2 and not is_limited:
                slots = expedition.stock.entries[lead.item]["slots"]
                reason = {"why": "slots_multiply", "share": lead.share}
                is_limited |= slots > 2 and self.sheet.try_whole(f"core.{lead.item[1]}.slots", slots - 1, reason)
        return is_limited

    def adjust(self, expedition: Expedition, mix: Mix, leads: list[Lead], damping: float) -> Run[None]:
        # Which parts are best depends on the decks, so they wait until no deck is far ahead.
        if any(one.item[0] not in PART_SLOTS and one.gap > CLEAR for one in leads):
            leads = [one for one in leads if one.item[0] not in PART_SLOTS and one.gap > CLEAR / 2]
        leads = [one for one in leads if one.share > TOO_POPULAR or one.item in self.dials]
        holders = {one.item: one.holder for one in leads if one.item not in self.dials}
        self.dials |= yield from find_dials(expedition, self.sheet, mix, holders)
        in_deck = sum(one.item[0] not in PART_SLOTS and one.share > POPULAR and one.item in self.dials for one in leads)
        for lead in leads:
            # A deck's cards all answer for the one lead that it has.
            blame = 1 if lead.item[0] in PART_SLOTS or lead.share <= POPULAR else 1 / max(1, in_deck) ** 0.5
            reason = {"why": "in_everything", "share": lead.share}
            if dial := self.dials.get(lead.item):
                dial.turn(-lead.excess * damping * blame, is_too_strong=lead.share > POPULAR)
                self.sheet.set(dial.lever.varied, dial.lever.rounded(dial.position, 0.02 / abs(dial.slope)), reason)
            if lead.share > TOO_POPULAR and (not dial or lead.gap > CLEAR):
                cost, first = (
                    one.entry(*lead.item)["point_cost"] for one in (expedition.stock.library, self.sheet.original)
                )
                if cost < first * 2 + 4:
                    self.sheet.try_whole(f"{'.'.join(lead.item)}.point_cost", cost + 2 + first // 4, reason)
