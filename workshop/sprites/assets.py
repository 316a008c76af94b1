"""The places where a record holds a sprite, and where the game looks for each."""

from dataclasses import dataclass

from workshop.catalogue import Entry
from workshop.kinds import KINDS
from workshop.specs import Spec


@dataclass(frozen=True)
class Slot:
    kind: str
    folder: str
    field: str = "sprite"
    suffix: str = ""

    @property
    def spec(self) -> Spec:
        return KINDS[self.kind].specs[self.field]

    @property
    def path_field(self) -> str:
        """Parts have this field, which overrides the convention."""
        return f"{self.field}_path"

    def conventional_path(self, record_id: str) -> str:
        return f"{self.folder}/{record_id}{self.suffix}.png"


SLOTS = (
    Slot("wheel", "tops"),
    Slot("weapon", "weapons"),
    Slot("weapon", "projectiles", "projectile_sprite", "_projectile"),
    Slot("shaft", "shafts"),
    Slot("chassis", "chassis"),
    Slot("screw", "screws"),
    Slot("spell", "spells"),
    Slot("enemy", "enemies"),
)
SLOT_AT = {(slot.kind, slot.field): slot for slot in SLOTS}


def slots_of(kind: str, entry: Entry) -> list[Slot]:
    """Those that the entry uses: a blade has no shot."""
    return [slot for slot in SLOTS if slot.kind == kind and slot.spec.applies(entry)]


def asset_path(kind: str, entry: Entry, field: str = "sprite") -> str:
    """Relative to assets/, with forward slashes."""
    slot = SLOT_AT[kind, field]
    return str(entry.get(slot.path_field) or slot.conventional_path(entry["id"])).replace("\\", "/")
