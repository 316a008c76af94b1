"""Puts items in a loadout, and fills its gaps from what a player has. A part stays empty if they have no such."""

from battle.game.shop.items import Item
from workshop.content.catalogue import Catalogue, Entry
from workshop.content.kinds import KINDS
from workshop.content.loadouts import Loadout, Usable, converted


def _plainest(catalogue: Catalogue, kind: str, usable: Usable) -> str | None:
    entry = min(filter(usable, catalogue.every(kind)), key=lambda choice: choice["point_cost"], default=None)
    return entry["id"] if entry else None


def patched(values: Entry, catalogue: Catalogue, usable: Usable, by: str = "uid") -> Loadout:
    """With the plainest usable part for each that is gone or not usable, and without such cards."""

    def stand_in(kind: str, key: str) -> str | None:
        if (entry := catalogue.get(kind, key, by)) and usable(entry):
            return str(entry["id"])
        return None if kind == "spell" else _plainest(catalogue, kind, usable)

    return Loadout.of(converted(values, stand_in)).trimmed(catalogue)


def blank_loadout(catalogue: Catalogue, usable: Usable) -> Loadout:
    """The default parts, as far as they are still released and usable."""
    return patched(KINDS["build"].defaults, catalogue, usable, by="id")


def placements(loadout: Loadout, catalogue: Catalogue, item: Item) -> dict[str, Loadout]:
    """Each different loadout with the item put in, legal or not. A card goes "in-N" or "over-N", by slot from 1."""
    key = item.entry["id"]
    if item.kind_key != "spell":
        return {"": loadout.with_item(item.kind_key, key).trimmed(catalogue)}
    held, decks = loadout.trimmed(catalogue).deck, {}
    slots = (*held, None)[: loadout.deck_size(catalogue)]
    for slot in range(len(slots)):
        if None in slots[slot:]:  # The cards from here to the next empty slot move up.
            gap = slots.index(None, slot)
            decks[f"in-{slot + 1}"] = (*slots[:slot], key, *slots[slot:gap], *slots[gap + 1 :])
    for slot, card in enumerate(held):
        if card not in (None, key):
            decks[f"over-{slot + 1}"] = (*held[:slot], key, *held[slot + 1 :])
    places: dict[Loadout, str] = {}
    for place, deck in decks.items():
        places.setdefault(loadout._replace(deck=deck).trimmed(catalogue), place)
    return {place: placed for placed, place in places.items()}


def equipped(loadout: Loadout, catalogue: Catalogue, item: Item, usable: Usable, place: str = "") -> Loadout:
    """Without a `place` among its placements, a card takes the first empty slot, and a core if it needs one."""
    if placed := placements(loadout, catalogue, item).get(place):
        return placed
    if item.kind_key == "spell" and not loadout.core:
        loadout = loadout._replace(core=_plainest(catalogue, "core", usable))
    return loadout.with_item(item.kind_key, item.entry["id"]).trimmed(catalogue)
