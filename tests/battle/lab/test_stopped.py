"""Battles that the work budget stops are reported wherever their figures are."""

import json

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from battle.lab.reports import tryouts
from battle.lab.studies import solve
from tests.battle.lab.work import BLADE, exported, finished, report_page, result_of
from tests.battle.overwork import add_swarms
from tests.helpers import one_line, update
from workshop.store.draft import Draft
from workshop.store.releases.publishing import candidate, publish

SWARMS = {"build": "swarm_a", "opponents": ["swarm_b"]}
PAIR = ("--build", "swarm_a", "--build", "swarm_b", "--duels", "1")


@pytest.fixture(autouse=True)
def swarms(starter):
    add_swarms(horde=True)


@pytest.mark.parametrize(
    ("kind", "settings", "stopped"),
    [
        ("matchup", {"build": "swarm_a", "opponent": "swarm_b", "duels": 2}, 2),
        ("matrix", {"builds": ["swarm_a", "swarm_b", BLADE], "duels": 1}, 1),
        ("sweep", {**SWARMS, "vary": "wheel.swarm_wheel.accel", "steps": 2, "duels": 1}, 3),
        ("gauntlet", {"builds": ["swarm_a"], "runs": 1}, 1),
    ],
)
def test_a_report_counts_them_on_its_page_in_its_exports_and_in_the_api(pages, kind, settings, stopped):
    job = finished(kind, **settings)
    text = one_line(report_page(pages, job))
    assert f"{stopped} of {job.duels_done} battles were too much work" in text and " stopped </span>" in text
    assert any(int(row["stopped"] or 0) for row in exported(pages, job))
    assert exported(pages, job, "json")["duels_stopped"] == stopped
    assert pages.get(reverse("api:read_job", args=[job.pk])).json()["duels_stopped"] == stopped


def test_solve_takes_no_stopped_duel_for_an_even_one(monkeypatch):
    for name, value in {"SCAN_POINTS": 2, "SCAN_DUELS": 0.2, "duels_for": lambda precision: 1}.items():
        monkeypatch.setattr(solve, name, value)
    result = result_of("solve", **SWARMS, vary="wheel.swarm_wheel.accel")
    assert (result["outcome"], result["value"]) == ("stopped", None)


def test_balance_warns_and_its_check_does_not_pass_on_them(capsys):
    call_command("balance", *PAIR, "--json")
    printed = capsys.readouterr()
    assert json.loads(printed.out)["stopped"] == 1 and "The work budget stopped 1 of 1 duels" in printed.err
    with pytest.raises(CommandError, match="Too many duels were stopped"):
        call_command("balance", *PAIR, "--check", "0.4,0.6")


def test_the_publish_page_the_command_and_the_api_all_warn(pages, api_of, designer, capsys):
    warning = "Its duel with itself was too much work and was stopped"
    assert warning in pages.get(reverse("publish")).text
    call_command("publish", "--dry-run")
    assert warning in capsys.readouterr().err
    published = api_of(designer).post("/api/v1/releases", {}, content_type="application/json")
    assert published.status_code == 201 and warning in str(published.json()["warnings"])


def test_only_builds_that_a_change_reaches_are_tried(monkeypatch):
    publish(Draft(), None, "With swarms")
    update("spell", "swarm_shots", pierce=15)
    assert "swarm_a" in [finding.id for finding in candidate(Draft()).warnings if "too much work" in finding.message]
    publish(Draft(), None, "Less pierce")
    update("spell", "swarm_shots", name="Only a name")
    monkeypatch.setattr(tryouts, "Roster", lambda *arguments: pytest.fail("It fought."))
    assert not [finding for finding in candidate(Draft()).warnings if "too much work" in finding.message]
