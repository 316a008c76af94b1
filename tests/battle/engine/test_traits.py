"""The rules of traits that the examples leave out."""

import math

import numpy as np
import pytest
from pytest import approx

from battle.engine import constants as c
from battle.simulator import A, B, Budget, EventKind, Matchup, Outcome, run_dummy
from tests.battle.engine.scenes import (
    ONCE,
    POST,
    actions,
    at,
    blade,
    bolt,
    budgets,
    duel,
    events,
    gauntlet,
    group,
    gun,
    hits,
    ids,
    modifier,
    scene,
    steps,
    summon,
    tally,
    trait,
)

BURN = {"id": "burn", "index": 1, "duration": 60, "damage_per_second": 6}
AWAY = (math.pi, 0)


def with_traits(*traits, a=None, b=None, **rest):
    """On A's screw."""
    return duel({**(a or {}), "screw": ids(*traits)}, b, trait=traits, **rest)


def change(stat, operation, amount, event="start", **values):
    return trait(event, "stat", amount, f"{stat}_{operation}_{event}", stat=stat, operation=operation, **values)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("min(3, 2) + max(3, 4) * abs(-10)", 42),
        ("(1 < 2) + (2 <= 2) + (3 > 4) + (4 >= 5) + (5 == 5) + (5 != 5)", 3),
        ("(2 and 3) + (2 and 0) + (0 or 5) * 10 + (not 0) * 100 + (not 7)", 111),
        ("7 + 1 / 0 + 0 / 0", 7),
        ("999999999 * 999999999 * 999999999 * 999999999 * 999999999 * 0 + 1", 1),
        ("self.hp + other.hp / 1000", 90.046),
        ("self.hp_max + other.hp_max / 1000", 100.05),
        ("self.hp_share + other.hp_share", 0.9 + 0.92),
        ("self.shield + 10 * other.shield", 0),
        ("self.mana + other.mana", 100),
        ("self.speed + 10 * other.speed", 30),
        ("self.stacks + 10 * other.stacks", 10),
        ("damage", 4),
        ("distance", 6.05),
        ("seconds * 60 + enemies", 2),
    ],
)
def test_formulas(formula, value):
    a = {**blade(base_damage=4, status=1), "deck": [bolt()]}
    b = {**blade(base_damage=10), "wheel": {"spin_hp_max": 50, "move_speed": 3}}
    probe = trait("hit", "mana", scale=formula, status=1, uses=1)
    recording = with_traits(probe, a=a, b=b, status=[BURN], angles=AWAY)
    assert events(recording, EventKind.TRAIT)["value"].tolist() == [approx(value)]


def test_a_tally_says_what_stopped_a_trait():
    """The blade hits on ticks 1, 31, … 271, and the tenth hit ends the duel."""
    reasons = {
        "unmet": {"condition": "seconds > 2"},
        "cooling": {"cooldown": 0.8},
        "used_up": {"uses": 3},
        "unlucky": {"chance": 0},
        "no_target": {"target": "next"},
    }
    traits = [trait("hit", "shield", 2, name, **values) for name, values in reasons.items()]
    recording = with_traits(*traits, a=blade(base_damage=10, hit_cooldown=0.5))
    for name, stopped in zip(reasons, (4, 5, 7, 10, 10), strict=True):
        counted = tally(recording, name)
        assert (counted.events, getattr(counted, name), counted.shielded) == (10, stopped, 2 * (10 - stopped))


def test_a_weapon_a_spell_and_a_modifier_answer_only_to_their_own_hits():
    traits = [trait("dealing", "amplify", factor, f"by_{factor}") for factor in (2, 3, 5, 7)]
    two, three, five, seven = map(ids, traits)
    deck = [bolt("plain"), bolt("own", **three), modifier(**five), bolt("changed")]
    recording = duel({**blade(**two), "deck": deck, "screw": seven}, trait=traits)
    assert hits(recording, until=70) == [(1, 2 * 7), (7, 7), (37, 3 * 7), (67, 5 * 7)]


def test_a_spell_that_is_cast_for_free_brings_its_own_hit_traits():
    double, cast = trait("dealing", "amplify", 2), trait("start", "cast", spell_id="bolt")
    recording = duel({"screw": ids(cast)}, trait=[double, cast], spell=[bolt(**ids(double))])
    assert (hits(recording), tally(recording, "start_cast").dealt) == ([(7, 2)], 2)


