import csv
import io

from django.urls import reverse

from battle.lab.jobs import chunks, queue
from battle.lab.jobs.inline import run_inline
from battle.lab.studies import STUDIES
from tests.helpers import create
from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish
from workshop.store.starter import starter_changes
from workshop.store.writing import write

BLADE, BLASTER, BRUTE = "default_blade", "default_blaster", "brute"
DAMAGE = "weapon.basic_blade.base_damage"


def three_builds():
    create("weapon", "brute_blade", base_damage=8)
    create("build", BRUTE, weapon_id="brute_blade", name="Brute")
    return [BLADE, BLASTER, BRUTE]


def small_game():
    """In place of the starter content: its two plain builds and one map, which are quick to search."""
    parts = ("default_top", "basic_blade", "basic_blaster", "standard_shaft", "standard_chassis", "standard_screw")
    kept = (*parts, BLADE, BLASTER, "default_arena")
    changes = [one for one in starter_changes() if one.kind == "tuning" or one.values["id"] in kept]
    write(Draft(), None, changes, Origin.STARTER)
    publish(Draft(), None, "A small game")


def result_of(kind, **settings):
    return run_inline(Draft(), STUDIES[kind].read(**settings))[1]


def started(kind, user=None, **settings):
    return queue.start(Draft(), STUDIES[kind].read(**settings), user)


def work(most=10_000):
    """Does a worker's job on this thread, taking the newest chunk first."""
    for _ in range(most):
        if not (chunk := chunks.unclaimed().order_by("-pk").first()):
            break
        queue.work_on(chunk.pk)


def finished(kind, user=None, **settings):
    job = started(kind, user, **settings)
    work()
    job.refresh_from_db()
    assert job.status == "done", job.error
    return job


def report_page(client, job):
    return client.get(reverse("lab_report", args=[job.pk]))


def exported(client, job, file_format="csv"):
    response = client.get(reverse("api:export_job", args=[job.pk]), {"format": file_format})
    return (
        list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
        if file_format == "csv"
        else response.json()
    )
