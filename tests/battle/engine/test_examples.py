"""The editor's examples, each with numbers worked out by hand.

A countdown of 0.5 s takes 30 ticks, of 1 s 61, of 2 s 121, of 8 s 480 and of 10 s 600.
"""

import math

import numpy as np
from pytest import approx

from battle.simulator import A, B, EventKind
from tests.battle.engine.content import catalogue_of
from tests.battle.engine.scenes import (
    ONCE,
    POST,
    actions,
    at,
    blade,
    bolt,
    duel,
    events,
    gauntlet,
    gun,
    hits,
    ids,
    steps,
    summon,
    tally,
    zone,
)
from workshop.content.trait_examples import EXAMPLES
from workshop.specs.enums import DamageType, Stacking, StatusType

FREEZE = {"id": "freeze", "index": StatusType.FREEZE, "duration": 60}
COMBO = {"id": "combo", "index": StatusType.COMBO, "duration": 60, "stacking": Stacking.INTENSITY, "max_stacks": 9}
IMP = summon("imp", damage=0)
NEEDS = catalogue_of(status=[FREEZE, COMBO], spell=[IMP])
TRAITS = [entry for example in EXAMPLES.values() for entry in example.entries(NEEDS)]
AWAY = (math.pi, 0)


def having(key):
    return ids(*EXAMPLES[key].entries(NEEDS))


def fight(a=None, b=None, *, status=(FREEZE, COMBO), **rest):
    return duel(a, b, trait=TRAITS, status=status, **rest)


def run(a, enemies):
    return gauntlet(a, enemies, trait=TRAITS, spell=[IMP]).record(seed=0)


def losses(recording, source, until=math.inf):
    return [lost for _tick, lost in hits(recording, source, until)]


def test_every_example_is_tested():
    assert len(EXAMPLES) == 24
    assert [key for key in EXAMPLES if f"test_{key}" not in globals()] == []


def test_life_steal():
    recording = fight(blade(base_damage=8, **having("life_steal")), blade(base_damage=10))
    assert at(recording, A, "hp", 0, 1) == [100, 100 - 10 + 8 / 4]
    assert tally(recording, "life_steal").healed == 2 * 3


def test_thorns():
    recording = fight({"chassis": having("thorns")}, blade(base_damage=10))
    assert hits(recording, "thorns", until=100) == [(1, 3)]
    assert at(recording, B, "hp", 1) == [97]


def test_regeneration():
    recording = fight({"wheel": having("regeneration")}, blade(base_damage=2.5))
    assert at(recording, A, "hp", 1, 61, 62, 122, 123, 184) == [98.5, 98.5, 99.5, 99.5, 100, 100]


def test_barrier():
    recording = fight({"wheel": having("barrier")}, {"weapon": gun(projectile_damage=14)})
    assert at(recording, A, "shield", 1, 7, 599, 601, 607) == [10, 0, 0, 10, 0]
    assert at(recording, A, "hp", 6, 7, 606, 607) == [100, 96, 96, 92]


def test_rage():
    """The first blows land together, so the first is dealt at full HP."""
    recording = fight({**blade(base_damage=10, hit_cooldown=0.5), "screw": having("rage")}, blade(base_damage=40))
    assert hits(recording, "a", until=31) == [(1, 10), (31, 10 * (2 - 0.6))]


def test_execute():
    recording = fight(blade(base_damage=12, hit_cooldown=0.5, **having("execute")))
    assert losses(recording, "a") == [12] * 6 + [24, 4]


def test_shatter():
    a = {**blade(base_damage=5, hit_cooldown=0.5, **having("shatter")), "deck": [bolt(status=2)], "core": ONCE}
    recording = fight(a)
    assert hits(recording, "a", until=61) == [(1, 5), (31, 10), (61, 5)]
    assert at(recording, B, "statuses", 30, 31) == [1 << StatusType.FREEZE, 0]


def test_an_icy_blade_shatters_what_it_froze_with_the_hit_before():
    recording = fight(blade(base_damage=5, hit_cooldown=0.5, status=2, **having("shatter")))
    assert hits(recording, "a", until=91) == [(1, 5), (31, 10), (61, 5), (91, 10)]


def test_critical_hits():
    recording = fight(blade(hit_cooldown=0, **having("critical_hits")), {"wheel": {"spin_hp_max": 100_000}})
    lost = losses(recording, "a")
    assert (len(lost), set(lost)) == (10_800, {1, 2})
    # Four standard errors are 166.
    assert lost.count(2) == tally(recording, "critical_hits").fired == approx(0.2 * 10_800, abs=166)


def test_dodge():
    recording = fight({"wheel": {"spin_hp_max": 100_000}, "chassis": having("dodge")}, blade(hit_cooldown=0))
    dodged = 10_800 - len(losses(recording, "b"))
    assert dodged == tally(recording, "dodge").prevented == approx(0.15 * 10_800, abs=149)


def test_second_life():
    recording = fight({"screw": having("second_life")}, blade(base_damage=70, hit_cooldown=0.5))
    assert at(recording, A, "hp", 1, 31, 60, 61) == [30, 30, 30, 0]
    assert (recording.ticks, tally(recording, "second_life")[:2]) == (61, (1, 1))


