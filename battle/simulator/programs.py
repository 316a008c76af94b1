"""A deck's reading and the casts of traits, as the steps that the kernel plays."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from battle.engine import constants as c
from battle.engine.constants import Budget
from battle.engine.layout import dtype_of
from battle.engine.setup import CARD_SIZE, INSTRUCTION_SIZE, Step
from battle.simulator.packer import PackedKit, Packer, fill, ticks_in
from battle.simulator.traits import Place, TraitTable, Wanted, action_named, own_hit_traits
from workshop.content.catalogue import Entry
from workshop.content.decks import Cast, DeckReading, Play, is_gate
from workshop.content.resonances import Link
from workshop.specs.enums import CoreFeature, LogicOp, SpellType, TriggerOn

NO_CARD = bytes(CARD_SIZE)
STEP = dtype_of(Step)
TRIGGERS = {TriggerOn.HIT: c.ON_HIT, TriggerOn.EXPIRE: c.ON_EXPIRY, TriggerOn.TIMER: c.ON_TIMER}
GATES = {
    LogicOp.EVERY_N_SHOTS: (c.EVERY_N, "every_n"),
    LogicOp.IF_HP_BELOW: (c.HP_BELOW, "hp_below"),
    LogicOp.IF_ENEMY_NEARBY: (c.ENEMY_NEARBY, "nearby_distance"),
}


def resonances_of(reading: DeckReading, group: tuple[int, ...]) -> tuple[tuple[Link, ...], float, bool]:
    """The links that touch a group, their damage factor, and whether the budget keeps any from casting with it."""
    slots = set(group)
    links = tuple(link for link in reading.links if not slots.isdisjoint(link.slots))
    factor = 1.0
    for link in links:
        factor = min(factor * link.recipe["damage_mul"], float(c.MOST_DAMAGE))
    return links, factor, any(link.later in slots for link in reading.links[c.RESONANCES :])


class StepRow(NamedTuple):
    """A Step's fields in order. NumPy takes a list of these far quicker than it takes them one by one."""

    op: int
    trigger: int = c.NO_TRIGGER
    open: bool = False
    takes_memory: bool = False
    source: int = 0
    price: float = 0
    value: float = 0
    delay: float = 0
    card: int = 0
    skip_to: int = 0
    modifiers: int = 0
    payload: Place = (0, 0)


