"""A body's traits, and its screw's hooks as traits, in the form that the kernel runs."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from battle.engine import constants as c
from battle.engine.layout import blank, dtype_of
from battle.engine.setup import INSTRUCTION_SIZE, Instruction, PackedTrait
from battle.simulator.packer import Packer, fill, ticks_in
from battle.simulator.sources import Source
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS
from workshop.content.traits import Carried, traits_of
from workshop.models.traits import EFFECTS_OF, UNMEASURED
from workshop.specs.enums import Hook, SpellType, StatOperation, TraitEffect, TraitEvent, TraitStat, TraitTarget
from workshop.specs.formulas import BODY_NAMES, FIGHT_NAMES, Op, compile_formula

EVENTS: dict[str, int] = {event: getattr(c, event.name) for event in TraitEvent}
TARGETS: dict[str, int] = {target: getattr(c, target.name) for target in TraitTarget}
EFFECTS: dict[str, int] = {
    TraitEffect.STAT: c.CHANGE,
    TraitEffect.AMPLIFY: c.AMPLIFY,
    TraitEffect.DAMAGE: c.HARM,
    TraitEffect.HEAL: c.HEAL,
    TraitEffect.SHIELD: c.SHIELD,
    TraitEffect.MANA: c.GIVE_MANA,
    TraitEffect.STATUS: c.AFFLICT,
    TraitEffect.CLEANSE: c.CLEANSE,
    TraitEffect.PUSH: c.PUSH,
    TraitEffect.CAST: c.FREE_CAST,
}
OPERATIONS: dict[str, int] = {
    StatOperation.ADD: c.BY_ADDING,
    StatOperation.MUL: c.BY_FACTOR,
    StatOperation.AT_LEAST: c.TO_AT_LEAST,
    StatOperation.AT_MOST: c.TO_AT_MOST,
}
STATS: list[str] = TraitStat.values
"""The kernel numbers them in this order."""
READINGS = {"shield": c.SHIELD_LEFT} | {
    name: getattr(c, name.upper()) for name in (*BODY_NAMES, *FIGHT_NAMES) if name != "shield"
}
OWN_HIT_EVENTS = (TraitEvent.DEALING, TraitEvent.HIT, TraitEvent.KILL)
HOOKS = {
    Hook.ON_HIT: ("on_hit", TraitEvent.HIT),
    Hook.ON_TICK: ("on_tick", TraitEvent.INTERVAL),
    Hook.ON_WALL_COLLISION: ("on_wall_collision", TraitEvent.WALL),
    Hook.ON_FIRE_PROJECTILE: ("on_fire_projectile", TraitEvent.FIRE),
}
BLANK_CAST = {**KINDS["trait"].defaults, "effect": TraitEffect.CAST}
Place = tuple[int, int]


class Wanted(NamedTuple):
    """A trait to pack."""

    carried: Carried
    holder: int = 0
    """The index of the status that it comes with."""
    hook: int = -1


def hooks_of(screw: Entry) -> list[Wanted]:
    wanted = []
    for place, (hook, (name, event)) in enumerate(HOOKS.items()):
        if hook in screw["hooks"]:
            values = {"event": event, "spell_id": screw[f"{name}_spell_id"], "cooldown": screw[f"{name}_cooldown"]}
            wanted.append(Wanted(Carried("screw", screw, BLANK_CAST | values), hook=place))
    return wanted


def own_hit_traits(library: Library, spell: Entry, holder: int = 0) -> list[Wanted]:
    """What a spell brings along when it is cast without being in the deck."""
    return [Wanted(it, holder) for it in traits_of(library, "spell", spell) if it.trait["event"] in OWN_HIT_EVENTS]


def action_named(library: Library, key: str | None) -> Entry | None:
    spell = library.entry("spell", key) if key else None
    return spell if spell and spell["type"] == SpellType.ACTION else None


def can_act(library: Library, trait: Entry) -> bool:
    """A draft or a branch may hold a trait that cannot."""
    if trait["effect"] == TraitEffect.CAST and not action_named(library, trait["spell_id"]):
        return False
    return trait["effect"] in EFFECTS_OF[trait["event"]] and (trait["effect"] != TraitEffect.STATUS or trait["status"])


@lru_cache(maxsize=4096)
def pack_formula(text: str) -> tuple[bytes, frozenset[int]]:
    """Its instructions, and their ops."""
    rows = []
    for op, number in compile_formula(text):
        if op in (Op.SELF, Op.OTHER, Op.FIGHT):
            name = (FIGHT_NAMES if op == Op.FIGHT else BODY_NAMES)[int(number)]
            rows.append((READINGS[name], op == Op.OTHER, 0.0))
        else:
            rows.append((getattr(c, op.name), False, number))
    return np.array(rows, dtype_of(Instruction)).tobytes(), frozenset(row[0] for row in rows)


class TraitTable:
    """`cards` is the deck by slot. `add_cast` gives the steps that cast a spell for a holder."""

    def __init__(
        self, packer: Packer, side: int, cards: Sequence[Entry | None], add_cast: Callable[[Entry, int], Place]
    ) -> None:
        self.packer, self.side, self.cards, self.add_cast = packer, side, cards, add_cast
        self.rows: list[tuple[int, int, Any]] = []
        """Each trait's event, holder and record."""
        self.instructions = b""
        self.places: dict[str, Place] = {"": (0, 0)}
        self.left_out = 0
        self.meddles = self.needs_full = False

    def add(self, wanted: Wanted) -> None:
        (kind, owner, trait), library = wanted.carried, self.packer.library
        if not can_act(library, trait):
            return
        event, effect = trait["event"], trait["effect"]
        formulas = trait["condition"], "" if effect in UNMEASURED else trait["scale"]
        length = len(self.instructions) + sum(
            len(pack_formula(text)[0]) for text in formulas if text not in self.places
        )
        if len(self.rows) == c.TRAITS or length > c.INSTRUCTIONS * INSTRUCTION_SIZE:
            self.left_out = self.left_out or self.source_of(wanted)
            return
        row, reads = blank(PackedTrait), pack_formula(formulas[0])[1] | pack_formula(formulas[1])[1]
        if spell := effect == TraitEffect.CAST and action_named(library, trait["spell_id"]):
            row["steps"] = self.add_cast(spell, wanted.holder)
        is_standing, is_aimed = event == TraitEvent.ALWAYS, trait["target"] != TraitTarget.SELF
        # An interval or a cast comes once a tick at the most.
        least_cooldown = event == TraitEvent.INTERVAL or effect == TraitEffect.CAST
        fill(
            row,
            event=EVENTS[event],
            effect=EFFECTS[effect],
            target=TARGETS[trait["target"]],
            stat=STATS.index(trait["stat"]),
            operation=OPERATIONS[trait["operation"]],
            beat=c.FAST_BEAT if is_aimed or not reads.isdisjoint((c.DISTANCE, c.MANA, c.SPEED)) else c.SLOW_BEAT,
            reads_clock=c.SECONDS in reads,
            source=self.source_of(wanted),
            hook=wanted.hook,
            holder=wanted.holder,
            amount=1 if effect in UNMEASURED else trait["amount"],
            radius=trait["radius"],
            chance=1 if is_standing else trait["chance"],
            uses=0 if is_standing else trait["uses"],
            cooldown_ticks=max(least_cooldown, ticks_in(trait["cooldown"])),
            duration_ticks=max(trait["duration"] > 0, ticks_in(trait["duration"])),
            condition=self.place_of(formulas[0]),
            scale=self.place_of(formulas[1]),
        )
        self.pack_blow(row, trait)
        if event in OWN_HIT_EVENTS:
            self.narrow(row, kind, owner)
        self.rows.append((EVENTS[event], wanted.holder, row))
        self.meddles |= wanted.hook < 0
        self.needs_full |= effect in (TraitEffect.CAST, TraitEffect.STATUS)

    def source_of(self, wanted: Wanted) -> int:
        if wanted.hook >= 0:
            return self.packer.sources.number(self.side, "screw", wanted.carried.owner["id"])
        source = Source(self.side, "trait", wanted.carried.trait["id"])
        return self.packer.traits.setdefault(source, self.packer.sources.number(*source))

    def place_of(self, formula: str) -> Place:
        if formula not in self.places:
            start = len(self.instructions) // INSTRUCTION_SIZE
            self.instructions += pack_formula(formula)[0]
            self.places[formula] = start, len(self.instructions) // INSTRUCTION_SIZE
        return self.places[formula]

    def pack_blow(self, row: Any, trait: Entry) -> None:
        blow, victim = row["blow"], self.side if trait["target"] == TraitTarget.SELF else 1 - self.side
        fill(blow, status=trait["status"], damage_type=trait["damage_type"], source=row["source"], credit=row["source"])
        if trait["effect"] == TraitEffect.STATUS:
            self.packer.status(trait["status"], victim)
        elif trait["effect"] == TraitEffect.DAMAGE:
            blow["source"] = self.packer.sources.number(1 - victim, "trait", trait["id"])

    def narrow(self, row: Any, kind: str, owner: Entry) -> None:
        """To the owner's own hits, where it has any."""
        if kind == "weapon" or (kind == "spell" and owner["type"] == SpellType.ACTION):
            row["maker"] = self.packer.maker(kind, owner["id"])
        elif kind == "spell" and owner["type"] == SpellType.MODIFIER:
            row["modifiers"] = sum(
                1 << slot for slot, card in enumerate(self.cards) if card and card["id"] == owner["id"]
            )

    def pack(self, index: Any) -> bytes:
        """Fills a TraitIndex, and gives the traits and then the instructions."""
        if not self.rows:
            return b""
        self.rows.sort(key=lambda row: row[:2])
        events = [event for event, _holder, _row in self.rows]
        fill(
            index,
            listens=sum(1 << event for event in set(events)),
            starts=np.searchsorted(events, np.arange(c.EVENTS + 1)),
            meddles=index["meddles"] or self.meddles,
            left_out=self.left_out,
        )
        return b"".join(row.tobytes() for _event, _holder, row in self.rows) + self.instructions
