"""Opening up the meta as its users meet it: the command, the form, the report and the API."""

import json
import re

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from battle.models import Job
from tests.battle.lab.test_meta_pages import links_of
from tests.battle.lab.work import BLADE, finished, report_page, small_game, started, work
from tests.battle.previews.helpers import words
from tests.helpers import create, update
from tests.starter_copy import restore_copy, take_copy
from workshop.store.opening import open_draft

QUICK = {"meta": True, "effort": 0.01}
OPTIONS = ["--meta", "--effort", "0.01", "--into", "wider"]
SHARPNESS = "screw.broken.damage_out_mult"


@pytest.fixture(scope="module")
def tuned_copy(django_db_setup, django_db_blocker):
    def tune():
        small_game()
        create("screw", "broken", name="Broken Screw", damage_out_mult=1.6, unlock_level=2)
        create("spell", "echo", name="Echo")
        return finished("tune", **QUICK)

    with django_db_blocker.unblock():
        return take_copy(tune)


@pytest.fixture(autouse=True)
def starter(db, tuned_copy):
    restore_copy(tuned_copy)


@pytest.fixture
def job(starter):
    return Job.objects.get()


def test_the_command_writes_its_changes_and_fails_on_a_goal_that_it_missed(capsys):
    """The game allows only four builds."""
    with pytest.raises(CommandError, match="The goal was missed"):
        call_command("tune", *OPTIONS, "--json")
    document = json.loads(capsys.readouterr().out)
    sharpness = open_draft("wider").entry("screw", "broken")["damage_out_mult"]
    assert document["reached"] is False and document["changes"][SHARPNESS] == sharpness < 1.6


def test_the_command_prints_the_figures_for_its_level(capsys):
    with pytest.raises(CommandError, match="The goal was missed"):
        call_command("tune", *OPTIONS, "--level", "1", "--vary", "screw.*.*")
    assert re.search(r"Effective builds +\d\.\d\nMost used item +\d+% .*\nBest counter +\d", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("options", "blamed"), [(["--meta", "--band", "0.4,0.6"], "band"), (["--level", "3"], "level")]
)
def test_an_option_of_the_other_goal_is_refused(options, blamed):
    with pytest.raises(CommandError, match=f"{blamed}: This is only for"):
        call_command("tune", "--into", "wider", *options)


def test_a_meta_report_leads_to_the_form_which_ignores_the_other_goals_settings(pages):
    report = report_page(pages, finished("meta", effort=0.01, level=7))
    form = pages.get(report.context["tune"], follow=True).context["form"]
    assert form.is_for_meta and form.read().level == 7 and "band" not in form.controls
    url = reverse("lab_new", args=["tune"])
    assert '"spell.echo.max_copies"' in pages.get(url, {"meta": "true", "find_lock": "echo copies"}).text
    pages.post(url, {"meta": "true", "builds": [BLADE], "band": ["40", "60"], "lock": ["*.*.point_cost"]})
    settings = Job.objects.get(status="queued").settings
    assert (settings["meta"], settings["builds"], settings["lock"]) == (True, [], ["*.*.point_cost"])


def test_in_a_large_game_the_form_finds_named_items_and_the_fields_of_all(pages, monkeypatch):
    monkeypatch.setattr("battle.lab.pages.tune_form.MOST_ITEMS_SEARCHED", 0)
    monkeypatch.setattr("battle.lab.pages.tune_form.FEW_ITEMS", 1)
    url = reverse("lab_new", args=["tune"])
    text = pages.get(url, {"meta": "true", "find_lock": "echo copies", "find_vary": "cost"}).text
    assert '"spell.echo.max_copies"' in text and '"wheel.*.point_cost"' in text


def test_the_report_admits_a_miss_and_its_new_mix_is_watched_in_the_branch(pages, job):
    text = words(report_page(pages, job))
    assert all(said in text for said in ("The goal was missed", "After, by a fresh search", "Its item was in 100%"))
    assert "Put the changes in a branch to watch" in text
    pages.post(reverse("lab_apply", args=[job.pk]), {"into": "wider"})
    update("screw", "broken", id="mended")
    links = links_of(report_page(pages, job))
    assert [url for url in links if url.endswith("content=wider")]
    assert not [url for url in links if pages.get(url, follow=True).status_code != 200]
    assert "The goal was missed" in words(pages.get(reverse("branch", args=["wider"])))


def test_limits_come_first_and_one_that_a_lock_forbade_is_named(pages, job):
    reason = [{"why": "copies_multiply", "score": 0.5, "share": 0.1}]
    limit = {"path": "spell.echo.max_copies", "before": 0, "after": 1, "reason": reason}
    Job.objects.update(result={**job.result, "changes": [*job.result["changes"], limit]})
    assert "changes made. Echo · Most copies Limit No limit → 1" in words(report_page(pages, job))
    Job.objects.update(result={**job.result, "locked_limits": {limit["path"]: 1}})
    assert "may not move: Echo · Most copies → 1" in words(report_page(pages, job))


@pytest.mark.parametrize(("share", "is_said"), [(0.9, True), (0.7, False)])
def test_changes_that_did_not_help_are_said_so(pages, job, share, is_said):
    before = {**job.result["before"], "popular": ["screw.broken"], "shares": {"screw.broken": 0.8}}
    Job.objects.update(result={**job.result, "before": before, "after": {**before, "shares": {"screw.broken": share}}})
    assert ("no nearer to it" in words(report_page(pages, job))) is is_said


def test_a_team_build_that_the_changes_make_illegal_is_named(pages, job):
    assert "illegal" not in words(report_page(pages, job))
    dearer = {"path": "weapon.basic_blaster.point_cost", "before": 0, "after": 101, "reason": []}
    Job.objects.update(result={**job.result, "changes": [dearer]})
    assert "builds illegal Standard Blaster Top · It costs 101 points" in words(report_page(pages, job))


def test_a_running_report_claims_nothing(pages):
    job = started("tune", **QUICK)
    while not job.result:
        work(most=1)
        job.refresh_from_db()
    text = words(report_page(pages, job))
    assert "So far, by a quick search" in text and "fresh search" not in text and "Put in a new branch" not in text


@pytest.mark.parametrize("edit", [lambda: update("spell", "echo", point_cost=9), lambda: create("screw", "spare")])
def test_the_api_asks_before_applying_after_a_change_to_what_players_may_build(api_of, designer, job, edit):
    api = api_of(designer)
    assert api.post("/api/v1/lab/tune", QUICK, "application/json").json()["settings"]["meta"] is True
    edit()
    assert api.post(f"/api/v1/lab/jobs/{job.pk}/apply").status_code == 409
    assert api.post(f"/api/v1/lab/jobs/{job.pk}/apply?force=true").json()["branch"] == f"tune-{job.pk}"
