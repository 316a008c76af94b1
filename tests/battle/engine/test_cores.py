"""Mana, timers, topologies, features, resonances and hooks."""

import math

import pytest

from battle.simulator import Budget, EventKind
from tests.battle.engine.scenes import (
    ONCE,
    actions,
    bolt,
    budgets,
    duel,
    dummy,
    events,
    gun,
    hits,
    logic,
    modifier,
    trigger,
)
from workshop.specs.enums import CoreFeature, Topology

PLUS = modifier(damage_add=1)
WATER, SPARK = bolt("water", element_tags=["tag:water"]), bolt("spark", element_tags=["tag:lightning"])
QUICK = {"recharge_time": 0}


def damages(deck, core=None, count=4, **rest):
    return [lost for _tick, lost in hits(dummy(deck, {**QUICK, **(core or {})}, **rest).recording)][:count]


@pytest.mark.parametrize(("recharge", "again"), [(0.8, 80), (0.1, 61)])
def test_the_longer_of_delay_and_recharge_passes_at_the_end(recharge, again):
    recording = dummy([bolt("x"), None, bolt("y")], {"recharge_time": recharge}).recording
    assert actions(recording)[:3] == [(1, "x"), (31, "y"), (again, "x")]


def test_every_cast_takes_a_tick():
    assert actions(dummy([bolt()], {"cast_delay": 0, **QUICK}).recording, until=2) == [(1, "bolt"), (2, "bolt")]


def test_the_top_waits_until_it_can_pay():
    run = dummy([bolt(mana_cost=30)], {"mana_max": 40, "mana_regen": 10})
    assert [tick for tick, _spell in actions(run.recording)] == [1, 121, 301, 481]


def test_a_group_dearer_than_the_core_is_skipped():
    assert actions(dummy([bolt("dear", mana_cost=101), bolt()]).recording, until=40) == [(2, "bolt")]


def test_a_line_ignores_cards_after_the_last_action():
    assert damages([bolt(), PLUS]) == [1, 1, 1, 1]


def test_a_ring_carries_them_into_the_next_pass():
    assert damages([bolt(), bolt(), PLUS], {"topology": Topology.CIRCUIT}) == [1, 1, 2, 1]


def test_a_matrix_casts_a_row_at_a_time():
    recording = dummy([*map(bolt, "wxy"), PLUS, bolt("z")], {"topology": Topology.MATRIX, "columns": 2}).recording
    assert actions(recording, until=70) == [(1, "w"), (1, "x"), (31, "y"), (61, "z")]
    assert hits(recording, "z")[0] == (67, 1)


def test_persistent_memory_keeps_modifiers_until_the_recharge():
    deck = [bolt(), PLUS, bolt(), PLUS, bolt()]
    assert damages(deck, {"feature": CoreFeature.PERSISTENT_MEMORY}) == [1, 2, 3, 1]


def test_memory_keeps_no_modifier_behind_a_shut_gate_and_gives_none_to_payloads():
    memory = {"feature": CoreFeature.PERSISTENT_MEMORY}
    assert damages([logic("every_n_shots", every_n=2), PLUS, bolt(), bolt()], memory, 3) == [1, 2, 2]
    assert damages([PLUS, bolt(), trigger(), bolt(), bolt("payload")], memory, 3) == [2, 2, 1]


def test_dual_streams_have_their_own_timers_and_share_mana():
    run = dummy(
        [bolt(name, mana_cost=10) for name in "xyz"], {"feature": CoreFeature.DUAL_STREAM, "recharge_time": 0.8}
    )
    assert actions(run.recording, until=50) == [(1, "x"), (1, "y"), (31, "z"), (50, "y")]
    assert run.mana[50] == 60


def test_a_matrix_splits_into_streams_by_row():
    core = {"feature": CoreFeature.DUAL_STREAM, "topology": Topology.MATRIX, "columns": 2}
    assert actions(dummy([*map(bolt, "uvwxyz")], core).recording, until=1) == [(1, name) for name in "uvwx"]


def test_the_last_action_joins_every_cast_for_free():
    run = dummy([bolt("x"), bolt("y"), bolt("last", mana_cost=999)], {"feature": CoreFeature.ALWAYS_CAST_LAST})
    assert actions(run.recording, until=60) == [(1, "x"), (1, "last"), (31, "y"), (31, "last")]
    assert run.mana[-1] == 100


