"""Finds a build in which a record can be tried, or makes one."""

from dataclasses import dataclass
from itertools import islice
from operator import contains, eq
from typing import Any

from workshop.content.catalogue import Entry, Library
from workshop.content.decks import read_deck
from workshop.content.kinds import KINDS
from workshop.content.loadouts import PART_SLOTS
from workshop.content.stats import CORE_SPECS
from workshop.content.traits import carried_traits, traits_of
from workshop.specs.enums import (
    DamageType,
    Element,
    EnemyType,
    SpellType,
    TraitEffect,
    TraitEvent,
    TraitStat,
    TraitTarget,
    WeaponKind,
)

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


def traits_served(library: Library, build: Entry, kind: str, owner: Entry) -> int:
    """How many of the owner's traits would find what they need in the build: a gun, a deck, or a source of a status."""
    build = {**build, SLOTS[kind]: owner["id"]} if kind in SLOTS else build
    has_gun = library.entry("weapon", build["weapon_id"])["kind"] == WeaponKind.RANGED
    has_deck = kind in (*DECK_KINDS, "core") or bool(build["core_id"] and any(build["deck"]))

    def is_served(trait: Entry) -> bool:
        stat = trait["stat"] if trait["effect"] == TraitEffect.STAT and trait["target"] == TraitTarget.SELF else ""
        needs_gun = trait["event"] == TraitEvent.FIRE or stat == TraitStat.FIRE_RATE_MULT
        needs_deck = trait["event"] == TraitEvent.CAST or trait["effect"] == TraitEffect.MANA or stat in CORE_SPECS
        reads_foe = "other.stacks" in trait["condition"] + trait["scale"]
        status = library.get("status", trait["status"], "index") if reads_foe else None
        return (
            has_gun >= needs_gun and has_deck >= needs_deck and (not status or uses(library, build, "status", status))
        )

    return sum(is_served(carried.trait) for carried in traits_of(library, kind, owner))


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
        return [TRIAL_BOOST, *shots, _shot(3)][-entry["slots"] :]
    # A modifier or gate needs an action to govern, and a trigger or a join needs a second one.
    return [entry] if entry["type"] == SpellType.ACTION else [entry, _shot(1), _shot(2)]


def trial_of(build: Entry, kind: str, entry: Entry) -> Trial:
    if kind in PART_SLOTS or (kind == "core" and any(build["deck"])):
        return Trial({SLOTS[kind]: entry["id"]})
    cards = _trial_cards(kind, entry)
    extras = [("spell", card) for card in cards if card is not entry]
    if kind == "core":
        core = entry
    else:
        mana = max(60.0, sum(card["mana_cost"] for card in cards))
        extras.append(("core", core := {**TRIAL_CORE, "mana_max": mana}))
    return Trial({"core_id": core["id"], "deck": [card["id"] for card in cards]}, tuple(extras))


def name_of(entry: Entry) -> str:
    """For a stand-in with an id of its own, which must not show."""
    return str(entry["name"] or entry["name_zh"] or entry["id"])


def trial_wave(enemy: Entry) -> Entry:
    count = 1 if enemy["type"] >= EnemyType.MINI_BOSS else TRIAL_ENEMIES
    groups = [{"enemy": enemy["id"], "count": count, "interval": 1.0}]
    return {"id": TRIAL_WAVE, "name": name_of(enemy), "name_zh": enemy["name_zh"], "groups": groups}
