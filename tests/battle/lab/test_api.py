import csv
import hashlib
import io
import json

import pytest

from battle.models import Job
from tests.battle.lab.work import BLADE, BLASTER, DAMAGE, finished, started, work
from tests.helpers import create, delete, saved, update
from workshop.content.catalogue import Catalogue
from workshop.models import Batch

DUEL = {"build": BLADE, "opponents": [BLASTER], "vary": "weapon.basic_blade.base_damage"}


@pytest.fixture
def api(starter, api_of, designer):
    return api_of(designer)


def post(api, path, body=None):
    return api.post(f"/api/v1/lab/{path}", json.dumps(body or {}), content_type="application/json")


def test_a_matchup_past_the_request_limit_runs_as_a_job(api):
    response = post(api, "matchup", {"build": BLADE, "opponent": BLASTER, "duels": 20_002})
    assert (response.status_code, response.json()["status"]) == (202, "queued")
    work()
    report = api.get(f"/api/v1/lab/jobs/{response.json()['id']}").json()
    assert (report["status"], report["progress"], report["result"]["duels"]) == ("done", 1, 20_002)
    assert report["result"]["wins"] / 20_002 == pytest.approx(0.447, abs=0.015)


@pytest.mark.parametrize(
    ("kind", "body"),
    [("matrix", {}), ("sweep", DUEL), ("solve", DUEL), ("weights", {"build": BLADE}), ("best", {}), ("gauntlet", {})],
)
def test_each_kind_starts_is_listed_and_cancels(api, kind, body):
    job_id = post(api, kind, body).json()["id"]
    assert [(job["id"], job["kind"]) for job in api.get("/api/v1/lab/jobs").json()] == [(job_id, kind)]
    assert post(api, f"jobs/{job_id}/cancel").json()["status"] == "cancelled"


@pytest.mark.parametrize(
    "bad",
    [{"build": "a\0"}, {"vary": "a.\0.b"}, {"vary": "status.\ud800.index"}, {"low": float("nan")}, {"high": 10**400},
     {"seed": 10**30}, {"maps": "x"}, {"opponents": [1]}, {"duel": 5}, {"target": None}],
)  # fmt: skip
def test_bad_settings_are_422(api, bad):
    assert post(api, "solve", DUEL | bad).status_code == 422
    assert not Job.objects.exists()


def test_an_artist_may_cancel_only_their_own_and_apply_nothing(starter, api_of, artist, designer):
    own, other = started("solve", artist, **DUEL), started("solve", designer, **DUEL)
    assert post(api_of(artist), f"jobs/{other.pk}/cancel").status_code == 403
    assert post(api_of(artist), f"jobs/{own.pk}/cancel").status_code == 200
    assert post(api_of(artist), f"jobs/{own.pk}/apply").status_code == 403


def test_apply_follows_a_rename_keeps_other_edits_and_enters_the_history(api, designer):
    job = finished("solve", **DUEL, target=0.7, precision=0.05)
    update("weapon", "basic_blade", id="renamed", price=9)
    assert post(api, f"jobs/{job.pk}/apply").json()["id"] == "renamed"
    assert (saved("weapon", "renamed")["base_damage"], saved("weapon", "renamed")["price"]) == (job.result["value"], 9)
    assert Batch.objects.filter(origin="lab", user=designer).count() == 1


def test_apply_does_not_overwrite_a_newer_value(api):
    job = finished("sweep", **DUEL, duels=2)
    update("weapon", "basic_blade", base_damage=12)
    response = post(api, f"jobs/{job.pk}/apply?choice=1")
    assert response.status_code == 409 and "It has become 12 HP" in response.json()["detail"]
    assert saved("weapon", "basic_blade")["base_damage"] == 12
    assert post(api, f"jobs/{job.pk}/apply?choice=99").status_code == 422


def test_apply_does_not_bring_back_a_deleted_record(api, trio):
    job = finished("sweep", build="brute", opponents=[BLADE], vary="weapon.brute_blade.base_damage", duels=2)
    delete("build", "brute")
    delete("weapon", "brute_blade")
    assert post(api, f"jobs/{job.pk}/apply").status_code == 409


def test_a_best_build_is_saved_under_a_free_id(api):
    job = finished("best", opponents=[BLADE], generations=1, budget=4)
    assert [post(api, f"jobs/{job.pk}/apply").json()["id"] for _ in range(2)] == ["lab_find_1", "lab_find_2"]
    assert saved("build", "lab_find_1").items() >= job.result["builds"][0]["loadout"].items()
    assert saved("build", "lab_find_1")["is_test"]


def test_the_json_export_holds_all_that_repeats_the_run(api):
    job = finished("sweep", **DUEL, duels=2, seed=7)
    update("weapon", "basic_blade", base_damage=12)
    document = api.get(f"/api/v1/lab/jobs/{job.pk}/export").json()
    catalogue = Catalogue.from_json(json.dumps(document["catalogue"]).encode())
    assert catalogue.entry("weapon", "basic_blade")["base_damage"] == 5.5
    assert hashlib.sha256(catalogue.to_json()).hexdigest() == document["digest"]
    assert (document["settings"]["seed"], document["settings"]["vary"], document["format_version"]) == (7, DAMAGE, 2)


def test_the_csv_export_keeps_an_id_from_running_as_a_formula(api):
    create("build", "-A1")
    job = finished("matrix", builds=["-A1", BLADE], duels=2)
    text = api.get(f"/api/v1/lab/jobs/{job.pk}/export?format=csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["build"] for row in rows] == ["'-A1", BLADE]
    assert float(rows[0]["score"]) + float(rows[1]["score"]) == 1