class Program:
    """All of a kit but its stats."""

    def __init__(self, packer: Packer, side: int, reading: DeckReading, wanted: Iterable[Wanted]) -> None:
        self.packer, self.side, self.reading, self.wanted = packer, side, reading, list(wanted)
        self.steps: list[StepRow] = []
        self.notes: list[tuple[Play | None, tuple[Link, ...]]] = []
        """What each step stands for, to explain the events that name it."""
        self.casts: dict[int, Cast] = {}
        """By first step."""
        self.spans: dict[int, list[tuple[Cast, Place]]] = {}
        self.cards: list[bytes] = []
        self.places: dict[str, int] = {}
        """Of each spell that is cast for free, among the cards."""
        self.brought = {(0, card["id"]) for card in reading.cards if card}
        """The spells whose traits are among the wanted, each with the status that it came with."""
        self.payloads: dict[Play, Place] = {}
        self.resonances: dict[tuple[int, ...], tuple[tuple[Link, ...], float, bool]] = {}

    def pack(self, head: Any) -> PackedKit:
        reading = self.reading
        if not (reading.streams or self.wanted):
            return PackedKit(head)
        for card in reading.cards:
            is_packed = card and card["type"] in (SpellType.ACTION, SpellType.MODIFIER)
            self.cards.append(self.packer.card(card, self.side) if card and is_packed else NO_CARD)
        if reading.core:
            self.pack_core(head["deck"], reading.core)
        self.table = TraitTable(self.packer, self.side, reading.cards, self.add_free_cast)
        # The list grows as it is read, by the traits of the spells that these cast.
        for wanted in self.wanted:
            self.table.add(wanted)
        cards = self.cards if self.steps else []
        lists = b"".join(cards) + np.array(self.steps, STEP).tobytes() + self.table.pack(head["index"])
        counts = len(cards), len(self.steps), len(self.table.rows), len(self.table.instructions) // INSTRUCTION_SIZE
        return PackedKit(head, lists, counts, bool(reading.streams) or self.table.needs_full)

    def pack_core(self, deck: Any, core: Entry) -> None:
        seconds = core["cast_delay"], core["recharge_time"]
        fill(
            deck,
            core=(core["mana_max"], core["mana_regen"] * c.DT, *map(ticks_in, seconds)),
            remembers=self.reading.has(CoreFeature.PERSISTENT_MEMORY),
            shuffles=self.reading.has(CoreFeature.SHUFFLE_DECK),
            core_source=self.packer.sources.number(self.side, "core", core["id"]),
            stream_count=len(self.reading.streams),
        )
        for number, passes in enumerate(self.reading.streams):
            stream = deck["streams"][number]
            stream["lengths"] = len(passes[0]), len(passes[1])
            for lap, casts in enumerate(passes):
                places = [self.add_cast(cast) for cast in casts]
                stream["casts"][lap * c.SLOTS : lap * c.SLOTS + len(places)] = places
        if self.reading.always:
            deck["always"] = self.add_span([self.reading.always])

    def source_of(self, spell: Entry) -> int:
        return self.packer.sources.number(self.side, "spell", spell["id"])

    def add(self, step: StepRow, play: Play | None = None, links: tuple[Link, ...] = ()) -> None:
        self.steps.append(step)
        self.notes.append((play, links))

    def add_cast(self, cast: Cast) -> Place:
        """Once, whichever passes have it. Its first slot finds it quicker than its hash would."""
        alike = self.spans.setdefault(cast[0].slot if cast else -1, [])
        for known, span in alike:
            if known is cast or known == cast:
                return span
        span = self.add_span(cast)
        alike.append((cast, span))
        self.casts[span[0]] = cast
        return span

    def add_span(self, plays: Iterable[Play]) -> Place:
        for play in plays:
            self.add_payloads(play)
        start = len(self.steps)
        for play in plays:
            self.add_play(play)
        return start, len(self.steps)

    def add_payloads(self, play: Play) -> None:
        """Payloads are written first, and once, however often a loop repeats their carrier."""
        if play.payload and play.payload not in self.payloads:
            self.payloads[play.payload] = self.add_span([play.payload])
        for governed in play.then:
            self.add_payloads(governed)

    def add_play(self, play: Play) -> None:
        card, gate = self.reading.card(play.slot), None
        source = self.source_of(card)
        if card["type"] == SpellType.ACTION:
            self.add_action(play, source)
        elif card["type"] != SpellType.LOGIC:
            modifiers = 1 << play.slot if card["type"] == SpellType.MODIFIER else 0
            self.add(StepRow(c.PLAY, source=source, price=self.reading.price(play), modifiers=modifiers), play)
        elif is_gate(card):
            (op, threshold), gate = GATES[card["logic_op"]], len(self.steps)
            self.add(StepRow(op, source=source, card=play.slot, value=card[threshold]), play)
        elif play.repeats < card["loop_count"]:
            self.add(StepRow(c.OVERRUN, source=source, card=Budget.LOOP_COUNT), play)
        for governed in play.then * play.repeats:
            self.add_play(governed)
        if gate is not None:
            self.steps[gate] = self.steps[gate]._replace(skip_to=len(self.steps))

    def add_action(self, play: Play, source: int) -> None:
        reading = self.reading
        if reading.links and play.group not in self.resonances:
            self.resonances[play.group] = resonances_of(reading, play.group)
        links, factor, too_many = self.resonances.get(play.group, ((), 1, False))
        step = StepRow(
            c.ACT,
            takes_memory=True,
            source=source,
            price=reading.price(play),
            value=factor,
            card=play.slot,
            modifiers=sum(1 << slot for slot in reading.of_type(play.group, SpellType.MODIFIER)),
        )
        trigger = None if play.trigger is None else reading.card(play.trigger)
        if trigger and play.payload:
            on, payload = TRIGGERS[trigger["trigger_on"]], self.payloads[play.payload]
            step = step._replace(trigger=on, delay=trigger["trigger_delay"], payload=payload)
        self.add(step, play, links)
        if trigger and not play.payload:
            self.add(StepRow(c.OVERRUN, source=self.source_of(trigger), card=Budget.PAYLOAD_DEPTH), play)
        for link in reading.links[: c.RESONANCES] if links else ():
            if link.later in play.group:
                self.add_resonance(link)
        if too_many:
            self.add(StepRow(c.OVERRUN, source=source, card=Budget.RESONANCES), play)

    def add_resonance(self, link: Link) -> None:
        source = self.packer.sources.number(self.side, "resonance", link.recipe["id"])
        self.add(StepRow(c.RESONATE, source=source), links=(link,))
        if result := action_named(self.packer.library, link.recipe["result_spell_id"]):
            self.add_free_cast(result, links=(link,))

    def add_free_cast(self, spell: Entry, holder: int = 0, links: tuple[Link, ...] = ()) -> Place:
        if spell["id"] not in self.places:
            self.places[spell["id"]] = len(self.cards)
            self.cards.append(self.packer.card(spell, self.side))
        if (holder, spell["id"]) not in self.brought:
            self.brought.add((holder, spell["id"]))
            self.wanted += own_hit_traits(self.packer.library, spell, holder)
        self.add(StepRow(c.ACT, source=self.source_of(spell), card=self.places[spell["id"]], value=1), links=links)
        return len(self.steps) - 1, len(self.steps)
