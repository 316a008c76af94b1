"""Kits as short runs of bytes, so that a build or an enemy is packed once however often it fights."""

from typing import Any

from battle.engine.jit import called, read_into
from battle.engine.setup import CARD_SIZE, HEAD_SIZE, INSTRUCTION_SIZE, STEP_SIZE, TRAIT_SIZE, Kit, StoredKit


@called
def load_kit(kit: Kit, where: StoredKit, stored: Any) -> None:
    cards = where.start + HEAD_SIZE
    steps = cards + where.card_count * CARD_SIZE
    traits = steps + where.step_count * STEP_SIZE
    formulas = traits + where.trait_count * TRAIT_SIZE
    read_into(kit, stored, where.start, HEAD_SIZE)
    read_into(kit.cards[0], stored, cards, steps - cards)
    read_into(kit.steps[0], stored, steps, traits - steps)
    read_into(kit.traits[0], stored, traits, formulas - traits)
    read_into(kit.formulas[0], stored, formulas, where.formula_count * INSTRUCTION_SIZE)