@pytest.mark.parametrize(
    ("hook", "name", "event"),
    [
        ("OnHit", "on_hit", "hit"),
        ("OnTick", "on_tick", "interval"),
        ("OnWallCollision", "on_wall_collision", "wall"),
        ("OnFireProjectile", "on_fire_projectile", "fire"),
    ],
)
def test_a_hook_is_the_trait_that_says_the_same(hook, name, event):
    same = trait(event, "cast", spell_id="free", cooldown=0.8)
    top = {"wheel": {"move_speed": 9}, "weapon": gun(fire_rate=2, control_duration=0.3), "deck": [bolt()]}
    screws = {"hooks": [hook], f"{name}_spell_id": "free", f"{name}_cooldown": 0.8}, ids(same), {}
    hooked, written, bare = (
        Matchup(scene({**top, "screw": screw}, top, trait=[same], spell=[bolt("free")]), "a", "b")
        .run(20, 1)
        .hp.tolist()
        for screw in screws
    )
    assert hooked == written != bare


def test_stats_take_adds_then_factors_then_limits_whatever_the_order_of_the_traits():
    fixed = change("move_speed", "mul", 2, "always")
    for extra, speed in (((), (3 + 1) * 2), ((("at_least", 9),), 9), ((("at_most", 5), ("at_least", 9)), 5)):
        traits = [change("move_speed", operation, amount) for operation, amount in (*extra, ("add", 1))]
        recording = with_traits(*traits, fixed, a={"wheel": {"move_speed": 3}}, angles=AWAY)
        assert steps(recording)[2] == approx(speed / 60, rel=1e-4)


def test_a_top_held_at_no_speed_sets_off_again_the_same_way():
    held = change("move_speed", "mul", 0, duration=0.5)
    recording = with_traits(held, a={"wheel": {"move_speed": 6}}, angles=AWAY)
    assert at(recording, A, "x", 30, 40) == [-3, -4]


def test_a_timed_change_is_renewed_and_a_lasting_one_adds_up():
    for duration, expected in ((1, [1, 2, 2, 2]), (0, [1, 2, 3, 4])):
        grown = change("damage_out_mult", "add", 1, "hit", duration=duration)
        assert [lost for _tick, lost in hits(with_traits(grown, a=blade(hit_cooldown=0.5)), until=91)] == expected


def test_a_standing_change_comes_and_goes_with_its_condition():
    guard = change("damage_in_mult", "mul", 0.5, "always", condition="seconds > 1 and seconds < 2")
    recording = with_traits(guard, b=blade(base_damage=0.5, hit_cooldown=0))
    assert [tick for tick, lost in hits(recording) if lost == 0.25][:59] == list(range(62, 121))
    assert tally(recording, guard["id"]).fired == 1


def test_an_aura_holds_only_within_its_radius():
    aura = change("radius", "mul", 0.5, "always", target="around", radius=7)
    recording = with_traits(aura, b={"wheel": {"move_speed": 6}}, angles=AWAY)
    assert at(recording, B, "radius", 0, 11, 12) == [0.65, 0.65, 1.3]


def test_a_new_most_hp_keeps_the_share():
    recording = with_traits(change("spin_hp_max", "mul", 2, "hurt", duration=0.5), b=blade(base_damage=10))
    assert (at(recording, A, "hp", 1, 31), at(recording, A, "hp_max", 1, 31)) == ([180, 90], [200, 100])


def test_the_drain_follows_the_efficiency_passes_a_shield_and_is_all_accounted_for():
    traits = (
        change("spin_efficiency", "mul", 2, duration=5),
        trait("start", "shield", 50),
        trait("fall", "heal", 10, uses=1),
    )
    recording = with_traits(*traits, b={"wheel": {"spin_hp_max": 1000}}, tuning={"spin_drain_idle_per_sec": 6})
    assert at(recording, A, "hp", 300, 600) == approx([85, 55], abs=0.01)
    assert recording.result.damage_to(A) == {(B, "drain", ""): approx(110, abs=0.01)}


