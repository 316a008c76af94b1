"""A deck's reading and a screw's hooks, as the steps that the kernel plays."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from battle.engine import constants as c
from battle.engine.constants import Budget
from battle.simulator.bodies import fill, pack_status
from battle.simulator.sources import Sources
from workshop.content.catalogue import Entry, Library
from workshop.content.decks import Cast, DeckReading, Play, is_gate, read_deck
from workshop.content.resonances import Link
from workshop.specs.enums import ActionKind, CoreFeature, Hook, LogicOp, SpellType, TriggerOn

HOOK_FIELDS = {
    Hook.ON_HIT: "on_hit",
    Hook.ON_TICK: "on_tick",
    Hook.ON_WALL_COLLISION: "on_wall_collision",
    Hook.ON_FIRE_PROJECTILE: "on_fire_projectile",
}
ACTION_KINDS = {ActionKind.PROJECTILE: c.PROJECTILE, ActionKind.ZONE: c.ZONE, ActionKind.SUMMON: c.SUMMON}
TRIGGERS = {TriggerOn.HIT: c.ON_HIT, TriggerOn.EXPIRE: c.ON_EXPIRY, TriggerOn.TIMER: c.ON_TIMER}
GATES = {
    LogicOp.EVERY_N_SHOTS: (c.EVERY_N, "every_n"),
    LogicOp.IF_HP_BELOW: (c.HP_BELOW, "hp_below"),
    LogicOp.IF_ENEMY_NEARBY: (c.ENEMY_NEARBY, "nearby_distance"),
}


@lru_cache(maxsize=256)
def ticks_in(seconds: float) -> int:
    """How long a float32 countdown from here takes."""
    steps = np.full(int(seconds * c.TICKS_PER_SECOND * 1.01) + 3, c.DT, np.float32)
    steps[0] = seconds
    return int(np.argmax(np.subtract.accumulate(steps) <= 0))


def hooks_of(library: Library, build: Entry) -> dict[int, tuple[Entry, float]]:
    """The ACTION spell and cooldown of each hook that has one, by its place in the Hook enum."""
    screw = library.entry("screw", build["screw_id"])
    hooks = {}
    for place, (hook, name) in enumerate(HOOK_FIELDS.items()):
        if hook in screw["hooks"] and screw[f"{name}_spell_id"]:
            spell = library.entry("spell", screw[f"{name}_spell_id"])
            if spell["type"] == SpellType.ACTION:
                hooks[place] = spell, screw[f"{name}_cooldown"]
    return hooks


def resonances_of(reading: DeckReading, group: tuple[int, ...]) -> tuple[tuple[Link, ...], float, bool]:
    """The links that touch a group, their damage factor, and whether the budget keeps any from casting with it."""
    links = tuple(link for link in reading.links if any(slot in group for slot in link.slots))
    factor = 1.0
    for link in links:
        factor = min(factor * link.recipe["damage_mul"], float(c.MOST_DAMAGE))
    return links, factor, any(link.later in group for link in reading.links[c.RESONANCES :])


@dataclass(frozen=True)
class StepNote:
    """What a step stands for, to explain the events that name it."""

    play: Play | None = None
    links: tuple[Link, ...] = ()


class Program:
    def __init__(self, library: Library, build: Entry) -> None:
        self.library, self.build = library, build
        self.reading: DeckReading = read_deck(library, build)
        self.hooks = hooks_of(library, build)
        self.notes: list[StepNote] = []
        self.casts: dict[int, Cast] = {}
        """By first step."""

    @property
    def is_empty(self) -> bool:
        return not (self.reading.streams or self.hooks)

    @property
    def card_count(self) -> int:
        return len(self.reading.cards) + len(self.free_cards)

    def pack(self, deck: Any, statuses: Any, side: int, sources: Sources) -> None:
        self.deck, self.packed_statuses, self.side, self.sources = deck, statuses, side, sources
        self.free_cards: dict[tuple[str, int], int] = {}
        self.payloads: dict[Play, tuple[int, int]] = {}
        self.resonances: dict[tuple[int, ...], tuple[tuple[Link, ...], float, bool]] = {}
        self.statuses: set[int] = set()
        for slot, card in enumerate(self.reading.cards):
            if card and card["type"] in (SpellType.ACTION, SpellType.MODIFIER):
                self.pack_card(slot, card, c.HOOK_HIT)
        if core := self.reading.core:
            self.pack_core(core)
        for place, (spell, cooldown) in self.hooks.items():
            start = len(self.notes)
            self.add_free_action(spell, hooks=0)
            deck["hooks"][place] = start, len(self.notes)
            deck["hook_cooldown_ticks"][place] = ticks_in(cooldown)
            deck["hooked"] |= 1 << place
            deck["screw_source"] = sources.number(side, "screw", self.build["screw_id"])

    def pack_core(self, core: Entry) -> None:
        fill(
            self.deck,
            mana_max=core["mana_max"],
            mana_regen=core["mana_regen"] * c.DT,
            cast_delay_ticks=ticks_in(core["cast_delay"]),
            recharge_ticks=ticks_in(core["recharge_time"]),
            remembers=self.reading.has(CoreFeature.PERSISTENT_MEMORY),
            shuffles=self.reading.has(CoreFeature.SHUFFLE_DECK),
            core_source=self.sources.number(self.side, "core", core["id"]),
            stream_count=len(self.reading.streams),
        )
        spans: dict[Cast, tuple[int, int]] = {}
        for stream, passes in zip(self.deck["streams"], self.reading.streams, strict=False):
            for lap, casts in enumerate(passes):
                stream["lengths"][lap] = len(casts)
                for place, cast in enumerate(casts):
                    if cast not in spans:
                        spans[cast] = self.add_span(cast)
                        self.casts[spans[cast][0]] = cast
                    stream["casts"][lap * c.SLOTS + place] = spans[cast]
        if self.reading.always:
            self.deck["always"] = self.add_span([self.reading.always])

    def pack_card(self, place: int, spell: Entry, hooks: int) -> None:
        card = self.deck["cards"][place]
        if spell["status"] and spell["status"] not in self.statuses:
            self.statuses.add(spell["status"])
            status = self.library.entry("status", spell["status"], by="index")
            pack_status(self.packed_statuses[spell["status"]], status, self.side, self.sources)
        fill(card["blow"], status=spell["status"], source=self.source_of(spell), hooks=hooks)
        if spell["type"] == SpellType.MODIFIER:
            new_type = spell["set_damage_type"]
            fill(card["blow"], damage=spell["damage_add"], damage_type=-1 if new_type is None else new_type)
            factors = {name: spell[f"{name}_mul"] for name in ("speed", "radius", "lifetime")}
            fill(card, damage_mul=spell["damage_mul"], count=spell["count_add"], **factors)
        else:
            fill(card["blow"], damage=spell["damage"], damage_type=spell["damage_type"])
            same = ("speed", "radius", "lifetime", "interval", "summon_hp", "count", "pierce")
            fill(card, **{name: spell[name] for name in same})
            fill(card, damage_mul=1, spread=spell["spread_angle"], kind=ACTION_KINDS[spell["action_kind"]])

    def source_of(self, spell: Entry) -> int:
        return self.sources.number(self.side, "spell", spell["id"])

    def add(self, op: int, source: int, note: StepNote, **values: Any) -> Any:
        step = self.deck["steps"][len(self.notes)]
        self.notes.append(note)
        fill(step, op=op, source=source, **values)
        return step

    def add_span(self, plays: Iterable[Play]) -> tuple[int, int]:
        for play in plays:
            self.add_payloads(play)
        start = len(self.notes)
        for play in plays:
            self.add_play(play)
        return start, len(self.notes)

    def add_payloads(self, play: Play) -> None:
        """Payloads are written first, and once, however often a loop repeats their carrier."""
        if play.payload and play.payload not in self.payloads:
            self.payloads[play.payload] = self.add_span([play.payload])
        for governed in play.then:
            self.add_payloads(governed)

    def add_play(self, play: Play) -> None:
        card, note, gate = self.reading.card(play.slot), StepNote(play), None
        source = self.source_of(card)
        if card["type"] == SpellType.ACTION:
            self.add_action(play, source)
        elif is_gate(card):
            op, threshold = GATES[card["logic_op"]]
            gate = self.add(op, source, note, card=play.slot, value=card[threshold])
        elif card["type"] != SpellType.LOGIC:
            modifiers = 1 << play.slot if card["type"] == SpellType.MODIFIER else 0
            self.add(c.PLAY, source, note, price=self.reading.price(play), modifiers=modifiers)
        elif play.repeats < card["loop_count"]:
            self.add(c.OVERRUN, source, note, card=Budget.LOOP_COUNT)
        for governed in play.then * play.repeats:
            self.add_play(governed)
        if gate is not None:
            gate["skip_to"] = len(self.notes)

    def add_action(self, play: Play, source: int) -> None:
        if play.group not in self.resonances:
            self.resonances[play.group] = resonances_of(self.reading, play.group)
        links, factor, too_many = self.resonances[play.group]
        modifiers = sum(1 << slot for slot in self.reading.of_type(play.group, SpellType.MODIFIER))
        step = self.add(c.ACT, source, StepNote(play, links), card=play.slot, value=factor, modifiers=modifiers)
        fill(step, price=self.reading.price(play), takes_memory=True)
        if play.trigger is not None:
            trigger = self.reading.card(play.trigger)
            if play.payload:
                fill(step, trigger=TRIGGERS[trigger["trigger_on"]], delay=trigger["trigger_delay"])
                step["payload"] = self.payloads[play.payload]
            else:
                self.add(c.OVERRUN, self.source_of(trigger), StepNote(play), card=Budget.PAYLOAD_DEPTH)
        for link in self.reading.links[: c.RESONANCES]:
            if link.later in play.group:
                self.add_resonance(link)
        if too_many:
            self.add(c.OVERRUN, source, StepNote(play), card=Budget.RESONANCES)

    def add_resonance(self, link: Link) -> None:
        self.add(c.RESONATE, self.sources.number(self.side, "resonance", link.recipe["id"]), StepNote(links=(link,)))
        if link.recipe["result_spell_id"]:
            result = self.library.entry("spell", link.recipe["result_spell_id"])
            if result["type"] == SpellType.ACTION:
                self.add_free_action(result, c.HOOK_HIT, (link,))

    def add_free_action(self, spell: Entry, hooks: int, links: tuple[Link, ...] = ()) -> None:
        if (spell["id"], hooks) not in self.free_cards:
            self.free_cards[spell["id"], hooks] = self.card_count
            self.pack_card(self.free_cards[spell["id"], hooks], spell, hooks)
        self.add(c.ACT, self.source_of(spell), StepNote(links=links), card=self.free_cards[spell["id"], hooks], value=1)
