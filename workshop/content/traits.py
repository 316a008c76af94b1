"""Which traits a top or an enemy carries, and on what."""

from collections.abc import Iterator
from typing import NamedTuple

from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS
from workshop.content.loadouts import PART_SLOTS
from workshop.content.resonances import find_links
from workshop.specs.enums import TraitEffect, TraitEvent, TraitTarget

OWNER_KINDS = tuple(key for key, kind in KINDS.items() if "traits" in kind.specs)


class Carried(NamedTuple):
    """A trait, with the record that lists it and that record's kind."""

    kind: str
    owner: Entry
    trait: Entry


def is_passive(trait: Entry) -> bool:
    """Whether it is a fixed change to its owner's stats, which needs no battle to work out."""
    is_fixed = trait["event"] == TraitEvent.ALWAYS and not trait["condition"] and not trait["scale"]
    return bool(is_fixed and trait["effect"] == TraitEffect.STAT and trait["target"] == TraitTarget.SELF)


def traits_of(library: Library, kind: str, owner: Entry) -> list[Carried]:
    """In its order. A form may list one that is gone, which is passed over."""
    return [Carried(kind, owner, trait) for key in owner["traits"] if (trait := library.get("trait", key))]


def carried_traits(library: Library, holder: Entry) -> list[Carried]:
    """Of a build or an enemy. A card counts once however many slots hold it, and so does a resonance."""
    if not library.every("trait"):
        return []
    return [carried for kind, owner in _owners(library, holder) for carried in traits_of(library, kind, owner)]


def _owners(library: Library, holder: Entry) -> Iterator[tuple[str, Entry]]:
    if "traits" in holder:
        yield "enemy", holder
    for kind, slot in PART_SLOTS.items():
        if (key := holder.get(slot)) and (part := library.get(kind, key)):
            yield kind, part
    if not holder["core_id"] or not (core := library.get("core", holder["core_id"])):
        return
    yield "core", core
    slots = [*holder["deck"], *[None] * core["slots"]][: core["slots"]]
    cards = [library.get("spell", key) if key else None for key in slots]
    yield from {card["id"]: ("spell", card) for card in cards if card}.values()
    tags = {tag for card in cards if card for tag in card["element_tags"]}
    if tags and any(recipe["traits"] for recipe in library.recipes_among(tags)):
        yield from {link.recipe["id"]: ("resonance", link.recipe) for link in find_links(library, core, cards)}.values()
