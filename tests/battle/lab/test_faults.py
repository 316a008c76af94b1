"""Real worker processes, a real Redis and a real server, each killed in the middle of a job."""

import os
import shutil
import subprocess
import sys
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone

from tests.battle.lab.work import BLADE, BLASTER, result_of, started, work
from tests.operations.homes import free_port, wait_for

pytestmark = pytest.mark.django_db(transaction=True)
MATCHUP = {"build": BLADE, "opponent": BLASTER, "duels": 24_000}


@pytest.fixture
def launch(transactional_db):
    processes = []

    def start(*command, **options):
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, **options))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate(timeout=60)


@pytest.fixture
def spinforge(launch):
    """Runs a command on the test's own database."""
    shared = {"DJANGO_SETTINGS_MODULE": "workshop.site.settings", "SPINFORGE_HOME": str(settings.HOME), "REDIS_URL": ""}
    if settings.DATABASE_URL:
        url = urlsplit(settings.DATABASE_URL)
        shared["DATABASE_URL"] = url._replace(path=f"/{connection.settings_dict['NAME']}").geturl()
    return lambda *arguments, **more: launch(sys.executable, "-m", "django", *arguments, env=os.environ | shared | more)


@pytest.fixture
def job(starter):
    """One chunk is leased to nobody, so that however fast the workers are, it cannot end before the fault."""
    job = started("matchup", **MATCHUP)
    while job.chunks.filter(done=False).count() < 6:
        work(most=1)
        job.refresh_from_db()
        assert job.is_unfinished
    job.done_here = job.duels_done
    job.held_back = job.chunks.filter(pk=job.chunks.latest("pk").pk)
    job.held_back.update(leased_until=timezone.now() + timedelta(days=1))
    return job


def is_midway(job):
    job.refresh_from_db()
    assert job.is_unfinished
    others = job.chunks.filter(done=False).exclude(pk__in=job.held_back)
    return job.duels_done > job.done_here and (others.exclude(leased_until=None).exists() or not others.exists())


def assert_ends_as_if_undisturbed(job):
    job.refresh_from_db()
    assert job.is_unfinished
    job.held_back.update(leased_until=timezone.now())
    wait_for(lambda: job.refresh_from_db() or not job.is_unfinished)
    assert (job.status, job.duels_done) == ("done", MATCHUP["duels"])
    assert job.result == result_of("matchup", **MATCHUP)


def test_a_killed_workers_chunks_are_taken_over(spinforge, job):
    worker = spinforge("worker", "--threads", "2")
    wait_for(lambda: is_midway(job))
    assert os.getpriority(os.PRIO_PROCESS, worker.pid) == 19
    worker.kill()
    spinforge("worker", "--threads", "1")
    assert_ends_as_if_undisturbed(job)


def test_redis_restarting_empty_loses_nothing(spinforge, launch, job, tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("this test needs redis-server on PATH")
    port = free_port()
    command = ("redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", tmp_path)
    server = launch(*command)
    for _ in range(2):
        spinforge("worker", "--threads", "1", REDIS_URL=f"redis://127.0.0.1:{port}")
    wait_for(lambda: is_midway(job))
    server.kill()
    server.wait()
    launch(*command)
    assert_ends_as_if_undisturbed(job)


def test_the_worker_dies_with_serve_and_the_next_serve_finishes_the_job(spinforge, job):
    site = spinforge("serve", "--port", str(free_port()))
    wait_for(lambda: is_midway(job))
    site.kill()
    # The worker shares the server's output, which therefore ends only when both have gone.
    site.communicate(timeout=60)
    spinforge("serve", "--port", str(free_port()))
    assert_ends_as_if_undisturbed(job)