def test_a_shuffled_deck_plays_each_group_once_a_pass_in_an_order_that_the_seed_gives():
    def order(seed):
        core = {"feature": CoreFeature.SHUFFLE_DECK, "cast_delay": 0, **QUICK}
        played = actions(dummy([*map(bolt, "xyz")], core, options={"seed": seed, "seconds": 3}).recording)
        return ["".join(spell for _tick, spell in played[start : start + 3]) for start in range(0, 180, 3)]

    assert set(order(1)) == {"xyz", "xzy", "yxz", "yzx", "zxy", "zyx"}
    assert order(1) == order(1) != order(2)


def test_infinite_spells_cost_nothing():
    assert damages([bolt(mana_cost=999)], {"feature": CoreFeature.INFINITE_SPELLS}) == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("deck", "core", "match", "expected"),
    [
        ([SPARK, WATER, bolt()], {}, "adjacent", [2, 2, 1]),
        ([SPARK, WATER, SPARK], {}, "adjacent", [2, 4, 2]),
        ([SPARK, bolt(), WATER], {}, "adjacent", [1, 1, 1]),
        ([SPARK, None, WATER], {}, "adjacent", [1, 1, 1]),
        ([SPARK, bolt(), WATER], {"topology": Topology.CIRCUIT}, "adjacent", [2, 1, 2]),
        ([SPARK, None, WATER], {"topology": Topology.MATRIX, "columns": 2}, "adjacent", [2, 2, 2]),
        ([None, SPARK, WATER], {"topology": Topology.MATRIX, "columns": 2}, "adjacent", [1, 1, 1]),
        ([SPARK, bolt(), WATER, WATER], {}, "anywhere_in_deck", [2, 1, 2, 1]),
        ([bolt(element_tags=["tag:water", "tag:lightning"])], {}, "anywhere_in_deck", [1]),
        ([modifier(element_tags=["tag:water"]), SPARK], {}, "adjacent", [2]),
    ],
)
def test_a_resonance_multiplies_the_groups_of_its_two_cards(deck, core, match, expected):
    recipes = [{"id": "conduction", "match": match, "damage_mul": 2}]
    assert damages(deck, core, len(expected), resonance=recipes) == expected


def test_a_result_is_cast_free_with_the_later_card_and_sets_nothing_off():
    result = bolt("result", mana_cost=999, element_tags=["tag:water", "tag:lightning"])
    run = dummy([WATER, SPARK], spell=[result], resonance=[{"id": "conduction", "result_spell_id": "result"}])
    assert actions(run.recording, until=60) == [(1, "water"), (31, "spark"), (31, "result")]
    assert hits(run.recording, "result")[0] == (37, 1)


def test_resonances_past_the_budget_are_reported():
    run = dummy([WATER, SPARK], {"recharge_time": 60}, resonance=[{"id": f"recipe{n}"} for n in range(65)])
    assert len(events(run.recording, EventKind.RESONANCE)) == 64
    assert budgets(run.recording.result) == {(Budget.RESONANCES, "spark"): 1}


def hooked(hook, field, cooldown=0, **a):
    screw = {"hooks": [hook], f"{field}_spell_id": "free", f"{field}_cooldown": cooldown}
    recording = duel({**a, "screw": screw}, spell=[bolt("free", mana_cost=999)], angles=(math.pi, 0))
    return events(recording, EventKind.ACTION, "free", until=100)["tick"].tolist()


def test_on_tick_casts_at_its_cooldown():
    assert hooked("OnTick", "on_tick", 0.8) == [1, 50, 99]


def test_on_hit_follows_weapons_and_spells_but_not_its_own():
    assert hooked("OnHit", "on_hit", weapon=gun()) == [7]
    assert hooked("OnHit", "on_hit", deck=[bolt()], core=ONCE) == [7]


def test_on_fire_follows_weapons_and_spells_but_not_its_own():
    assert hooked("OnFireProjectile", "on_fire_projectile", 0.8, weapon=gun(fire_rate=2)) == [1, 61]
    assert hooked("OnFireProjectile", "on_fire_projectile", deck=[bolt()], core=ONCE) == [1]


def test_on_wall():
    assert hooked("OnWallCollision", "on_wall_collision", wheel={"move_speed": 6, "radius": 1.25}) == [78]


def test_a_hook_that_is_not_ticked_casts_nothing():
    assert hooked("OnHit", "on_tick") == []
