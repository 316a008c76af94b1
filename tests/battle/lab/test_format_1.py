"""Jobs as the first release stored them: one finished report of each study, and one job that is still queued."""

import hashlib
from importlib import import_module
from pathlib import Path

import orjson
import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from battle.models import Job
from tests.battle.lab.work import exported, report_page, work


@pytest.fixture
def reports(starter):
    call_command("loaddata", Path(__file__).with_name("format_1_reports.json.gz"), verbosity=0)
    return {job.kind: job for job in Job.objects.filter(status="done")}


def test_each_opens_and_exports_what_it_held(pages, reports):
    assert len(reports) == 6
    for job in reports.values():
        assert "Stopped duels were not counted" in report_page(pages, job).text
        assert {row["stopped"] for row in exported(pages, job)} == {""}
        document = exported(pages, job, "json")
        catalogue = orjson.dumps(document["catalogue"], option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
        assert (document["result"], hashlib.sha256(catalogue).hexdigest()) == (job.result, job.digest)


def test_their_figures_keep_the_meaning_that_they_had(pages, reports):
    assert "the mean of what a step up gains" in report_page(pages, reports["weights"]).text
    assert exported(pages, reports["weights"])[0]["measured"] == "mean_of_up_and_down"
    assert "leaves out its duels with new builds" in report_page(pages, reports["matrix"]).text


def test_a_solve_of_a_field_that_did_nothing_is_no_longer_offered(pages, reports):
    assert "changed nothing in any duel" in report_page(pages, reports["solve"]).text
    assert pages.post(reverse("api:apply_job", args=[reports["solve"].pk])).status_code == 422


def test_the_upgrade_names_their_subjects(reports):
    import_module("battle.migrations.0004_job_origins").name_subjects(apps, connection.schema_editor())
    assert Job.objects.get(kind="weights").subject["name"] == "Standard Blade Top"


def test_the_unfinished_one_fails_and_fights_nothing(reports):
    work()
    assert Job.objects.values_list("status", "duels_done").exclude(status="done").get() == ("failed", 0)
