import numpy as np
import pytest
from pytest import approx

from battle.simulator import Budget, EventKind, Gauntlet, Outcome
from tests.battle.engine.content import starter_catalogue
from tests.battle.engine.scenes import ONCE, POST, blade, bolt, events, gauntlet, group, gun, trait
from tests.battle.overwork import SWARMS
from workshop.content.waves import MOST_ENDLESS_WAVES

STARTER = starter_catalogue()
DOUBLING = {"endless_waves": 1, "endless_growth": 2}
REAPER = blade(base_damage=10_000, hit_cooldown=0.1)


def starter_with(**tuning):
    return STARTER.with_entry("tuning", {**STARTER.tuning, **tuning})


def test_the_last_waves_return_in_turn_with_ever_more_hp():
    enemies = [{**POST, "id": name, "hp": hp} for name, hp in (("one", 1), ("two", 2), ("three", 3))]
    waves = [{"id": one["id"], "number": one["hp"], "groups": [group(one["id"])]} for one in enemies]
    recording = gauntlet(REAPER, enemies, waves, tuning={**DOUBLING, "endless_waves": 2}).record(seed=1)
    assert events(recording, EventKind.SPAWN)["value"][:7].tolist() == [1, 2, 3, 2 * 2, 3 * 4, 2 * 8, 3 * 16]
    assert recording.result.waves[0] == 3 + MOST_ENDLESS_WAVES


@pytest.mark.parametrize(
    ("enemy", "kinds"),
    [
        ({"contact_damage": 1, "speed": 30}, {}),
        (
            {"weapon_id": "gun"},
            {"weapon": [{"id": "gun", **gun(projectile_damage=1, projectile_speed=60, aim_mode="SeekNearestTarget")}]},
        ),
        ({"core_id": "once", "deck": ["bolt"]}, {"core": [{"id": "once", **ONCE}], "spell": [bolt()]}),
        (
            {"contact_damage": 0.5, "speed": 30, "traits": ["fury"]},
            {"trait": [trait("start", "stat", 2, "fury", stat="damage_out_mult", operation="mul")]},
        ),
    ],
    ids=["contact", "weapon", "spell", "changed_by_a_trait"],
)
def test_all_of_an_enemys_damage_grows(enemy, kinds):
    """The top kills it only by a trait, in answer to being hurt, so that each wave deals one hit."""
    kinds = {**kinds, "trait": [*kinds.get("trait", []), trait("hurt", "damage", 1000, "answer", target="other")]}
    top = {"wheel": {"spin_hp_max": 100, "traits": ["answer"]}}
    fight = gauntlet(top, [{**POST, "hp": 1, "contact_damage": 0, **enemy}], tuning=DOUBLING, **kinds)
    hits = events(fight.record(seed=1), EventKind.DAMAGE)
    assert hits[hits["body"] == 0]["value"].tolist() == approx([1, 2, 4, 8, 16, 32, 37])


def test_it_changes_nothing_up_to_the_last_wave_and_every_run_ends_in_a_fall():
    sturdy = [{**wheel, "spin_hp_max": 1.5 * wheel["spin_hp_max"]} for wheel in STARTER.every("wheel")]
    libraries, deepest = [STARTER, starter_with(endless_waves=3, endless_growth=1.1)], 0
    for wheel in sturdy:
        libraries = [library.with_entry("wheel", wheel) for library in libraries]
    for build in STARTER.every("build"):
        plain, longer = (Gauntlet(library, build).run(30, seed=1) for library in libraries)
        short = plain.waves < 10
        assert np.array_equal(plain.waves, np.minimum(longer.waves, 10))
        assert np.array_equal(plain.damage[short], longer.damage[short])
        assert np.array_equal(longer.outcomes == Outcome.A_WINS, ~short) and not longer.hp[:, 0].any()
        deepest = max(deepest, longer.waves.max())
    assert deepest > 10


def test_a_run_that_is_stopped_in_it_keeps_its_waves():
    library = starter_with(**DOUBLING)
    for kind, values in SWARMS:
        library = library.with_entry(kind, values)
    library = library.with_entry("weapon", {"id": "swarm_blade", **blade(base_damage=1, hit_cooldown=0.5)["weapon"]})
    library = library.with_entry("enemy", {**POST, "hp": 1, "contact_damage": 0})
    library = library.with_entry("wave", {"id": "horde", "groups": [group("post", 16)]})
    results = Gauntlet(library, "swarm_a", wave_ids=["horde"]).run(1, seed=1)
    assert Budget.WORK in [met.budget for met in results.budgets]
    assert (results.a_wins, results.stopped) == (1, 0) and results.waves[0] > 1
