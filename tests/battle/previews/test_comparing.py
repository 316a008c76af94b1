import io
import json
import re
from urllib.parse import urlencode

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from battle.models import Audience, Replay
from tests.battle.branching import blade_branch, change_in, drop_branch
from tests.battle.previews.helpers import ask, attribute, counts, preview, words
from tests.helpers import create, open_form, update
from workshop.pages.branch_links import link_in
from workshop.store.draft import Draft

DUEL = {"a": "default_blade", "b": "default_blaster"}


@pytest.fixture
def branches(starter):
    return blade_branch("more-damage", base_damage=12), blade_branch("less-damage", base_damage=2)


def ask_in(branch, client, topic, form=None, part="preview", **options):
    url = link_in(branch, f"{reverse(part, args=[topic])}?{urlencode({'duels': 200, **options})}")
    return client.get(url) if form is None else client.post(url, form)


def shift(response):
    return float(re.search(r"Score (\S+) points", words(response))[1].replace("−", "-"))


def test_without_a_branch_nothing_new_is_offered(team):
    assert "against" not in attribute(ask(team, "matchup", part="preview_choices"), "option")
    assert "against" not in attribute(preview(team, "weapon", "basic_blade", part="preview_choices"), "option")


def test_two_branches_meet_on_the_same_seeds(team, branches):
    more, less = (counts(ask(team, "matchup", content=name, **DUEL)) for name in branches)
    assert more == counts(ask_in("more-damage", team, "matchup", **DUEL)) != less
    answer = ask(team, "matchup", content="more-damage", against="less-damage", **DUEL)
    assert shift(answer) == pytest.approx((more[0] - less[0] + (more[1] - less[1]) / 2) / 2, abs=0.06)
    assert all(reverse("branch", args=[name]) in answer.text for name in branches)


@pytest.mark.parametrize("view", ["duels", "aim", "gauntlet"])
def test_renames_on_the_other_side_change_nothing(team, view):
    blade_branch("names", id="sword")
    change_in("names", "build", "default_blade", id="fencer")
    answer = ask(team, "matchup", against="names", view=view, **DUEL)
    assert attribute(answer, "change") == ["none"] and "Nothing to compare" not in words(answer)
    assert words(answer).count("+") == words(ask(team, "matchup", view=view, **DUEL)).count("+")


@pytest.mark.parametrize(
    ("kind", "view"),
    [("weapon", "duels"), ("spell", "dummy"), ("core", "duels"), ("map", "aim"), ("build", "gauntlet"),
     ("enemy", "wave"), ("wave", "gauntlet"), ("tuning", "duels"), ("status", "dummy"), ("resonance", "dummy")],
)  # fmt: skip
def test_any_saved_record_fights_as_in_an_equal_branch(team, kind, view):
    blade_branch("names", name="Sword")
    if not Draft().every(kind):
        create(
            kind,
            "spare",
            **(
                {"pattern": ["fire", "water"], "result_spell_id": create("spell", "bolt")["id"]}
                if kind == "resonance"
                else {}
            ),
        )
    answer = preview(team, kind, Draft().every(kind)[-1]["id"], against="names", view=view)
    assert "These fights go the same in branch names" in words(answer)


def test_typing_in_one_branch_is_set_against_another(team, branches):
    form = {**open_form(team, "weapon", "basic_blade"), "base_damage": "2"}
    assert "go the same" in words(ask_in("more-damage", team, "weapon", form, against="less-damage"))
    assert shift(ask_in("more-damage", team, "weapon", form, against="release")) < 0


def test_a_record_on_one_side_only_is_named(team, branches):
    create("weapon", "spare", name="Spare")
    change_in("more-damage", "build", "newcomer", name="Newcomer")
    assert "“Spare” is not in release 1" in words(preview(team, "weapon", "spare", against="release"))
    answer = ask(team, "matchup", content="more-damage", against="draft", a="newcomer")
    assert "“Newcomer” is not in the draft" in words(answer)


@pytest.mark.parametrize("kind", ["weapon", "build", "map", "enemy", "wave", "spell"])
def test_an_unsaved_record_is_in_no_other_content(team, branches, kind):
    answer = ask(team, kind, {**open_form(team, kind), "name": "Fresh"}, against="more-damage")
    assert "“Fresh” is not in branch more-damage" in words(answer)


def test_waves_on_one_side_are_named(team, branches):
    for branch, name in zip(branches, ("Ours", "Theirs"), strict=True):
        change_in(branch, "wave", name.lower(), name=name, groups=Draft().every("wave")[0]["groups"])
    said = words(ask(team, "matchup", content="more-damage", against="less-damage", view="gauntlet"))
    assert "“Ours” is not in branch less-damage" in said and "Only in branch less-damage: Theirs" in said


def test_a_test_build_fights_in_the_release_with_its_parts(team):
    create("build", "probe", is_test=True)
    update("weapon", "basic_blade", id="sword", base_damage=12)
    assert shift(ask(team, "matchup", against="release", a="probe", b="default_blaster")) > 0


def test_a_deleted_branch_is_said_to_be_gone(team, branches):
    drop_branch("less-damage")
    for option in ("content", "against"):
        assert "no branch" in words(ask(team, "matchup", **{option: "less-damage"}), 422)
        assert attribute(ask(team, "matchup", part="preview_choices", **{option: "less-damage"}), "complaint") == [
            option
        ]


def test_outsiders_learn_nothing_of_branches(client, branches):
    for part in ("preview", "preview_choices"):
        real, unreal = (ask(client, "matchup", part=part, content=name, against=name) for name in ("more-damage", "no"))
        assert real.text == unreal.text and "-damage" not in real.text.replace("preview-damage", "")


def test_a_replay_from_a_branch_says_so_to_the_team_alone(team, client, branches):
    url = ask_in("more-damage", team, "matchup", {}, "preview_save").json()["url"]
    replay = Replay.objects.get()
    assert replay.audience == Audience.TEAM and "more-damage" not in url
    assert all("From branch more-damage" in words(team.get(page)) for page in (url, reverse("replays")))
    assert {client.get(page).status_code for page in (replay.data_url, replay.image_url)} == {404}
    public = ask_in("more-damage", team, "matchup", {}, "preview_save", content="release", against="more-damage")
    assert "more-damage" not in public.text + client.get(public.json()["url"]).text


def test_the_api_and_the_command_agree(team, client, branches):
    def post(caller, branch, **asked):
        body = {**DUEL, "duels": 200, "replay": "none", **asked}
        return caller.post(f"/api/v1/simulate{branch}", body, content_type="application/json")

    answer, out = post(team, "?branch=more-damage", against="less-damage").json(), io.StringIO()
    assert answer["content"] == "more-damage" and answer["against"]["change"]["low"] > 0
    assert answer["against"]["score"] == post(team, "?branch=less-damage").json()["score"]
    arguments = ["simulate", *DUEL.values(), "--duels=200", "--branch=more-damage"]
    call_command(*arguments, "--against=less-damage", "--json", stdout=out)
    assert json.loads(out.getvalue())["against"] == answer["against"]
    call_command(*arguments, "--against=release", "--angles=1,2", stdout=out)
    assert "In release 1, A scores" in out.getvalue()
    with pytest.raises(CommandError, match="no branch"):
        call_command(*arguments, "--against=other")
    assert post(team, "?branch=other").status_code == 404
    refused = [post(client, f"?branch={name}") for name in ("more-damage", "other")] + [
        post(client, "", against="draft")
    ]
    assert {response.status_code for response in refused} == {403}
