"""Finds a build in which a record can be tried, or makes one."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from operator import contains, eq
from typing import Any

from battle.previews.needs import DECK, GUN, SHOTS, Need
from workshop.content.catalogue import Entry, Library
from workshop.content.decks import read_deck
from workshop.content.kinds import KINDS
from workshop.content.loadouts import PART_SLOTS
from workshop.content.traits import carried_traits
from workshop.specs.enums import ActionKind, DamageType, Element, EnemyType, SpellType, TraitEffect, WeaponKind

SLOTS = {**PART_SLOTS, "core": "core_id"}
DECK_KINDS = ("spell", "resonance", "status")
CARRIED_KINDS = (*SLOTS, *DECK_KINDS)
FAVOURITES = ("default_blade", "default_blaster")
CANDIDATES = 40
TRIAL_WAVE, TRIAL_ENEMIES = "_trial_wave", 5
TRIAL_CORE = {"id": "_trial_core", "name": "Trial core", "name_zh": "试验核心", "cast_delay": 1.0, "mana_regen": 10.0}
TRIAL_OWNER = {"id": "_trial_owner", "uid": "", "name": "Stand-in", "name_zh": "替身"}
TRIAL_BOOST = {
    "id": "_trial_boost",
    "name": "Trial boost",
    "name_zh": "试验强化",
    "type": SpellType.MODIFIER.value,
    "mana_cost": 3.0,
    "damage_mul": 1.5,
}


def uses(library: Library, build: Entry, kind: str, entry: Entry) -> bool:
    """Whether the record takes part in the build's fights."""
    if kind in SLOTS:
        return bool(build[SLOTS[kind]] == entry["id"] and (kind != "core" or any(build["deck"])))
    if kind not in DECK_KINDS:
        return False
    reading, screw = read_deck(library, build), library.entry("screw", build["screw_id"])
    if kind == "resonance":
        return any(link.recipe["id"] == entry["id"] for link in reading.links)
    hooked = [screw[spec.name] for spec in KINDS["screw"].references if spec.target == "spell" and spec.applies(screw)]
    results = [link.recipe["result_spell_id"] for link in reading.links]
    traits = [carried.trait for carried in carried_traits(library, build)]
    results += [trait["spell_id"] for trait in traits if trait["effect"] == TraitEffect.CAST]
    spells = [*filter(None, reading.cards), *library.find("spell", [key for key in hooked + results if key])]
    if kind == "spell":
        return any(spell["id"] == entry["id"] for spell in spells)
    carriers = [*filter(KINDS["spell"].specs["status"].applies, spells), library.entry("weapon", build["weapon_id"])]
    carriers += [trait for trait in traits if trait["effect"] == TraitEffect.STATUS]
    return any(carrier["status"] == entry["index"] for carrier in carriers)


def meets(library: Library, holder: Entry, need: Need) -> bool:
    """The holder is a build, or for anything but a status an enemy."""
    if isinstance(need, int):
        status = library.get("status", need, "index")
        return status is not None and uses(library, holder, "status", status)
    weapon = library.get("weapon", holder["weapon_id"]) if holder["weapon_id"] else None
    cards = library.find("spell", [key for key in holder["deck"] if key]) if holder["core_id"] else []
    has_gun = weapon is not None and weapon["kind"] == WeaponKind.RANGED
    shoots = any(card["type"] == SpellType.ACTION and card["action_kind"] == ActionKind.PROJECTILE for card in cards)
    return {GUN: has_gun, SHOTS: has_gun or shoots, DECK: bool(cards)}[need]


def likely_builds(library: Library, kind: str, saved: Entry | None) -> list[Entry]:
    """The default builds, the first few others, and some that name the record."""
    builds = library.find("build", FAVOURITES) + library.search("build", limit=CANDIDATES)
    if kind in DECK_KINDS:
        # Reading what they hold in one go saves a query for each card.
        for spec in KINDS["build"].references:
            library.find(spec.target, {key for build in builds for key in spec.keys(build[spec.name])})
    if saved and kind in (*SLOTS, "spell") and not any(uses(library, build, kind, saved) for build in builds):
        field = SLOTS.get(kind, "deck")
        holds = contains if kind == "spell" else eq
        builds += islice((build for build in library.every("build") if holds(build[field], saved["id"])), CANDIDATES)
    return builds


@dataclass(frozen=True)
class Trial:
    """A build changed so that it uses a record, with any made-up records that this takes."""

    changes: dict[str, Any]
    extras: tuple[tuple[str, Entry], ...] = ()

    def added_to(self, library: Library) -> Library:
        for extra in self.extras:
            library = library.with_entry(*extra)
        return library


def _shot(number: int, **values: Any) -> Entry:
    names = {"id": f"_trial_shot_{number}", "name": f"Trial shot {number}", "name_zh": f"试验弹 {number}"}
    return {**names, "damage": 2.0, "mana_cost": 5.0, "speed": 24.0, **values}


def _trial_cards(kind: str, entry: Entry) -> list[Entry]:
    if kind == "resonance":
        return [_shot(number, element_tags=[tag]) for number, tag in enumerate(entry["pattern"], 1)]
    if kind == "status":
        amplified = entry["damage_taken_type"] or DamageType.PHYSICAL.value
        return [_shot(number, status=entry["index"], damage_type=amplified) for number in (1, 2)]
    if kind == "core":
        shots = [_shot(1, element_tags=[Element.WATER.value]), _shot(2, element_tags=[Element.LIGHTNING.value])]
        return [TRIAL_BOOST, *shots, _shot(3)]
    # A modifier or gate needs an action to govern, and a trigger or a join needs a second one.
    return [entry] if entry["type"] == SpellType.ACTION else [entry, _shot(1), _shot(2)]


def trial_of(build: Entry, kind: str, entry: Entry, needs: Iterable[Need]) -> Trial:
    """A trial deck begins with a shot for each status among the needs."""
    if kind in PART_SLOTS or (kind == "core" and any(build["deck"])):
        return Trial({SLOTS[kind]: entry["id"]})
    statuses = sorted(need for need in needs if isinstance(need, int) and need != entry.get("index"))
    cards = _trial_cards(kind, entry)
    first = 1 + sum(card is not entry for card in cards)
    cards[:0] = [_shot(number, status=index) for number, index in enumerate(statuses, first)]
    extras = [("spell", card) for card in cards if card is not entry]
    if kind == "core":
        core, cards = entry, cards[-entry["slots"] :]
    else:
        mana = max(60.0, sum(card["mana_cost"] for card in cards))
        extras.append(("core", core := {**TRIAL_CORE, "mana_max": mana, "slots": len(cards)}))
    return Trial({"core_id": core["id"], "deck": [card["id"] for card in cards]}, tuple(extras))


def name_of(entry: Entry) -> str:
    """For a stand-in with an id of its own, which must not show."""
    return str(entry["name"] or entry["name_zh"] or entry["id"])


def trial_wave(enemy: Entry) -> Entry:
    count = 1 if enemy["type"] >= EnemyType.MINI_BOSS else TRIAL_ENEMIES
    groups = [{"enemy": enemy["id"], "count": count, "interval": 1.0}]
    return {"id": TRIAL_WAVE, "name": name_of(enemy), "name_zh": enemy["name_zh"], "groups": groups}