@pytest.mark.parametrize(
    ("stat", "amount", "ticks"),
    [
        ("cast_delay", -0.25, [1, 17]),
        ("mana_regen", 60, [1, 31, 92]),
        ("mana_max", -70, []),
        ("recharge_time", 0, [1, 31]),
    ],
)
def test_the_cores_stats(stat, amount, ticks):
    a = {"deck": [bolt(mana_cost=40), bolt("other", mana_cost=40)]}
    for event in ("always", "start"):
        assert [tick for tick, _spell in actions(with_traits(change(stat, "add", amount, event), a=a), 100)] == ticks


def test_mana_wakes_a_deck_that_was_waiting_for_it():
    gift = trait("interval", "mana", 60, condition="seconds >= 5", uses=1)
    assert actions(with_traits(gift, a={"deck": [bolt(mana_cost=60)]})) == [(1, "bolt"), (300, "bolt")]


def test_only_healing_on_a_fall_saves_a_body():
    recording = with_traits(trait("hurt", "heal", 50), b=blade(base_damage=100))
    assert (recording.ticks, recording.outcome) == (1, Outcome.B_WINS)


def test_damage_over_time_meets_amplifiers_and_shields():
    traits = trait("taking", "amplify", 0.5), trait("start", "shield", 3)
    recording = with_traits(*traits, b=blade(base_damage=0, status=1), status=[BURN])
    assert at(recording, A, "hp", 61, 121) == approx([100, 97], abs=0.01)
    assert tally(recording, "start_shield").prevented == approx(3, abs=0.01)


def test_a_status_on_oneself_owes_nothing_to_the_enemy():
    recording = with_traits(trait("start", "status", status=1), b={"screw": {"damage_out_mult": 3}}, status=[BURN])
    assert at(recording, A, "hp", 60) == approx([94], abs=0.01)


def test_a_status_lends_its_traits_while_it_lasts():
    traits = (
        change("radius", "add", 1, "always"),
        trait("start", "damage", 5),
        trait("interval", "cast", spell_id="bolt", cooldown=0.25),
    )
    status = {"id": "swollen", "index": 1, "duration": 0.5, **ids(*traits)}
    recording = duel(blade(base_damage=0, status=1), trait=traits, status=[status], spell=[bolt()])
    assert at(recording, B, "radius", 0, 1, 30, 31) == [1.3, 2.3, 2.3, 1.3]
    assert (hits(recording, "start_damage", 100), actions(recording, 100)) == ([(1, 5)], [(1, "bolt"), (17, "bolt")])
    assert at(recording, A, "hp", 100) == [98]


def test_passive_traits_of_a_map_and_an_enemy():
    traits = change("spin_hp_max", "add", 50, "always"), change("damage_out_mult", "mul", 3, "always")
    enemy = {**POST, "weapon_id": "b", **ids(*traits)}
    recording = gauntlet({}, [enemy], b=blade(), arena=ids(traits[0]), trait=traits).record(seed=0)
    assert (recording.bodies["hp"][:2].tolist(), hits(recording, until=1)) == ([150, 1050], [(1, 3)])
    assert not Matchup(scene(arena=ids(*traits), trait=traits), "a", "b").run(1, 0).traits


def test_an_enemy_that_casts_as_it_falls_keeps_its_wave_standing():
    split = trait("fall", "cast", spell_id="half")
    enemies = [{**POST, "hp": 1, **ids(split)}]
    fight = gauntlet(blade(), enemies, trait=[split], spell=[summon("half", count=2, lifetime=0.5)]).record(seed=0)
    assert (events(fight, EventKind.SPAWN, "half")["tick"].tolist(), fight.ticks) == ([1, 1], 31)


def test_a_dead_enemy_is_no_target_and_is_killed_once():
    traits = trait("kill", "damage", 1, target="around", radius=48), trait("kill", "shield")
    waves = [{"id": "wave", "groups": [group("post", 5)]}]
    a = {"deck": [bolt()], "core": ONCE, "screw": ids(*traits)}
    recording = gauntlet(a, [{**POST, "hp": 1}], waves, trait=traits).record(seed=0)
    assert (tally(recording, "kill_damage")[:6], tally(recording, "kill_shield").fired) == ((1, 0, 0, 0, 0, 4), 5)


