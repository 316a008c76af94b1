"""What sort of build a loadout is, for the lab's searches and the ladder's usage alike."""

from collections import Counter
from collections.abc import Container

from workshop.content.catalogue import Library
from workshop.content.loadouts import Loadout
from workshop.specs.enums import SpellType

Archetype = tuple[tuple[str, str], ...]
"""The kind and id of each item that names it."""


def action_ids(library: Library) -> set[str]:
    return {spell["id"] for spell in library.every("spell") if spell["type"] == SpellType.ACTION}


def archetype_of(loadout: Loadout, actions: Container[str], most: int = 1) -> Archetype:
    """Its core and the actions that it has most copies of, or without an action its weapon."""
    copies = Counter(sorted(card for card in loadout.deck if card and card in actions))
    if not (loadout.core and copies):
        return (("weapon", loadout.values["weapon_id"]),)
    return ("core", loadout.core), *sorted(("spell", card) for card, _count in copies.most_common(most))
