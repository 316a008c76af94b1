"""What is counted: each part, core and spell, and each archetype."""

from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from battle.game.builds.stored import uids_in
from battle.game.shop.items import Item
from workshop.content.archetypes import archetype_of
from workshop.content.catalogue import Catalogue, Missing
from workshop.content.kinds import KINDS
from workshop.content.loadouts import ITEM_KINDS, Loadout, StoredLoadout

ARCHETYPE = "archetype"
SUBJECT_KINDS = {ARCHETYPE: _("Archetypes"), **{kind: KINDS[kind].plural for kind in ITEM_KINDS}}


@dataclass(frozen=True)
class UsageSubject:
    kind: str
    items: tuple[Item, ...]

    @classmethod
    def named(cls, catalogue: Catalogue, kind: str, items: Iterable[tuple[str, str]]) -> "UsageSubject":
        """From the kind and id of each of its items. Raises Missing."""
        return cls(kind, tuple(Item(of_kind, catalogue.entry(of_kind, key)) for of_kind, key in items))

    @classmethod
    def at(cls, catalogue: Catalogue, kind: str, key: str) -> "UsageSubject | None":
        """None if the catalogue lacks one of its items."""
        uids = key.split("+")
        kinds = [kind] if kind != ARCHETYPE else ["core", "spell"] if len(uids) > 1 else ["weapon"]
        with suppress(Missing):
            found = zip(kinds, uids, strict=True)
            return cls(kind, tuple(Item(of_kind, catalogue.entry(of_kind, uid, "uid")) for of_kind, uid in found))
        return None

    @property
    def key(self) -> str:
        """It outlives a rename."""
        return "+".join(item.uid for item in self.items)

    @property
    def paths(self) -> list[str]:
        return [item.path for item in self.items]

    @property
    def title(self) -> str:
        return " + ".join(item.title for item in self.items)


def archetype_key(catalogue: Catalogue, loadout: Loadout, actions: Container[str]) -> str:
    return UsageSubject.named(catalogue, ARCHETYPE, archetype_of(loadout, actions)).key


def subjects_in(catalogue: Catalogue, stored: StoredLoadout, actions: Container[str]) -> list[tuple[str, str]]:
    """The kind and key of each. A card counts once, and a loadout with a removed item has no archetype."""
    found = [(kind, uid) for uid, kind in uids_in(stored).items()]
    with suppress(Missing):
        found.append((ARCHETYPE, archetype_key(catalogue, Loadout.from_stored(catalogue, stored), actions)))
    return found
