"""Saving from an older copy of a build. Its version holds a hash of each field, which tells who changed what."""

import hashlib
import re
from dataclasses import dataclass
from typing import Any

import orjson
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.players.refusals import NotAllowed
from battle.game.builds.stored import can_fight
from battle.models import PlayerBuild
from workshop.content.catalogue import Catalogue
from workshop.content.loadouts import LOADOUT_SPECS, StoredLoadout
from workshop.specs import Invalid
from workshop.specs.text import title

SLOTS = {slot.name: slot for slot in LOADOUT_SPECS}
FIELDS = ("name", "note", *SLOTS)
HASH = "[0-9a-f]{8}"
Fields = dict[str, Any]
"""A name, a note and a loadout by uid, as one flat mapping."""


def fields_of(build: PlayerBuild) -> Fields:
    return {"name": build.name, "note": build.note, **build.loadout}


def loadout_in(fields: Fields) -> StoredLoadout:
    return {name: fields[name] for name in SLOTS}


def _hash(value: object) -> str:
    return hashlib.sha256(orjson.dumps(value)).hexdigest()[:8]


def version_of(fields: Fields) -> str:
    return "".join(_hash(fields[name]) for name in FIELDS)


def _changed_since(version: str, fields: Fields) -> list[str]:
    if not re.fullmatch(HASH * len(FIELDS), version):
        raise Invalid(_("Send the version just as the build gave it."))
    hashes = zip(FIELDS, re.findall(HASH, version), strict=True)
    return [name for name, then in hashes if _hash(fields[name]) != then]


@dataclass(frozen=True)
class BuildClash:
    label: StrOrPromise
    saved: str
    yours: str


class Clashing(NotAllowed):
    """Saving would undo newer changes to these fields."""

    def __init__(self, catalogue: Catalogue, names: list[str], saved: Fields, yours: Fields) -> None:
        labels = {"name": _("Name"), "note": _("Note"), **{name: slot.label for name, slot in SLOTS.items()}}
        self.version = version_of(saved)
        self.clashes = [
            BuildClash(labels[name], _shown(catalogue, name, saved[name]), _shown(catalogue, name, yours[name]))
            for name in names
        ]
        refusal = _("Not saved, because this was changed elsewhere meanwhile: %(fields)s.")
        super().__init__(refusal % {"fields": ", ".join(str(clash.label) for clash in self.clashes)})


def merged(catalogue: Catalogue, saved: Fields, yours: Fields, version: str, overrule: str) -> Fields:
    """Your edits to that version, on top of what is saved now. Raises Clashing."""
    newer = [name for name in _changed_since(version, saved) if saved[name] != yours[name]]
    edited = _changed_since(version, yours)
    kept = {name: saved[name] for name in newer if name not in edited}
    loadout = loadout_in(yours | kept)
    if loadout not in (loadout_in(saved), loadout_in(yours)) and not can_fight(catalogue, loadout):
        # The two edits do not go together, like a smaller core and a longer deck.
        kept = {name: value for name, value in kept.items() if name not in SLOTS}
    if (undone := [name for name in newer if name not in kept]) and overrule != version_of(saved):
        raise Clashing(catalogue, undone, saved, yours)
    return yours | kept


def _shown(catalogue: Catalogue, name: str, value: Any) -> str:
    if name not in SLOTS:
        return str(value)
    slot = SLOTS[name]
    entries = [catalogue.get(slot.target, uid, "uid") for uid in slot.keys(value)]
    return " → ".join(title(entry) if entry else "?" for entry in entries)