def test_chain_lightning():
    spark = bolt(damage=8, **having("chain_lightning"))
    recording = run({"deck": [spark], "core": ONCE}, [{**POST, "id": name} for name in "xyz"])
    [struck], [chained] = (events(recording, EventKind.DAMAGE, name, 600) for name in ("bolt", "chain_lightning"))
    others = [body for body in recording.bodies[recording.bodies["tick"] == 0][1:] if body["uid"] != struck["body"]]
    nearest = min(others, key=lambda body: math.hypot(body["x"] - struck["x"], body["y"] - struck["y"]))
    assert chained[["tick", "body", "value", "detail"]].tolist() == (
        struck["tick"],
        nearest["uid"],
        4,
        DamageType.LIGHTNING,
    )


def test_explosion():
    """Two tough enemies are hugging the top when the third is killed against it."""
    chasers = [{"id": name, "hp": hp, "speed": 20, "contact_damage": 0} for name, hp in (("x", 1000), ("y", 1000))]
    victim = {"id": "z", "hp": 1, "speed": 2, "contact_damage": 0}
    a = blade(hitbox_radius=0.5, hit_cooldown=0.5, **having("explosion"))
    recording = gauntlet(a, [*chasers, victim], trait=TRAITS, tuning={"collision_damage_k": 0}).record(seed=0)
    killed_at = events(recording, EventKind.DEATH, "z")["tick"][0]
    assert hits(recording, "explosion") == [(killed_at, 8)] * 2


def test_wall_haste():
    recording = fight({"wheel": {"move_speed": 3}, "shaft": having("wall_haste")}, angles=AWAY)
    bounced = events(recording, EventKind.WALL)["tick"][0]
    moved = steps(recording)[bounced + np.array([-1, 1, 121, 122])]
    assert moved == approx(np.array([3, 4.5, 4.5, 3]) / 60, rel=1e-4)


def test_clash_mana():
    a = {"wheel": {"move_speed": 6}, "deck": [bolt(mana_cost=50)], "core": {**ONCE, **having("clash_mana")}}
    recording = fight(a)
    clashed = events(recording, EventKind.CLASH)["tick"][0]
    assert at(recording, A, "mana", clashed - 1, clashed) == [50, 60]


def test_sniper():
    assert hits(fight({"weapon": gun(projectile_damage=10, **having("sniper"))}), "a", 7) == [(7, 10 * (1 + 6 / 20))]


def test_magnet():
    """A pull of 1 m moves a mass of 1.5 by two thirds of that, until the rims meet."""
    recording = fight({"wheel": having("magnet")})
    assert at(recording, B, "x", 1, 30, 31, 151) == [2.333, 2.333, 1.667, -0.4]


def test_rapid_fire():
    recording = fight({"weapon": gun(fire_rate=1.6), "screw": having("rapid_fire")})
    assert events(recording, EventKind.FIRE, until=61)["tick"].tolist() == [1, 31, 61]


def test_speed_cap():
    for speed, capped in ((12, 8), (6, 6)):
        recording = fight({"wheel": {"move_speed": speed}, "chassis": having("speed_cap")}, angles=AWAY)
        assert steps(recording)[2] == approx(capped / 60, rel=1e-4)


def test_enrage():
    boss = {**POST, "id": "boss", "hp": 100, "weapon_id": "b", **having("enrage")}
    a = blade(base_damage=25, hit_cooldown=0.5)
    recording = gauntlet(a, [boss], b=blade(base_damage=3, hit_cooldown=0.5), trait=TRAITS).record(seed=0)
    assert hits(recording, "b") == [(1, 3), (31, 3), (61, 6), (91, 6)]


def test_call_summons():
    recording = run({}, [{**POST, "id": "boss", **having("call_summons")}])
    assert actions(recording, until=1000) == [(1, "imp"), (481, "imp"), (961, "imp")]
    assert {recording.sources[number] for number in events(recording, EventKind.SPAWN, "imp")["source"]} == {
        (B, "spell", "imp")
    }


def test_burst():
    a = blade(hit_cooldown=0.5, status=StatusType.COMBO)
    recording = fight(a, status=[{**COMBO, **having("burst")}])
    assert hits(recording, "burst", until=300) == [(121, 10), (271, 10)]
    assert events(recording, EventKind.STATUS, until=151)["value"].tolist() == [1, 2, 3, 4, 5, 1]


def test_burning_arena():
    recording = fight(arena=having("burning_arena"))
    assert hits(recording, until=1861) == [(1800, 2), (1800, 2), (1861, 2), (1861, 2)]
    assert (recording.ticks, recording.outcome.name) == (1800 + 49 * 61, "DRAW")


def test_healing_resonance():
    water, spark = (zone(tag, damage=0, element_tags=[f"tag:{tag}"]) for tag in ("water", "lightning"))
    recipes = [{"id": "conduction", **having("healing_resonance")}]
    for deck, expected in (([water, spark], [91, 91, 92]), ([water, water], [90, 90, 90])):
        assert at(fight({"deck": deck}, blade(base_damage=10), resonance=recipes), A, "hp", 1, 30, 31) == expected


def test_purify():
    b = {"deck": [bolt(status=StatusType.FREEZE)], "core": ONCE}
    recording = fight({"deck": [zone(damage=0)] * 2, "core": having("purify")}, b)
    assert np.flatnonzero(recording.frames_of(A)["statuses"][:100]).tolist() == list(range(7, 31))
