"""Tune as its users meet it: the command, the pages and the API, and the branch that they lead to."""

import html
import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from battle.lab.jobs import inline
from battle.management import base
from battle.models import Job
from tests.battle.branching import blade_branch, change_in
from tests.battle.lab.work import BLADE, BLASTER, BRUTE, exported, finished, report_page, work
from tests.battle.previews.helpers import words
from tests.helpers import delete, update
from workshop.models import Branch
from workshop.store.opening import open_draft

PATH = "weapon.brute_blade.base_damage"
SETTINGS = {"builds": [BLADE, BRUTE], "band": [0.3, 0.7], "vary": [PATH]}
OPTIONS = ["--build", BLADE, "--build", BRUTE, "--band", "0.3,0.7", "--json"]

pytestmark = pytest.mark.usefixtures("trio")


@pytest.fixture
def job(trio):
    return finished("tune", **SETTINGS)


def damage(branch=None, weapon="brute_blade"):
    return open_draft(branch).entry("weapon", weapon)["base_damage"]


def tune(into, *options, vary=PATH):
    call_command("tune", "--into", into, "--vary", vary, *OPTIONS, *options)


def apply(client, job, **form):
    return client.post(reverse("lab_apply", args=[job.pk]), form, follow=True)


def test_the_command_writes_a_branch_whose_reviewer_reads_the_reasons(pages, capsys):
    tune("fairer")
    document = json.loads(capsys.readouterr().out)
    assert document["reached"] is True and document["changes"] == {PATH: damage("fairer")}
    assert damage("fairer") < damage() == 8
    Job.objects.all().delete()
    review = reverse("branch", args=["fairer"])
    assert "Weakens Brute, which was too strong at" in words(pages.get(review))
    assert "every build scores from 30% to 70%" in words(pages.get(review))
    assert "削弱Brute" in words(pages.get(review, headers={"Accept-Language": "zh-Hans"}))


def test_a_missed_goal_fails_and_still_prints_its_json(capsys):
    with pytest.raises(CommandError, match="The goal was missed"):
        tune("in-vain", vary="tuning.obstacle_damage")
    document = json.loads(capsys.readouterr().out)
    assert (document["reached"], document["changes"]) == (False, {})


@pytest.mark.parametrize("name", ["Taken", "draft", "a/b", ""])
def test_a_bad_name_is_refused_before_any_duel(name):
    blade_branch("taken", base_damage=6)
    with pytest.raises(CommandError, match="--into"):
        tune(name)
    assert not Job.objects.exists()


def test_tuning_a_branch_carries_its_changes_and_leaves_it_alone(capsys):
    blade_branch("source", base_damage=3)
    change_in("source", "weapon", "axe", name="Axe")
    tune("tuned", "--branch", "source")
    tuned = damage("tuned")
    assert (damage("tuned", "basic_blade"), damage("source")) == (3, 8) and tuned < 4
    for name in ("tuned", "source"):
        call_command("branch", "merge", name)
    assert (damage(), damage(weapon="basic_blade")) == (tuned, 3) and open_draft().get("weapon", "axe")


def test_a_branch_that_clashes_with_the_draft_is_not_copied():
    blade_branch("source", base_damage=3)
    update("weapon", "basic_blade", base_damage=4)
    with pytest.raises(CommandError, match="clashes with the draft"):
        tune("tuned", "--branch", "source")
    assert not Job.objects.exists()


def test_an_edit_made_while_the_command_ran_is_not_overwritten(monkeypatch, capsys):
    def run_while_a_colleague_edits(*arguments):
        outcome = inline.run_inline(*arguments)
        update("weapon", "brute_blade", base_damage=7)
        return outcome

    monkeypatch.setattr(base, "run_inline", run_while_a_colleague_edits)
    with pytest.raises(CommandError, match=r"No branch was started.*It has become 7"):
        tune("late")
    assert json.loads(capsys.readouterr().out)["branch"] is None and not Branch.objects.exists()


