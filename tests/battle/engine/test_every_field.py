"""No field is decoration: for each gameplay field of each kind, some change to it changes a battle."""

import pytest

from battle.simulator import Gauntlet, Matchup
from tests.battle.engine.scenes import bolt, group, gun, modifier, scene, trait
from workshop.content.kinds import KINDS
from workshop.specs import Choice, Flag, Number, Whole
from workshop.specs.enums import DamageType, EnemyType, MapItem, SpellType

SUBJECT = "a"
FIGHTER = {"wheel": {"move_speed": 10}, "weapon": {"base_damage": 2, "hitbox_radius": 2.5, "hit_cooldown": 0.1}}
DECK = [
    bolt("water", element_tags=["tag:water"], mana_cost=20),
    bolt(SUBJECT, element_tags=["tag:lightning"], mana_cost=20, count=2, speed=8, lifetime=1, summon_hp=3),
    bolt("after", speed=8, lifetime=0.7, status=1),
    modifier(multicast=5),
    *(bolt(kind.name, damage_type=kind, status=1) for kind in DamageType),
]
LIBRARY = scene(
    {**FIGHTER, "deck": DECK, "core": {"mana_max": 50, "mana_regen": 5}},
    {**FIGHTER, "weapon": gun(fire_rate=3, control_duration=0.2), "deck": DECK[:1], "screw": {"damage_in_mult": 0.5}},
    tuning={"spin_drain_idle_per_sec": 0.2},
    items=[(x, y, item) for x, item in zip((-6, -2, 2, 6), MapItem.values, strict=True) for y in (-5, -4, 4, 5)],
    spell=[bolt("spare", damage=3)],
    status=[
        {"id": SUBJECT, "index": 1, "damage_per_second": 0.3, "damage_taken_mul": 1.05, "is_control": True},
        {"id": "other", "index": 2, "damage_per_second": 1},
    ],
    resonance=[{"id": SUBJECT}],
    trait=[
        trait("hit", "damage", 0.5, SUBJECT, target="other", status=1, stat="damage_in_mult", radius=8),
        trait("interval", "damage", 0.5, "sting", target="other", cooldown=1),
    ],
    enemy=[
        {"id": SUBJECT, "hp": 20, "resist_fire": 0.5},
        {"id": "boss", "type": EnemyType.BOSS, "hp": 30, "resist_fire": 0.5},
    ],
    wave=[
        {"id": SUBJECT, "groups": [group(SUBJECT, 4, 0.5)], "boss_id": "boss"},
        {"id": "second", "number": 2, "groups": [group(SUBJECT)]},
    ],
).with_entry("wheel", {"id": "b", "control_reduction": 0.3})
RECORDS = {"map": "default_arena", "tuning": "tuning"}
# What a field needs beside it to have anything to act on.
COMPANIONS = {
    **{name: {name.replace("cooldown", "spell_id"): "spare"} for name in KINDS["screw"].specs if "cooldown" in name},
    "hooks": {"on_tick_spell_id": "spare"},
    "pierce": {"radius": 6},
    "max_speed": {"max_speed": 12},
    "endless_growth": {"endless_waves": 1},
    "bounces": {"lifetime": 5},
    "status": {"effect": "status"},
    "core_id": {"deck": ["water"]},
    "deck": {"core_id": "a"},
    "match": {"pattern": ["tag:water", "tag:water"]},
}
CHANGES = {
    "hooks": [["OnTick"]],
    "deck": [["water"]],
    "traits": [["sting"]],
    "condition": ["seconds > 5"],
    "scale": ["damage"],
    "homing": [360],
    "placements": [[]],
    "element_tags": [[]],
    "status": [2],
    "boss_id": [SUBJECT],
    "pattern": [["tag:fire", "tag:ice"]],
    "groups": [[group(SUBJECT, 4, 1)]],
}
FIELDS = [(kind.key, spec) for kind in KINDS.values() for spec in kind.specs.values() if spec.gameplay]


def fingerprint(library):
    both = Matchup(library, "a", "b").run(6, seed=1, threads=1), Gauntlet(library, "a").run(2, seed=1, threads=1)
    return [
        (results.ticks.tobytes(), results.hp.tobytes(), sorted(results.damage[results.damage > 0])) for results in both
    ]


def where_it_applies(kind, spec):
    """Values under which the form shows the field."""
    values = {}
    for name, allowed in spec.conditions.items():
        values |= where_it_applies(kind, KINDS[kind].specs[name])
        values[name] = [allowed[0]] if name == "hooks" else allowed[0]
    return values


def changes_to(spec, value):
    if spec.name in CHANGES:
        return CHANGES[spec.name]
    if isinstance(spec, Number):
        nudged = [value - 1, value + 2] if isinstance(spec, Whole) else [value * 0.5, value * 1.5, value + 0.25]
        return [number for number in nudged if spec.low <= number <= spec.high]
    if isinstance(spec, Flag):
        return [not value]
    if isinstance(spec, Choice):
        return spec.enum.values
    return ["spare" if spec.target == "spell" else "b"]


@pytest.mark.parametrize(("kind", "spec"), FIELDS, ids=[f"{kind}.{spec.name}" for kind, spec in FIELDS])
def test_changing_it_changes_a_battle(kind, spec):
    library = LIBRARY
    entry = library.entry(kind, RECORDS.get(kind, SUBJECT))
    if not (kind == "trait" and spec.applies(entry)):
        entry = {**entry, **where_it_applies(kind, spec)}
    entry = {**entry, **COMPANIONS.get(spec.name, {})}
    if kind == "trait":
        library = library.with_entry("screw", {**library.entry("screw", "a"), "traits": [SUBJECT]})
    if kind == "build":
        library = library.with_entry("shaft", {"id": "b", "stability": 2})
        library = library.with_entry("chassis", {"id": "b", "radius_mul": 0.8})
    if spec.name == "match":
        library = library.with_entry("spell", {**library.entry("spell", "after"), "element_tags": ["tag:water"]})
    if spec.name in ("pierce", "set_damage_type"):
        library = library.with_entry("core", {**library.entry("core", "a"), "mana_regen": 100})
    if kind == "spell" and entry["type"] == SpellType.LOGIC:
        library = library.with_entry("wheel", {**library.entry("wheel", "a"), "spin_hp_max": 50})
    assert spec.applies(entry)
    before = fingerprint(library.with_entry(kind, entry))
    changed = ({**entry, spec.name: value} for value in changes_to(spec, entry[spec.name]))
    assert any(fingerprint(library.with_entry(kind, other)) != before for other in changed)
