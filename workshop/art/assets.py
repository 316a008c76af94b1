"""The places where a record holds a sprite or a sound, and where the game looks for each."""

import posixpath
from dataclasses import KW_ONLY, dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from workshop.art.media import SOUNDS, SPRITES, Medium
from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS
from workshop.specs import Spec


@dataclass(frozen=True, eq=False)
class ArtSlot:
    kind: str
    folder: str
    label: StrOrPromise
    """Of its tab on the art page."""
    field: str = "sprite"
    suffix: str = ""
    _: KW_ONLY
    medium: Medium = SPRITES
    shared_tab: str = ""

    @property
    def tab(self) -> str:
        return self.shared_tab or self.folder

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

    def stems(self, name: str) -> list[str]:
        """What its file may be called, for a record's id or name."""
        if self.medium is SOUNDS:
            return [f"{self.folder}_{name}", f"{name}_{self.folder}", name]
        return [name + self.suffix]

    def conventional_path(self, record_id: str) -> str:
        folder = "audio/sfx" if self.medium is SOUNDS else self.folder
        return f"{folder}/{self.stems(record_id)[0]}{self.medium.suffix}"


def _of_a_map(folder: str, place: str) -> ArtSlot:
    return ArtSlot("map", folder, _("Maps"), f"{place}_sprite", f"_{place}", shared_tab="maps")


def _sound(kind: str, moment: str) -> ArtSlot:
    return ArtSlot(kind, moment, _("Sounds"), f"{moment}_sound", medium=SOUNDS, shared_tab="sounds")


SLOTS = (
    ArtSlot("wheel", "tops", _("Wheels")),
    ArtSlot("weapon", "weapons", _("Weapons")),
    ArtSlot("weapon", "projectiles", _("Projectiles"), "projectile_sprite", "_projectile"),
    ArtSlot("shaft", "shafts", _("Shafts")),
    ArtSlot("chassis", "chassis", _("Chassis")),
    ArtSlot("screw", "screws", _("Screws")),
    ArtSlot("spell", "spells", _("Spells")),
    ArtSlot("enemy", "enemies", _("Enemies")),
    ArtSlot("core", "cores", _("Cores")),
    ArtSlot("status", "statuses", _("Statuses")),
    _of_a_map("floors", "floor"),
    _of_a_map("rims", "rim"),
    _of_a_map("obstacles", "obstacle"),
    _of_a_map("gravity_devices", "gravity"),
    _of_a_map("speed_boosts", "speed"),
    _of_a_map("damage_boosts", "damage"),
    _sound("weapon", "fire"),
    _sound("weapon", "hit"),
    _sound("spell", "cast"),
)
SLOT_AT = {(slot.kind, slot.field): slot for slot in SLOTS}


def slots_of(kind: str, entry: Entry) -> list[ArtSlot]:
    """Those that the entry uses: a blade has no shot."""
    return [slot for slot in SLOTS if slot.kind == kind and slot.spec.applies(entry)]


def loadable_path(typed: str) -> str:
    """The game knows only forward slashes, ends a path at a #, and decodes only what is named .png."""
    return SPRITES.names.sub("", posixpath.normpath(typed.replace("\\", "/").replace("#", "_"))) + ".png"


def asset_path(kind: str, entry: Entry, field: str = "sprite") -> str:
    """Relative to assets/."""
    slot = SLOT_AT[kind, field]
    return loadable_path(own) if (own := entry.get(slot.path_field)) else slot.conventional_path(entry["id"])
