"""What each kind of card does."""

import numpy as np
import pytest
from pytest import approx

from battle.simulator import Budget, EventKind
from tests.battle.engine.scenes import (
    ONCE,
    POST,
    actions,
    bolt,
    budgets,
    duel,
    dummy,
    events,
    gauntlet,
    group,
    gun,
    hits,
    logic,
    modifier,
    summon,
    trigger,
    zone,
)
from workshop.specs.enums import DamageType


def once(deck, **rest):
    return dummy(deck, ONCE, **rest).recording


def test_a_projectile_flies_at_the_nearest_enemy():
    assert hits(once([bolt(damage=4)])) == [(7, 4)]


def test_several_projectiles_fan_out_and_one_flies_straight():
    for count, angles in ((3, [-0.4, 0, 0.4]), (1, [0])):
        shots = once([bolt(count=count, spread_angle=0.8)]).things[:count]
        assert np.arctan2(shots["vy"], shots["vx"]) == approx(angles, abs=1e-6)


@pytest.mark.parametrize("pierce", [0, 2])
def test_a_shot_passes_through_that_many_enemies_and_hits_each_once(pierce):
    a = {"deck": [bolt(radius=12, speed=1, pierce=pierce)], "core": ONCE}
    recording = gauntlet(a, [POST], [{"id": "wave", "groups": [group("post", 20)]}]).record(seed=1)
    struck = events(recording, EventKind.DAMAGE, "bolt", until=600)["body"]
    assert len(struck) == len(set(struck)) == pierce + 1


def test_a_zone_is_laid_on_the_enemy_and_hurts_at_its_interval():
    recording = once([zone(damage=2, interval=0.5, lifetime=1.2)])
    assert recording.things[0][["x", "y", "is_zone"]].tolist() == (3, 0, True)
    assert hits(recording) == [(2, 2), (32, 2), (62, 2)]


def test_a_summon_chases_its_foe_and_hurts_at_its_interval_until_it_expires():
    recording = once([summon(speed=6, damage=3, interval=1, lifetime=3)])
    ticks, lost = zip(*hits(recording), strict=True)
    assert lost == (3, 3, 3) and all(60 <= gap < 75 for gap in np.diff(ticks))
    assert events(recording, EventKind.DEATH)["tick"] == approx([181], abs=1)


def test_a_summon_shields_its_caster_until_it_falls():
    recording = duel({"deck": [summon(summon_hp=2)], "core": ONCE}, {"weapon": gun(fire_rate=2)})
    assert events(recording, EventKind.DAMAGE)["body"][:3].tolist() == [3, 3, 0]


def test_a_ninth_summon_replaces_the_oldest():
    recording = once([summon(count=9, radius=0.1)])
    assert recording.bodies[recording.bodies["tick"] == 1]["uid"].size == 2 + 8
    assert events(recording, EventKind.DEATH)["body"].tolist() == [2]
    assert budgets(recording.result) == {(Budget.SUMMONS, "summon"): 1}


def test_adds_come_before_multipliers_whatever_the_order():
    assert hits(once([modifier("twice", damage_mul=2), modifier("plus", damage_add=3), bolt()])) == [(7, 8)]


def test_damage_is_never_negative():
    assert hits(once([modifier(damage_add=-5), bolt()])) == []


def test_a_modifier_changes_its_actions_numbers():
    changes = modifier(speed_mul=0.1, radius_mul=2, lifetime_mul=0.25, count_add=2, set_damage_type=DamageType.ICE)
    things = once([changes, bolt(lifetime=2)]).things
    assert things[0][["vx", "radius", "damage_type"]].tolist() == approx((3, 1, DamageType.ICE))
    assert np.bincount(things["tick"]).tolist() == [0] + [3] * 30


def test_a_modifier_replaces_the_status():
    statuses = [{"id": "own", "index": 1}, {"id": "new", "index": 2}]
    recording = once([modifier(status=2), bolt(status=1)], status=statuses)
    assert recording.frames_of(1)["statuses"][10] == 1 << 2


def test_a_modifier_reaches_only_its_own_group():
    assert hits(dummy([modifier(damage_add=1), bolt("one"), bolt("two")]).recording, until=40) == [(7, 2), (37, 1)]


def test_multicast_joins_the_next_groups():
    recording = dummy([modifier(multicast=2), *map(bolt, "wxyz")]).recording
    assert actions(recording, until=40) == [(1, "w"), (1, "x"), (1, "y"), (31, "z")]