def test_neither_side_goes_first():
    traits = [
        trait("dealing", "amplify", scale="3 - self.hp_share - other.hp_share + self.stacks", status=1),
        trait("hit", "heal", 0.5, scale="damage"),
        trait("hurt", "damage", 2, condition="other.shield > 0", target="other", cooldown=0.3),
        trait("hurt", "shield", 1),
        trait("cast", "damage", 0.02, scale="other.mana", target="other"),
        change("damage_in_mult", "add", 0.25, "hit", target="other", duration=1),
    ]
    top = {**blade(base_damage=3, hit_cooldown=0.5, status=1), "screw": ids(*traits), "deck": [bolt(mana_cost=20)]}
    recording = duel(top, top, trait=traits, status=[BURN])
    assert recording.outcome == Outcome.DRAW and recording.ticks < 1000
    assert np.array_equal(recording.frames_of(A)["hp"], recording.frames_of(B)["hp"])


def test_traits_that_set_each_other_off_meet_a_budget():
    echo = trait("hurt", "damage", 1, target="other")
    recording = duel({**blade(), "screw": ids(echo)}, {"screw": ids(echo)}, trait=[echo])
    assert hits(recording, "hurt_damage", until=1) == [(1, 1)] * c.CHAIN
    assert budgets(recording.result) == {(Budget.TRAIT_CHAIN, "hurt_damage"): 3}


def test_traits_past_a_bodys_room_are_named():
    traits = [trait("start", "shield", name=f"t{number}") for number in range(c.TRAITS + 8)]
    deck = [bolt(f"card{slot}", **ids(*traits[8 * slot : 8 * slot + 8])) for slot in range(32)]
    recording = duel({"deck": deck, "screw": ids(*traits[-8:])}, trait=traits)
    assert (at(recording, A, "shield", 0), budgets(recording.result)) == ([256], {(Budget.TRAIT_ROOM, "t248"): 1})


def test_chance_leaves_the_launches_as_they_were():
    lucky, top = trait("start", "shield", chance=0.5), {"wheel": {"move_speed": 9}}
    plain, gambling = (
        Matchup(scene({**top, "screw": screw}, top, trait=[lucky]), "a", "b") for screw in ({}, ids(lucky))
    )
    assert plain.record(3).bodies[:8][["x", "y"]].tolist() == gambling.record(3).bodies[:8][["x", "y"]].tolist()
    assert gambling.run(400, 3).traits[A, "trait", "start_shield"].fired == approx(200, abs=40)


def test_a_trait_that_a_merge_has_broken_does_nothing():
    broken = trait("always", "heal"), trait("start", "status"), trait("start", "cast", spell_id="modifier")
    assert not with_traits(*broken, spell=[modifier()]).result.traits


def test_the_cast_tree_shows_what_a_trait_casts():
    cast = trait("interval", "cast", spell_id="bolt", cooldown=60)
    [root] = run_dummy(scene({"screw": ids(cast)}, trait=[cast], spell=[bolt()]), "a").casts
    assert (root.source, [node.spell for node in root.children]) == ((A, "trait", "interval_cast"), ["bolt"])


def test_a_summon_hits_for_its_caster_but_is_itself_what_gets_pricked():
    thorns, steal = trait("hurt", "damage", 4, target="other"), trait("hit", "shield", uses=1)
    a = {"deck": [summon(speed=9, lifetime=5, radius=2)], "core": ONCE, "screw": ids(steal)}
    recording = duel(a, {"screw": ids(thorns)}, trait=[thorns, steal])
    assert set(events(recording, EventKind.DAMAGE, "hurt_damage", 300)["body"]) == {2}
    assert at(recording, A, "hp", 300) + at(recording, A, "shield", 300) == [100, 1]


def test_the_wall_is_the_same_from_either_side():
    wary = trait("taking", "amplify", scale="distance + other.hp")
    top = {"wheel": {"move_speed": 6}, "screw": ids(wary)}
    (tick, left), (same_tick, right) = hits(duel(top, top, trait=[wary], angles=AWAY))[:2]
    assert (tick, left) == (same_tick, right) and left == approx(0.3 * (2 * 10.7 + 100))


def test_the_work_budget_names_a_trait():
    busy = [trait("interval", "shield", 0, f"busy{number}", scale="+".join(["enemies"] * 25)) for number in range(8)]
    crowd = [{"id": "wave", "groups": [group("post", 200)]}]
    results = gauntlet({}, [{**POST, **ids(*busy)}], crowd, trait=busy).run(1, seed=0)
    [met] = results.budgets
    assert (results.stopped, met.budget, met.source.kind) == (1, Budget.WORK, "trait")
