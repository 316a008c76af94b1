import gzip

import numpy as np
import orjson
import pytest

from battle.replays import duel_replay, gauntlet_replay, presented
from battle.replays.curves import UNITS, values_at
from battle.simulator import Gauntlet, Matchup
from tests.battle.engine.content import starter_catalogue
from tests.battle.replays.fights import shielded_fight

CONTENT = starter_catalogue()
DECKS = ("tempest_caller", "plague_gardener")


def assert_follows(document, recording):
    actors = {actor["id"]: actor for actor in document["actors"]}
    for frames, names in (
        (recording.bodies, ("x", "y", "hp", "shield", "mana", "statuses")),
        (recording.things, ("x", "y")),
    ):
        for uid in np.unique(frames["uid"]):
            own, actor = frames[frames["uid"] == uid], actors.pop(uid)
            assert (actor["x"][0], sum(actor["x"][::2])) == (own["tick"][0], own["tick"][-1])
            for name in names:
                error = np.abs(values_at(actor, name, own["tick"]) - own[name]).max() * UNITS[name]
                assert error <= (0 if name == "statuses" else 3), (actor["type"], name)
            angles = own["angle"] if "hp" in names else np.arctan2(own["vy"], own["vx"])
            assert np.cos(values_at(actor, "angle", own["tick"]) - angles).min() > np.cos(0.03)
    assert not actors
    assert len(document["events"]) == len(recording.events)


@pytest.mark.parametrize("builds", [("default_blade", "mountain_king"), DECKS, ("winter_warden", "acorn_marshal")])
@pytest.mark.parametrize("map_id", ["default_arena", "maelstrom", "pinball_temple"])
def test_a_duels_curves_stay_within_three_units_of_every_frame(builds, map_id):
    duel = {"seed": 4, "index": 1}
    recording = Matchup(CONTENT, *builds, map_id).record(**duel)
    assert_follows(duel_replay(CONTENT, *builds, map_id=map_id, **duel), recording)


@pytest.mark.parametrize("flight", [{"homing": 90}, {"homing": 900}, {"bounces": 3}, {"orbit_radius": 3}])
def test_shots_that_turn_are_followed_too(flight):
    library = CONTENT.with_entry("weapon", {**CONTENT.entry("weapon", "basic_blaster"), "lifetime": 5, **flight})
    builds = "default_blaster", "default_blade"
    document = duel_replay(library, *builds, seed=4)
    assert_follows(document, Matchup(library, *builds).record(4))
    # Between two ticks a heading must not swing the long way round.
    shots = [actor for actor in document["actors"] if actor["type"] == "shot"]
    assert max(np.abs(np.diff(values_at(shot, "angle", np.arange(document["ticks"])))).max() for shot in shots) < 3.2


def test_shields_and_what_traits_change_are_followed():
    library = shielded_fight()
    document, recording = duel_replay(library, "a", "b", seed=0), Matchup(library, "a", "b").record(0)
    assert_follows(document, recording)
    top, ticks = document["actors"][0], np.array([1, 120])
    assert values_at(top, "shield", ticks).tolist() == [10, 0]
    assert (top["radius"] + values_at(top, "radius_change", ticks)).tolist() == pytest.approx([1.3, 2.6])
    assert (top["hp_max"] + values_at(top, "hp_max_change", ticks)).tolist() == [100, 200]
    assert not {"shield", "radius_change", "hp_max_change"} & set(document["actors"][1])


def test_a_gauntlets_curves_do_too():
    document = gauntlet_replay(CONTENT, "plague_gardener", seed=1)
    assert_follows(document, Gauntlet(CONTENT, "plague_gardener").record(1))
    assert {actor["type"] for actor in document["actors"]} == {"top", "enemy", "summon", "shot", "zone"}


def test_thirty_busy_seconds_are_under_40_kb_on_the_wire():
    lasting = CONTENT.with_value("tuning.collision_damage_k", 0)
    documents = [duel_replay(lasting, *DECKS, map_id="maelstrom", seed=0, index=index) for index in range(12)]
    longest = max(documents, key=lambda document: document["ticks"])
    assert longest["ticks"] >= 30 * 60
    assert len(gzip.compress(orjson.dumps(presented(longest)), 6)) < 40_000


def test_what_is_sent_holds_no_entries():
    sent = presented(duel_replay(CONTENT, *DECKS, seed=0))
    assert sent["format_version"] == 1
    assert all(set(picture) == {"url", "pixel_art"} for picture in sent["pictures"])