@pytest.mark.parametrize(
    ("card", "carrier", "tick", "x"),
    [
        (trigger("hit"), bolt(), 7, 1.3),
        (trigger("expire"), bolt(speed=3, lifetime=0.5), 31, -0.2),
        (trigger("timer", trigger_delay=0.5), bolt(speed=3), 31, -0.2),
        (trigger("hit"), zone(), 2, 3),
        (trigger("expire"), zone(lifetime=0.5), 31, 3),
        (trigger("timer", trigger_delay=0.5), summon(), 31, -1.2),
    ],
)
def test_a_payload_is_released_once_where_its_carrier_is(card, carrier, tick, x):
    recording = once([card, carrier, zone("payload")])
    assert actions(recording) == [(1, carrier["id"]), (tick, "payload")]
    assert events(recording, EventKind.ACTION, "payload")["x"] == approx([x], abs=1e-4)


def test_a_timer_leaves_its_carrier_flying():
    recording = once([trigger("timer", trigger_delay=0.02), bolt("carrier"), bolt("payload")])
    assert hits(recording, "carrier") == [(7, 1)]


def test_a_miss_keeps_a_payload_that_waits_for_a_hit():
    assert actions(once([trigger("hit"), bolt(lifetime=0), bolt("payload")])) == [(1, "bolt")]


def test_a_payload_is_paid_for_at_the_cast_and_takes_no_modifiers_from_its_carrier():
    deck = [modifier(damage_add=9, mana_cost=1), trigger(mana_cost=2), bolt(mana_cost=4), bolt("payload", mana_cost=8)]
    run = dummy(deck, ONCE)
    assert run.mana[[0, 1, 100]].tolist() == [100, 85, 85]
    assert hits(run.recording) == [(7, 10), (8, 1)]


def test_payloads_nest_four_deep():
    deck = [card for depth in range(6) for card in (trigger(name=f"trigger{depth}"), bolt(f"depth{depth}"))]
    recording = once(deck)
    assert [spell for _tick, spell in actions(recording)] == [f"depth{depth}" for depth in range(5)]
    assert budgets(recording.result) == {(Budget.PAYLOAD_DEPTH, "trigger4"): 1}


def test_a_cast_spawns_64_things_with_its_payloads():
    recording = once([trigger(), bolt(count=40), bolt("payload")])
    assert len(hits(recording)) == 64
    assert budgets(recording.result) == {(Budget.SPAWNS, "payload"): 16}


def test_every_n_counts_for_each_slot_across_recharges():
    third = logic("every_n_shots", every_n=3)
    run = dummy([third, bolt("one", mana_cost=1), third, bolt("two")], {"recharge_time": 0}, options={"seconds": 6})
    assert actions(run.recording) == [(121, "one"), (151, "two"), (301, "one"), (331, "two")]
    assert run.mana[-1] == 98


def test_waiting_for_mana_does_not_count_as_a_reading():
    deck = [logic("every_n_shots", every_n=2), bolt(mana_cost=10)]
    run = dummy(deck, {"mana_max": 10, "mana_regen": 2, "recharge_time": 0}, options={"seconds": 6})
    assert actions(run.recording) == [(31, "bolt"), (331, "bolt")]


@pytest.mark.parametrize(("share", "cast"), [(0.49, 1), (0.5, 0)])
def test_if_hp_below(share, cast):
    assert len(actions(once([logic("if_hp_below", hp_below=0.5), bolt()], options={"hp_share": share}))) == cast


@pytest.mark.parametrize(("distance", "cast"), [(5, 1), (5.1, 0)])
def test_if_enemy_nearby(distance, cast):
    deck = [logic("if_enemy_nearby", nearby_distance=5), bolt()]
    assert len(actions(once(deck, options={"distance": distance}))) == cast


def test_a_loop_pays_each_time_for_what_follows_it():
    run = dummy([modifier(damage_add=1, mana_cost=1), logic("loop", loop_count=3), bolt(mana_cost=10)], ONCE)
    assert hits(run.recording) == [(7, 2)] * 3
    assert run.mana[1] == 69


def test_loops_in_loops_repeat_eight_times_in_all():
    recording = once([logic("loop", "outer", loop_count=4), logic("loop", "inner", loop_count=4), bolt()])
    assert len(hits(recording)) == 8
    assert budgets(recording.result) == {(Budget.LOOP_COUNT, "inner"): 4}


def test_loops_inside_triggers_inside_loops_with_no_delay_end_and_name_the_card():
    loop, at_once = logic("loop", loop_count=8), trigger("timer", trigger_delay=0)
    deck = [card for _depth in range(8) for card in (loop, loop, at_once, bolt(count=2, damage=0))]
    recording = duel({"deck": deck, "core": {"cast_delay": 0, "recharge_time": 0}})
    assert {(Budget.SPAWNS, "bolt"), (Budget.LOOP_COUNT, "loop")} <= set(budgets(recording.result))
