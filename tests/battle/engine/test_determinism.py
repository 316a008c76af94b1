import hashlib
import threading

import numpy as np
import pytest

from battle.simulator import ENGINE_VERSION, Gauntlet, Matchup
from tests.battle.engine.content import starter_catalogue
from tests.battle.engine.reference import CASES, matchup_of
from tests.battle.engine.scenes import bolt, group, gun, logic, modifier, scene, summon, trigger, zone
from workshop.specs.enums import CoreFeature, MapItem, Stacking

PINNED = {1: "56b0943c2474c5e2"}
"""A change of hash is a change of results: add a line for the next ENGINE_VERSION, and leave the old ones."""

DECK = [
    modifier(damage_mul=1.5, multicast=1, element_tags=["tag:water"]),
    bolt(count=3, spread_angle=0.5, speed=14, status=1, pierce=1, element_tags=["tag:lightning"], mana_cost=8),
    logic("every_n_shots"),
    summon(speed=5, lifetime=4, mana_cost=10),
    trigger("timer"),
    bolt("carrier", speed=6),
    zone(status=1, mana_cost=5),
]
BUSY = scene(
    {
        "wheel": {"move_speed": 9},
        "weapon": {"base_damage": 4, "hitbox_radius": 2, "hit_control": "Slow"},
        "deck": DECK,
        "core": {"feature": CoreFeature.SHUFFLE_DECK, "mana_regen": 9},
    },
    {"wheel": {"move_speed": 11}, "weapon": gun(fire_rate=3, projectile_damage=5, knockback_distance=1), "deck": DECK},
    items=[(x, 5, item) for x, item in zip((-6, -2, 2, 6), MapItem.values, strict=True)],
    status=[{"id": "burn", "index": 1, "damage_per_second": 0.5, "move_factor": 0.9, "stacking": Stacking.INDEPENDENT}],
    resonance=[{"id": "conduction"}],
    enemy=[{"id": "grunt"}, {"id": "archer", "weapon_id": "b"}],
    wave=[{"id": "one", "groups": [group("grunt", 8, 0.4)]}, {"id": "two", "groups": [group("archer", 3, 1)]}],
)
FIGHTS = {"deckless": matchup_of(CASES[6]), "decks": Matchup(BUSY, "a", "b"), "gauntlet": Gauntlet(BUSY, "a")}
every_fight = pytest.mark.parametrize("fight", FIGHTS.values(), ids=FIGHTS)


def bytes_of(*batches):
    columns = ("outcomes", "ticks", "hp", "waves", "damage")
    return b"".join(getattr(results, column).tobytes() for column in columns for results in batches)


def test_results_are_those_of_this_engine_version():
    digest = hashlib.sha256(b"".join(bytes_of(fight.run(50, seed=7)) for fight in FIGHTS.values()))
    assert digest.hexdigest()[:16] == PINNED[ENGINE_VERSION]


@every_fight
def test_threads_and_chunks_change_nothing(fight):
    whole = bytes_of(fight.run(300, seed=1, threads=1))
    assert bytes_of(fight.run(300, seed=1, threads=5)) == whole
    assert bytes_of(fight.run(77, seed=1), fight.run(223, seed=1, first=77)) == whole
    assert bytes_of(fight.run(300, seed=2)) != whole


def test_threads_change_no_curve():
    one, three = (FIGHTS["decks"].run(300, seed=1, threads=threads, curves=True).curves for threads in (1, 3))
    assert np.array_equal(one, three)


@every_fight
def test_a_recording_is_the_battle_that_the_batch_fought(fight):
    for index in range(4):
        assert bytes_of(fight.record(5, index).result) == bytes_of(fight.run(1, seed=5, first=index))


def test_a_battle_owes_nothing_to_what_its_thread_fought_before():
    def record_fresh():
        fresh.append(FIGHTS["decks"].record(seed=3))

    fresh = []
    thread = threading.Thread(target=record_fresh)
    thread.start()
    thread.join()
    Gauntlet(starter_catalogue(), "plague_gardener", map_id="maelstrom").record(seed=1)
    again = FIGHTS["decks"].record(seed=3)
    for name in ("bodies", "things", "events"):
        assert np.array_equal(getattr(again, name), getattr(fresh[0], name))


@pytest.mark.parametrize(("matchup", "duels"), [(matchup_of(CASES[1]), 42_000), (Matchup(BUSY, "a", "a"), 8400)])
def test_mirror_duels_are_even(matchup, duels):
    """Chance exceeds four standard errors once in 16,000 runs. These many duels make that 2% and 4.4% of the wins."""
    results = matchup.run(duels, seed=1)
    assert abs(results.a_wins - results.b_wins) < 4 * np.sqrt(results.a_wins + results.b_wins)
