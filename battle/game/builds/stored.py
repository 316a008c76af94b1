"""What can be told of a stored loadout even when a release lacks some of it."""

import hashlib

import orjson

from workshop.content.catalogue import Catalogue
from workshop.content.loadouts import LOADOUT_SPECS, Loadout, StoredLoadout, Usable, is_legal


def uids_in(stored: StoredLoadout) -> dict[str, str]:
    """The kind of each distinct uid."""
    return {uid: slot.target for slot in LOADOUT_SPECS for uid in slot.keys(stored[slot.name])}


def digest_of(stored: StoredLoadout) -> str:
    return hashlib.sha256(orjson.dumps(stored, option=orjson.OPT_SORT_KEYS)).hexdigest()


def is_whole(catalogue: Catalogue, stored: StoredLoadout) -> bool:
    return all(catalogue.get(kind, uid, "uid") for uid, kind in uids_in(stored).items())


def can_fight(catalogue: Catalogue, stored: StoredLoadout, usable: Usable | None = None) -> bool:
    return is_whole(catalogue, stored) and is_legal(catalogue, Loadout.from_stored(catalogue, stored), usable=usable)
