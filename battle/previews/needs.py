"""What a trait needs of its owner and of the foe before it can act."""

from collections.abc import Iterable
from typing import NamedTuple

from workshop.content.catalogue import Entry
from workshop.content.stats import CORE_SPECS
from workshop.models.traits import UNMEASURED
from workshop.specs.enums import TraitEffect, TraitEvent, TraitStat, TraitTarget
from workshop.specs.formulas import NAMES, STACKS, FormulaStep, Op, compile_formula

GUN, SHOTS, DECK = "gun", "shots", "deck"
Need = str | int
"""One of those, or the index of a status that the body must be able to put on."""


class Needs(NamedTuple):
    owner: set[Need]
    foe: set[Need]


def steps_of(trait: Entry) -> list[FormulaStep]:
    scale = "" if trait["effect"] in UNMEASURED else trait["scale"]
    return [*compile_formula(trait["condition"]), *compile_formula(scale)]


def needs_of(traits: Iterable[Entry]) -> Needs:
    owner, foe = needs = Needs(set(), set())
    for trait in traits:
        event, effect, status, steps = trait["event"], trait["effect"], trait["status"], steps_of(trait)
        stat = trait["stat"] if effect == TraitEffect.STAT else ""
        counted = {step.op for step in STACKS.intersection(steps)}
        target, opposite = (owner, foe) if trait["target"] == TraitTarget.SELF else (foe, owner)
        for body, need, is_needed in (
            (owner, SHOTS, event == TraitEvent.FIRE),
            (owner, DECK, event == TraitEvent.CAST or NAMES["self.mana"] in steps),
            (foe, DECK, NAMES["other.mana"] in steps),
            (target, GUN, stat == TraitStat.FIRE_RATE_MULT),
            (target, DECK, effect == TraitEffect.MANA or stat in CORE_SPECS),
            (owner, status, Op.OTHER in counted),
            (foe, status, Op.SELF in counted),
            (opposite, status, effect == TraitEffect.CLEANSE),
        ):
            if need and is_needed:
                body.add(need)
    return needs
