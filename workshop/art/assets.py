"""The places where a record holds a sprite, and where the game looks for each."""

import posixpath
import re
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS
from workshop.specs import Spec

IMAGE_NAME = re.compile(r"\.(png|webp|jpe?g|gif)$", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class SpriteSlot:
    kind: str
    folder: str
    label: StrOrPromise
    field: str = "sprite"
    suffix: str = ""

    @property
    def spec(self) -> Spec:
        return KINDS[self.kind].specs[self.field]

    @property
    def path_field(self) -> str:
        """Parts have this field, which overrides the convention."""
        return f"{self.field}_path"

    @property
    def is_round(self) -> bool:
        """Its sprite is stretched to a square."""
        return (self.kind, self.field) != ("weapon", "sprite")

    def key(self, record_id: str) -> str:
        return f"{self.folder}/{record_id}"

    def conventional_path(self, record_id: str) -> str:
        return f"{self.key(record_id)}{self.suffix}.png"


SLOTS = (
    SpriteSlot("wheel", "tops", _("Wheels")),
    SpriteSlot("weapon", "weapons", _("Weapons")),
    SpriteSlot("weapon", "projectiles", _("Projectiles"), "projectile_sprite", "_projectile"),
    SpriteSlot("shaft", "shafts", _("Shafts")),
    SpriteSlot("chassis", "chassis", _("Chassis")),
    SpriteSlot("screw", "screws", _("Screws")),
    SpriteSlot("spell", "spells", _("Spells")),
    SpriteSlot("enemy", "enemies", _("Enemies")),
)
SLOT_AT = {(slot.kind, slot.field): slot for slot in SLOTS}


def slots_of(kind: str, entry: Entry) -> list[SpriteSlot]:
    """Those that the entry uses: a blade has no shot."""
    return [slot for slot in SLOTS if slot.kind == kind and slot.spec.applies(entry)]


def loadable_path(typed: str) -> str:
    """The game knows only forward slashes, ends a path at a #, and decodes only what is named .png."""
    return IMAGE_NAME.sub("", posixpath.normpath(typed.replace("\\", "/").replace("#", "_"))) + ".png"


def asset_path(kind: str, entry: Entry, field: str = "sprite") -> str:
    """Relative to assets/."""
    slot = SLOT_AT[kind, field]
    return loadable_path(own) if (own := entry.get(slot.path_field)) else slot.conventional_path(entry["id"])
