import json

import pytest
from django.core.management import CommandError, call_command

from battle.management import pairings
from battle.management.commands import matchups
from tests.battle.overwork import add_swarms
from tests.helpers import create
from workshop.content.loadouts import Loadout
from workshop.store.draft import Draft

BLADE, BLASTER = "default_blade", "default_blaster"


@pytest.fixture
def run(starter, tmp_path, capsys):
    def printed(document, *options):
        path = tmp_path / "pairs.json"
        path.write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
        call_command("matchups", str(path), "--duels", "7", *options)
        return capsys.readouterr()

    return printed


def test_each_score_and_length_is_simulates(run, capsys, monkeypatch):
    monkeypatch.setattr(matchups, "DUELS_AT_ONCE", 10)
    builds = {f"like {build['id']}": Loadout.of(build).values for build in Draft().every("build")}
    decked = next(values for values in builds.values() if values["deck"])
    builds |= {"no core": {**decked, "core_id": None}, "long": {**decked, "deck": (decked["deck"] * 32)[:32]}}
    names = [*builds, BLADE]
    pairs = [[BLADE, BLADE], *zip(names, names[1:] + names[:1], strict=True)]
    options = "--seed", "-5", "--map", Draft().every("map")[-1]["id"], "--json"
    printed = run({"builds": builds, "pairs": pairs}, *options, "--threads", "3")
    found = json.loads(printed.out)
    assert "100%" in printed.err
    assert found["illegal"].keys() == {"no core", "long"}
    for pair, score, seconds in zip(pairs, found["scores"], found["seconds"], strict=True):
        sides = [json.dumps(builds[name]) if name in builds else name for name in pair]
        call_command("simulate", *sides, "--duels", "7", *options)
        alone = json.loads(capsys.readouterr().out)
        assert score == (alone["a_wins"] + alone["draws"] / 2) / 7
        assert seconds == pytest.approx(alone["mean_seconds"])


def test_illegal_builds_fight_and_a_given_name_hides_an_id(run):
    create("weapon", "gold", point_cost=500, base_damage=500)
    document = {"builds": {BLASTER: {"weapon_id": "gold"}}, "pairs": [[BLASTER, BLADE]]}
    found = json.loads(run(document, "--json").out)
    assert found["scores"] == [1]
    assert "the budget is 100" in found["illegal"][BLASTER]
    table = run(document)
    assert table.out.splitlines()[1].split()[:3] == [BLASTER, BLADE, "100.0%"]
    assert "“default_blaster” is illegal" in table.err


def test_it_fights_in_a_branch(run, api_of, designer):
    api, document = api_of(designer), {"builds": {"x": {"weapon_id": "axe"}}, "pairs": [["x", BLADE]]}
    api.post("/api/v1/branches", {"name": "wild"}, "application/json")
    api.post("/api/v1/content/weapon?branch=wild", {"id": "axe", "base_damage": 500}, "application/json")
    assert json.loads(run(document, "--json", "--branch", "wild").out)["scores"] == [1]
    with pytest.raises(CommandError, match="There is no Weapon “axe”"):
        run(document)


def test_no_pairs_give_no_scores(run):
    assert json.loads(run({"pairs": []}, "--json").out)["scores"] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_file_as_people_save_it_reads_as_a_clean_one(run, encoding):
    name = "非常厉害的旋转陀螺战士"
    typed = f'{{"builds": {{"{name}": {{}},}},\r\n"pairs": [["{name}", "{BLADE}",],],}}\r\n'
    assert run(typed.encode(encoding)).out == run({"builds": {name: {}}, "pairs": [[name, BLADE]]}).out


def test_stopped_duels_are_counted_and_warned_of(run):
    add_swarms(horde=True)
    printed = run({"pairs": [[BLADE, BLASTER], ["swarm_a", "swarm_b"]]}, "--duels", "1", "--json")
    assert json.loads(printed.out)["stopped"] == 1
    assert "stopped 1 of 2 duels" in printed.err


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (b"", "Not valid JSON at line 1"),
        ([], "should hold"),
        ({"builds": [], "pairs": []}, "should hold"),
        ({"build": {}, "pairs": []}, "The key “build” has no place"),
        ({"builds": {"x": {"core": "a"}}, "pairs": []}, "builds, “x”: A loadout has no field “core”"),
        ({"builds": {"x": {"deck": ["a"]}}, "pairs": []}, "builds, “x”: deck: There is no Spell “a”"),
        ({"pairs": [[BLADE, BLADE], [BLADE]]}, "Pair 2: .* should be two names"),
        ({"pairs": [[BLADE, {}]]}, "Pair 1: .* should be two names"),
        ({"pairs": [[BLADE, BLADE], [BLADE, "x"]]}, "Pair 2: “x” is not in builds. There is no Build “x”"),
    ],
)
def test_a_bad_file_is_refused_by_place_and_cause(run, document, cause):
    with pytest.raises(CommandError, match=rf"pairs\.json: .*{cause}"):
        run(document)


def test_the_limit_on_pairs_is_exact(run, monkeypatch):
    monkeypatch.setattr(pairings, "MOST_PAIRS", 3)
    assert len(json.loads(run({"pairs": [[BLADE, BLADE]] * 3}, "--json").out)["scores"]) == 3
    with pytest.raises(CommandError, match="at most 3 pairs"):
        run({"pairs": [[BLADE, BLADE]] * 4})
