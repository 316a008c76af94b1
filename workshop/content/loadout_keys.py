"""A loadout as people and scripts give it: an object, or a key that spells it out and can stand where an id does."""

from typing import Any

from django.utils.translation import gettext as _

from workshop.content.catalogue import Library, Missing
from workshop.content.kinds import KINDS
from workshop.content.loadouts import LOADOUT_SPECS, PART_SLOTS, Loadout
from workshop.specs import Invalid
from workshop.specs.base import quoted

FIELDS = [spec.name for spec in LOADOUT_SPECS]
LONGEST_KEY = 2500


def parse_loadout(raw: Any) -> Loadout:
    """From the object that `me/builds` takes, where a field left out has its default. Raises Invalid."""
    fields = {"fields": ", ".join(FIELDS)}
    if not isinstance(raw, dict):
        message = _("%(value)s is not a loadout, which is an object with %(fields)s.")
        raise Invalid(message % {"value": quoted(raw), **fields})
    if strange := [name for name in raw if name not in FIELDS]:
        message = _("A loadout has no field %(field)s. It has %(fields)s.")
        raise Invalid(message % {"field": quoted(strange[0]), **fields})
    values = {}
    for spec in LOADOUT_SPECS:
        try:
            values[spec.name] = spec.parse(raw.get(spec.name, KINDS["build"].defaults[spec.name]))
        except Invalid as error:
            raise Invalid(f"{spec.name}: {error}") from None
    return Loadout.of(values)


def require_items(library: Library, loadout: Loadout) -> None:
    """Raises Invalid, naming the field that holds something which the library lacks."""
    values = loadout.values
    for spec in LOADOUT_SPECS:
        for key in spec.keys(values[spec.name]):
            if not library.get(spec.target, key):
                raise Invalid(f"{spec.name}: {Missing(spec.target, key)}")


def key_of(loadout: Loadout) -> str:
    """`~WHEEL:WEAPON:SHAFT:CHASSIS:SCREW:CORE:CARD:CARD…`. It has no dot, so it fits in KIND.ID.FIELD."""
    return "~" + ":".join(key or "" for key in (*loadout.parts, loadout.core, *loadout.deck)).rstrip(":")


def is_loadout_key(key: str) -> bool:
    return key.startswith("~") and ":" in key


def loadout_of_key(key: str) -> Loadout:
    """Raises Invalid."""
    slots, ids = [*PART_SLOTS.values(), "core_id"], key[1:].split(":")
    values = dict.fromkeys(slots) | dict(zip(slots, ids, strict=False))
    return parse_loadout({**values, "deck": ids[len(slots) :]})
