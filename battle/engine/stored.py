"""Contenders as short runs of bytes, so that a build is packed once however many others it meets."""

from typing import Any

from battle.engine.jit import called, read_into
from battle.engine.setup import CARD_SIZE, HEAD_SIZE, STEP_SIZE, Contender, StoredBuild


@called
def load_contender(contender: Contender, build: StoredBuild, stored: Any) -> None:
    cards = build.start + HEAD_SIZE
    steps = cards + build.card_count * CARD_SIZE
    read_into(contender, stored, build.start, HEAD_SIZE)
    read_into(contender.deck.cards[0], stored, cards, steps - cards)
    read_into(contender.deck.steps[0], stored, steps, build.step_count * STEP_SIZE)
