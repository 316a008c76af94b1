import numpy as np
import pytest
from pytest import approx

from battle.simulator import A, Budget, EventKind, Outcome
from tests.battle.engine.scenes import ONCE, POST, blade, budgets, events, gauntlet, group, gun, hits, steps, zone
from tests.battle.simulator.rates import clear_rates
from workshop.specs.enums import DamageType, EnemyType

CHASER = {"id": "chaser", "speed": 6, "hp": 1000, "contact_damage": 2}
REAPER = blade(base_damage=10_000)


def wave(name, *groups, **values):
    return {"id": name, "groups": list(groups), **values}


def spawns(recording):
    found = events(recording, EventKind.SPAWN)
    return [(tick, recording.sources[source].id) for tick, source in found[["tick", "source"]].tolist()]


def test_groups_start_together_and_the_boss_comes_last():
    enemies = [POST, CHASER, {"id": "boss_b", "type": EnemyType.BOSS}, {"id": "boss_a", "type": EnemyType.BOSS}]
    waves = [wave("one", group("post", 2, 2), group("chaser", 2, 0.5), boss_id="boss_b")]
    expected = [(0, "post"), (0, "chaser"), (30, "chaser"), (120, "post"), (180, "boss_b")]
    assert spawns(gauntlet(REAPER, enemies, waves).record(seed=1)) == expected


def test_waves_come_by_number_a_second_apart_and_clearing_them_all_wins():
    waves = [wave("a", group("chaser"), number=2), wave("b", group("post"), number=1), wave("empty", number=3)]
    recording = gauntlet(REAPER, [POST, CHASER], waves).record(seed=1)
    assert spawns(recording) == [(0, "post"), (61, "chaser")]
    assert events(recording, EventKind.WAVE)[["tick", "detail"]].tolist() == [(0, 0), (61, 1), (122, 2)]
    assert (recording.outcome, recording.result.waves[0]) == (Outcome.A_WINS, 3)


def test_hp_carries_over_and_falling_ends_the_run():
    bomb = {**CHASER, "hp": 1, "contact_damage": 40}
    fight = gauntlet(blade(hitbox_radius=0), [bomb], [wave(f"w{n}", group("chaser"), number=n) for n in range(1, 6)])
    results = fight.run(4, seed=1)
    assert results.b_wins == 4
    assert clear_rates(fight, results) == [1, 1, 1, 0, 0]


def test_a_wave_that_outlasts_its_last_arrival_by_three_minutes_ends_the_run():
    results = gauntlet({}, [POST], [wave("one", group("post", 5, 60))]).run(1, seed=1)
    assert (results.draws, results.waves[0], results.mean_seconds) == (1, 0, 240 + 180)


def test_an_enemy_chases_and_hurts_on_contact_twice_a_second_at_most():
    ticks, lost = zip(*hits(gauntlet({}, [CHASER]).record(seed=1), "chaser"), strict=True)
    assert set(lost) == {2} and np.diff(ticks).min() == 30


def test_an_enemy_speeds_up_after_thirty_seconds():
    recording = gauntlet({}, [{**CHASER, "speed": 0.01}]).record(seed=1)
    assert steps(recording, 2)[[30 * 60, 40 * 60, 130 * 60]] * 60 == approx([0.01, 0.02, 0.1], rel=0.02)


def test_a_pack_does_not_shrink_to_one_point():
    bodies = (
        gauntlet({"wheel": {"move_speed": 10}}, [{**CHASER, "speed": 2}], [wave("one", group("chaser", 6))])
        .record(1)
        .bodies
    )
    pack = bodies[(bodies["tick"] == 25 * 60) & (bodies["uid"] > 0)]
    assert np.ptp(pack["x"]) + np.ptp(pack["y"]) > 1


def test_a_crowd_turns_a_top_but_does_not_slow_it():
    a = {"wheel": {"move_speed": 6, "spin_hp_max": 10_000}}
    recording = gauntlet(a, [CHASER], [wave("one", group("chaser", 5))]).record(seed=1)
    assert len(events(recording, EventKind.CLASH)) > 10
    assert events(recording, EventKind.WALL)["value"] == approx(6)


def test_allies_pass_through_each_other():
    bodies = gauntlet({}, [{**POST, "radius": 2}], [wave("one", group("post", 30))]).record(seed=1).bodies
    # Thirty of them do not fit round the wall side by side.
    assert bodies[bodies["tick"] == 60]["x"] == approx(bodies[bodies["tick"] == 0]["x"], abs=1e-4)


@pytest.mark.parametrize("damage_type", DamageType)
def test_armour_comes_off_before_the_resistance_of_that_type(damage_type):
    resistances = {f"resist_{kind.name.lower()}": 0.25 if kind == damage_type else 1 for kind in DamageType}
    a = {"deck": [zone(damage=10, damage_type=damage_type, lifetime=0)], "core": ONCE}
    assert hits(gauntlet(a, [{**POST, "armor": 2, **resistances}]).record(seed=1))[0] == (2, 6)


@pytest.mark.parametrize(("enemy_type", "ticks"), [(EnemyType.BASIC, 120), (EnemyType.BOSS, 30)])
def test_bosses_shake_off_control(enemy_type, ticks):
    recording = gauntlet(blade(hit_control="Stun", hit_control_duration=2), [{**POST, "type": enemy_type}]).record(1)
    assert np.count_nonzero(recording.frames_of(2)["stunned"][:600]) == approx(ticks, abs=1)


def test_an_enemy_can_carry_a_weapon():
    sniper = {"id": "sniper", **gun(aim_mode="SeekNearestTarget", projectile_damage=5)}
    recording = gauntlet({}, [{**POST, "weapon_id": "sniper"}], weapon=[sniper]).record(seed=1)
    assert recording.frames_of(A)["hp"][60] == 95


def test_a_blade_cools_down_for_each_enemy_apart():
    recording = gauntlet(blade(), [POST], [wave("one", group("post", 3))]).record(seed=1)
    assert hits(recording, until=100) == [(1, 1)] * 3


def test_enemies_wait_for_room_and_it_is_reported():
    fight = gauntlet(REAPER, [POST], [wave("one", group("post", 200), group("post", 200))])
    results = fight.run(1, seed=1)
    assert (results.a_wins, results.ticks[0]) == (1, 2)
    assert budgets(results) == {(Budget.POOL, "post"): 1}


def test_a_battle_that_is_too_much_work_is_stopped_and_names_the_cause():
    a = {"weapon": gun(fire_rate=60, burst_count=64, projectile_speed=0, lifetime=60, projectile_radius=0)}
    results = gauntlet(a, [POST], [wave("one", group("post", 200))]).run(1, seed=1)
    assert results.draws == 1 and results.mean_seconds < 180
    assert budgets(results)[Budget.WORK, "a"] == results.stopped == 1
