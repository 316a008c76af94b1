"""Weights, sweeps, solve and tune reach a trait's numbers."""

import json
import re
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.urls import reverse

from battle.lab.jobs.bouts import Bout, Fight
from battle.lab.jobs.tasks import Content, Meter
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tools.ownership import OWN_BUILD, own_copy
from battle.lab.studies.tuning.levers import Lever, moves_unasked
from battle.lab.studies.weights import own_numbers
from tests.battle.lab.work import BLADE, BLASTER, result_of, work
from tests.helpers import create, saved, update
from workshop.store.draft import Draft

LEECH = "trait.leech.amount"
DUEL = {"build": BLADE, "opponents": [BLASTER]}


@pytest.fixture(autouse=True)
def leech(starter):
    create("trait", "leech", event="hit", effect="heal", amount=0.8, scale="damage")
    update("weapon", "basic_blade", traits=["leech"])


def test_weights_raise_a_shared_trait_for_the_one_build_even_through_a_status():
    create("trait", "sting", event="interval", effect="damage", cooldown=1, amount=2)
    create("status", "rot", index=20, traits=["sting"])
    update("weapon", "basic_blade", status=20)
    result = result_of("weights", build=BLADE, opponents=[BLADE], duels=200, step=0.5)
    weights = {row["field"]: row["weight"] for row in result["weights"]}
    assert all(weights[path]["low"] > 0 for path in (LEECH, "trait.sting.amount", "status.rot.duration"))
    assert weights["trait.sting.cooldown"]["high"] < 0 and "trait.leech.radius" not in weights


def test_a_copy_of_anything_that_traits_lead_to_fights_like_the_original():
    create("trait", "spark", event="start", effect="cast", spell_id="cinder_dart")
    create("status", "rot", index=20, traits=["spark"])
    create("trait", "infect", event="clash", effect="status", status=20, target="other")
    update("wheel", "default_top", traits=["infect"])
    content, bout = Content(Draft().catalogue()), Bout(BLADE, BLASTER, "default_arena", seed=1, duels=4)
    build, original = content.draft.entry("build", BLADE), Fight([bout]).answer(content, Meter())
    records = {field.entry["id"]: field for field in own_numbers(content.draft, build)}
    assert {"spark", "rot", "infect", "cinder_dart", "burn"} < records.keys()
    for varied in records.values():
        copy = replace(bout, a=OWN_BUILD, edits=own_copy(content.draft, build, varied, varied.value))
        assert Fight([copy]).answer(content, Meter()) == original, varied.path


def test_the_command_solves_for_an_amount(capsys):
    call_command("solve", BLADE, BLASTER, "--vary", LEECH, "--between", "0,1", "--precision", "0.04", "--json")
    assert 0 < json.loads(capsys.readouterr().out)["value"] < 0.3


def test_the_api_sweeps_a_chance_and_applies_it(api_of, designer):
    api, settings = api_of(designer), {**DUEL, "vary": "trait.leech.chance", "low": 0, "steps": 3, "duels": 200}
    job = api.post("/api/v1/lab/sweep", settings, content_type="application/json").json()["id"]
    work()
    scores = [point["score"]["value"] for point in api.get(f"/api/v1/lab/jobs/{job}").json()["result"]["points"]]
    assert scores[0] < scores[1] < scores[2]
    api.post(f"/api/v1/lab/jobs/{job}/apply?choice=1")
    assert saved("trait", "leech")["chance"] == 0.5


def test_a_sweep_leaves_out_choices_that_could_not_be_saved():
    events = Varied.at(Draft(), "trait.leech.event").options(Draft())
    assert "wall" in events and not {"always", "dealing", "taking"} & set(events)


def test_tune_turns_down_a_trait_and_moves_a_maps_only_when_asked():
    create("trait", "tar", event="hit", effect="damage", target="other", amount=0.5)
    update("map", "default_arena", traits=["tar"])
    settings = {"builds": [BLADE, BLASTER], "band": [0.4, 0.6]}
    result = result_of("tune", **settings, lock=[f"{kind}.*.*" for kind in ("wheel", "weapon", "shaft", "chassis")])
    changes = {change["path"]: change["after"] for change in result["changes"]}
    assert result["reached"] and 0 < changes.pop(LEECH) < 0.8 and not changes
    update("trait", "leech", amount=0.1)
    update("trait", "tar", amount=5, event="fire")
    assert result_of("tune", **settings, vary=["trait.tar.amount"])["changes"][0]["after"] < 5


def test_an_amount_keeps_its_sign_and_a_sure_trait_stays_sure():
    create("trait", "pull", event="hit", effect="push", amount=-2)
    pull = Varied.at(Draft(), "trait.pull.amount")
    lever = Lever(pull, [0], [])
    assert pull.usual_range == (-3, -1) and all(lever.rounded(end) < 0 for end in lever.ends)
    assert moves_unasked(pull) and not moves_unasked(Varied.at(Draft(), "trait.pull.chance"))


def test_the_flask_in_a_card_finds_the_build_or_the_map_after_a_rename(pages):
    def flask(kind, record_id):
        return re.findall(r'href="([^"]*vary=trait[^"]*amount)"', pages.get(f"/workshop/edit/{kind}/{record_id}/").text)

    [link] = flask("weapon", "basic_blade")
    assert flask("trait", "leech") == [f"{reverse('lab_vary')}?vary={LEECH}"]
    update("trait", "leech", id="drain")
    assert pages.get(link).url.startswith("/workshop/lab/new/solve/?vary=trait.drain.amount&build=")
    update("weapon", "basic_blade", traits=[])
    update("enemy", "scrap_mite", traits=["drain"])
    assert not flask("enemy", "scrap_mite") and "No build uses drain" in pages.get(link, follow=True).text
    update("map", "pinball_temple", traits=["drain"])
    assert pages.get(link).url.endswith("sweep/?vary=trait.drain.amount&maps=pinball_temple")