def test_the_matrix_leads_through_the_form_and_the_report_to_the_review(pages):
    matrix = report_page(pages, finished("matrix", builds=[BLADE, BRUTE], duels=100))
    form = pages.get(html.unescape(re.search(r'href="([^"]*new/tune[^"]*)"', matrix.text)[1]), follow=True)
    assert set(re.findall(r'name="builds"\s+value="(\w+)" checked', form.text)) == {BLADE, BRUTE}
    typed = {"builds": [BLADE, BRUTE], "band": ["30", "70%"], "find_vary": PATH, "lock": ["wheel.*.*"]}
    pages.post(reverse("lab_new", args=["tune"]), typed)
    work()
    job = Job.objects.get(kind="tune")
    assert {name: job.settings[name] for name in (*SETTINGS, "lock")} == {**SETTINGS, "lock": ["wheel.*.*"]}
    assert exported(pages, job)[0]["reason"].startswith("Weakens Brute")
    for _press in range(2):
        assert apply(pages, job, into="fairer").redirect_chain[-1][0] == reverse("branch", args=["fairer"])
    assert Branch.objects.count() == 1 and "Review fairer" in words(report_page(pages, job))
    call_command("branch", "merge", "fairer")
    assert "In the draft" in words(report_page(pages, job))


def test_an_even_matrix_offers_no_tuning(pages):
    update("weapon", "brute_blade", base_damage=5.5)
    assert "new/tune" not in report_page(pages, finished("matrix", builds=[BLADE, BRUTE], duels=2000, precision=0)).text


def test_the_form_finds_numbers_by_name_and_keeps_what_it_refuses(pages):
    url = reverse("lab_new", args=["tune"])
    found = pages.get(url, {"builds": [BLADE, BLASTER], "find_lock": "fire rate"})
    assert re.findall(r'name="lock"\s+value="([^"]*)"', found.text) == [
        "weapon.*.fire_rate",
        "weapon.basic_blaster.fire_rate",
    ]
    refused = pages.post(url, {"band": ["41", "59"], "lock": ["weapon.gone.*"], "vary": ["wheel.*.*"]})
    assert "There is no Weapon “gone”" in words(refused, 422)
    assert all(kept in refused.text for kept in ('value="41"', '"weapon.gone.*" checked', '"wheel.*.*" checked'))


def test_running_again_and_applying_follow_a_rename(pages, job):
    update("weapon", "brute_blade", id="cleaver")
    again = pages.get(reverse("lab_new", args=["tune"]), {"report": job.pk})
    query = parse_qs(urlsplit(again.url).query)
    assert (query["vary"], query["band"]) == (["weapon.cleaver.base_damage"], ["30", "70"])
    apply(pages, job)
    assert damage(f"tune-{job.pk}", "cleaver") == job.result["changes"][0]["after"]


def test_a_refused_name_stays_in_its_box(pages, job):
    page = apply(pages, job, into="no good")
    assert "cannot name a branch" in words(page) and 'value="no good"' in page.text


def test_the_api_asks_before_using_stale_scores_and_never_overwrites(api_of, designer, pages, job):
    def applied(query):
        return api_of(designer).post(f"/api/v1/lab/jobs/{job.pk}/apply?{query}")

    update("wheel", "default_top", radius=1.2)
    assert applied("into=one").status_code == 409
    answer = applied("into=one&force=true").json()
    assert answer["branch"] == "one" and "may no longer hold" in words(pages.get(answer["page"]))
    update("weapon", "brute_blade", base_damage=7)
    assert applied("into=two&force=true").status_code == 409
    delete("build", BRUTE)
    delete("weapon", "brute_blade")
    assert applied("into=two&force=true").status_code == 409
    assert "has been deleted" in words(report_page(pages, job)) and Branch.objects.count() == 1
