import pytest

from battle.simulator import Matchup
from tests.helpers import update
from workshop.store.draft import Draft

PAIR = {"a": "default_blade", "b": "default_blaster", "duels": 100}


def simulate(client, **body):
    return client.post("/api/v1/simulate", {**PAIR, **body}, "application/json")


@pytest.fixture
def api(starter, designer, api_of):
    return api_of(designer)


def test_gives_a_summary_and_a_replay_of_one_of_its_duels(api):
    answer = simulate(api, seed=2**53 - 1, map="maelstrom").json()
    results = Matchup(Draft(), "default_blade", "default_blaster", map_id="maelstrom").run(duels=100, seed=2**53 - 1)
    assert [answer[key] for key in ("a_wins", "b_wins", "draws")] == [results.a_wins, results.b_wins, results.draws]
    assert answer["score"]["low"] < results.scores.mean() < answer["score"]["high"]
    assert answer["replay"]["ticks"] == results.ticks[answer["replay"]["index"]]
    assert answer["complete"]
    assert simulate(api, replay="none").json()["replay"] is None


def test_angles_fight_one_duel(api):
    answer = simulate(api, angles=[0.3, 2.5]).json()
    expected = Matchup(Draft(), "default_blade", "default_blaster").record(seed=0, angles=[0.3, 2.5])
    assert (answer["duels"], answer["ticks"], answer["replay"]["ticks"]) == (1, expected.ticks, expected.ticks)


def test_overrides_last_for_one_request(api):
    plain = simulate(api).json()
    assert simulate(api, overrides={"weapon.basic_blade.base_damage": 50}).json()["a_wins"] > plain["a_wins"] + 20
    assert simulate(api).json() == plain


def test_outside_the_team_it_is_the_release_without_overrides(api, client, player, api_of):
    released = simulate(api).json()["a_wins"]
    update("weapon", "basic_blade", base_damage=50)
    for outsider in (client, api_of(player)):
        answer = simulate(outsider).json()
        assert (answer["content"], answer["a_wins"]) == ("release", released)
        assert simulate(outsider, overrides={"tuning.max_speed": 1}).status_code == 403


@pytest.mark.parametrize(
    "body, named",
    [
        ({"a": "nobody"}, "nobody"),
        ({"map": "no\0where"}, "Map"),
        ({"duels": 0}, "duels"),
        ({"angles": [1]}, "angles"),
        ({"angles": ["NaN", 1]}, "angles"),
        ({"duel": 5}, "duel"),
        ({"overrides": {"weapon.basic_blade.base_damage": -1}}, "base_damage"),
        ({"overrides": {"weapon.basic_blade.sharpness": 1}}, "sharpness"),
        ({"overrides": {"build.default_blade.weapon_id": "gone"}}, "gone"),
    ],
)
def test_bad_input_is_named(api, body, named):
    answer = simulate(api, **body)
    assert answer.status_code == 422
    assert named in answer.text
