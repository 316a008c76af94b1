"""Fills the gaps in a loadout from what a player has. A part stays empty if they have none of its kind."""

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


def equipped(loadout: Loadout, catalogue: Catalogue, item: Item, usable: Usable) -> Loadout:
    """A card takes the first empty slot, if there is one, and brings a core along if there is none."""
    if item.kind_key == "spell" and not loadout.core:
        loadout = loadout._replace(core=_plainest(catalogue, "core", usable))
    return loadout.with_item(item.kind_key, item.entry["id"]).trimmed(catalogue)
