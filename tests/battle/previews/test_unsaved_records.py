"""A preview shows what Save will give."""

import json

import pytest

from battle.previews import waves
from tests.battle.previews.helpers import ask, attribute, chosen, counts, preview, words
from tests.helpers import create, open_form, submit, update

GNATS = json.dumps([{"enemy": "scrap_mite", "count": 9, "interval": 1}])


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    monkeypatch.setattr(waves, "RUNS", {"gauntlet": 4, "wave": 4})


def fight(team, kind, form, **options):
    replay = ask(team, kind, form, "preview_replay", **options).json()
    return [wave["id"] for wave in replay["waves"]], replay["events"]


@pytest.mark.parametrize(
    "kind, record_id, typed, view",
    [
        ("wave", None, {"id": "zz_late", "number": "1", "groups": GNATS}, "gauntlet"),
        ("wave", "tied", {"id": "a_tied"}, "gauntlet"),
        ("resonance", None, {"id": "zz_late", "result_spell_id": "cinder_dart"}, "dummy"),
        ("resonance", "tied", {"id": "a_tied"}, "dummy"),
    ],
)
def test_a_new_or_renamed_record_fights_as_it_will_when_saved(team, kind, record_id, typed, view):
    create("wave", "tied", number=1, groups=json.loads(GNATS))
    create("resonance", "tied", result_spell_id="frost_shard")
    form = {**open_form(team, kind, record_id), **typed}
    previewed = fight(team, kind, form, view=view)
    assert submit(team, kind, form).status_code == 200
    assert previewed == fight(team, kind, open_form(team, kind, typed["id"]), view=view)


@pytest.mark.parametrize("record_id", [None, "gnat_cloud"])
def test_a_taken_id_does_not_displace_its_owner(team, record_id):
    form = open_form(team, "wave", record_id)
    wave_ids, events = fight(team, "wave", {**form, "id": "iron_tide"}, view="gauntlet")
    assert wave_ids.index("iron_tide") == 6
    assert events == fight(team, "wave", form, view="gauntlet")[1]


def test_a_choice_follows_a_rename(team):
    before = counts(ask(team, "matchup", b="mountain_king", map="maelstrom"))
    update("build", "mountain_king", id="hill_king")
    update("map", "maelstrom", id="whirlpool")
    assert counts(ask(team, "matchup", b="mountain_king", map="maelstrom")) == before
    answer = ask(team, "matchup", part="preview_choices", b="mountain_king", map="maelstrom")
    assert chosen(answer) == {"a": "default_blade", "b": "hill_king", "map": "whirlpool"}
    assert not attribute(answer, "complaint")


def test_the_gauntlet_says_why_a_record_takes_no_part(team):
    create("enemy", "loner")
    assert "in none of the gauntlet's waves" in words(preview(team, "enemy", "loner", view="gauntlet"))
    update("wave", "first_stirrings", boss_id="loner")
    assert "data-absence" not in preview(team, "enemy", "loner", view="gauntlet").text
    update("enemy", "loner", hp=100_000, contact_damage=1000)
    for kind, record_id in (("enemy", "rust_empress"), ("wave", "scrapyard_rush")):
        assert "No run gets far enough" in words(preview(team, kind, record_id, view="gauntlet"))


def test_a_record_with_only_a_chinese_name_goes_by_it(team):
    update("build", "default_blade", name="")
    update("enemy", "scrap_mite", name="", name_zh="小虫")
    for kind, form, name in [
        ("build", open_form(team, "build", "default_blade"), "标准刀刃陀螺"),
        ("build", {**open_form(team, "build"), "id": "fresh", "name_zh": "新配装"}, "新配装"),
        ("enemy", open_form(team, "enemy", "scrap_mite"), "小虫"),
    ]:
        replay = ask(team, kind, form, "preview_replay").json()
        assert (replay["waves"] or replay["sources"])[0]["title"] == name
