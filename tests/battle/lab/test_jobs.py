import itertools
import pickle
from datetime import timedelta

import pytest
from django.utils import timezone
from huey.registry import Message
from hypothesis import given
from hypothesis import strategies as st

from accounts.players.housekeeping import tidy
from battle.lab.jobs import chunks, queue, records, resuming, tasks
from battle.lab.jobs.bouts import Bout, Fight
from battle.lab.jobs.fingerprint import ROOT, fingerprint_of
from battle.lab.jobs.splitting import LARGEST_CHUNK, split
from battle.lab.reports import actions
from battle.models import Chunk, Job
from tests.battle.lab.work import BLADE, BLASTER, DAMAGE, finished, result_of, started, work
from tests.helpers import update
from workshop.specs import Invalid

PAIR = {"build": BLADE, "opponent": BLASTER}
DUEL = {"build": BLADE, "opponents": [BLASTER]}


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("matchup", {**PAIR, "duels": 700}),
        ("matrix", {"builds": [BLADE, BLASTER], "duels": 400, "compare": True}),
        ("sweep", {**DUEL, "vary": DAMAGE, "steps": 3, "duels": 200}),
        ("solve", {**DUEL, "vary": DAMAGE, "precision": 0.05}),
        ("weights", {**DUEL, "duels": 20}),
        ("gauntlet", {"builds": [BLADE, BLASTER], "runs": 130, "compare": True}),
        ("best", {"opponents": [BLADE], "generations": 2, "budget": 5}),
    ],
)
def test_a_job_gives_the_numbers_of_an_inline_run_and_leaves_no_chunks(starter, kind, settings):
    update("weapon", "basic_blade", base_damage=6)
    assert finished(kind, **settings).result == result_of(kind, **settings)
    assert not Chunk.objects.exists()


@given(st.lists(st.integers(1, 16_000), min_size=1, max_size=5))
def test_splitting_keeps_every_duel_once_and_in_order(counts):
    whole = [Bout("a", "b", "m", seed, first=5, duels=duels) for seed, duels in enumerate(counts)]

    def duels(listed):
        return [(bout.seed, index) for bout in listed for index in range(bout.first, bout.first + bout.duels)]

    pieces = split(whole)
    assert duels(bout for piece in pieces for bout in piece) == duels(whole)
    assert all(sum(bout.duels for bout in piece) <= LARGEST_CHUNK for piece in pieces)


def test_any_worker_can_plan_any_round(starter, monkeypatch):
    settings = {**DUEL, "vary": DAMAGE, "precision": 0.05}
    job = started("solve", **settings)
    memories = [{}, {}, {}]
    for memory in itertools.islice(itertools.cycle(memories), 300):
        monkeypatch.setattr(resuming, "_paused", memory)
        work(most=1)
    job.refresh_from_db()
    assert job.result == result_of("solve", **settings)


def test_a_job_fights_the_draft_as_it_was_at_the_start(starter):
    expected = result_of("matchup", **PAIR, duels=300)
    job = started("matchup", **PAIR, duels=300)
    update("weapon", "basic_blade", base_damage=50)
    work()
    job.refresh_from_db()
    assert job.result == expected


def test_a_cancelled_job_keeps_its_partial_result(starter, designer):
    job = started("matchup", designer, **PAIR, duels=1_000_000)
    work(most=4)
    actions.cancel(job, designer)
    job.refresh_from_db()
    assert (job.status, job.result["duels"]) == ("cancelled", 160)
    assert 0 < job.progress < 0.01
    assert not Chunk.objects.exists()


def test_cancelling_stops_a_chunk_in_the_middle(starter, designer, monkeypatch):
    job = started("matchup", designer, **PAIR)
    work(most=1)
    chunk = chunks.claim(job.chunks.first().pk)
    actions.cancel(job, designer)
    monkeypatch.setattr(tasks, "SECONDS_BETWEEN_CHECKS", -1)
    monkeypatch.setattr(tasks.Meter, "count", lambda *args: pytest.fail("It fought to the end."))
    assert chunks.carry_out(chunk) == []


def test_a_chunk_done_twice_counts_once(starter):
    job = started("matchup", **PAIR, duels=400)
    while chunk := chunks.unclaimed().first():
        slow = chunks.claim(chunk.pk)
        assert chunks.claim(chunk.pk) is None
        Chunk.objects.filter(pk=chunk.pk).update(leased_until=timezone.now() - timedelta(minutes=1))
        queue.work_on(chunk.pk)
        assert chunks.carry_out(slow) == []
    job.refresh_from_db()
    assert (job.duels_done, job.result) == (400, result_of("matchup", **PAIR, duels=400))


def test_a_chunk_that_keeps_failing_fails_its_job_with_the_reason(starter, monkeypatch):
    def broken(*args):
        raise MemoryError("no room for the arena")

    monkeypatch.setattr(Fight, "answer", broken)
    job = started("matchup", **PAIR)
    work()
    job.refresh_from_db()
    assert job.status == "failed"
    assert job.error == "A chunk failed 5 times. MemoryError: no room for the arena"
    assert not Chunk.objects.exists()


def test_a_worker_with_another_engine_does_not_mix_its_numbers_in(starter):
    job = started("matchup", **PAIR)
    Job.objects.update(engine_version=999)
    work()
    job.refresh_from_db()
    assert (job.status, job.duels_done) == ("failed", 0)
    assert "needs engine 999" in job.error


def test_a_job_that_outlives_a_change_to_the_code_fails_with_only_the_old_numbers(starter, monkeypatch):
    job = started("matchup", **PAIR)
    work(most=3)
    monkeypatch.setattr(chunks, "CODE_FINGERPRINT", "another")
    work()
    job.refresh_from_db()
    assert (job.status, job.duels_done, job.result["duels"]) == ("failed", 160, 160)
    assert "another version of Spinforge" in job.error


def test_any_edit_to_the_code_changes_its_fingerprint_but_line_endings_do_not(tmp_path):
    study = tmp_path / "battle/lab/studies/solve.py"
    study.parent.mkdir(parents=True)

    def fingerprint(source):
        study.write_bytes(source)
        return fingerprint_of(tmp_path)

    assert fingerprint(b"POINTS = 9\n") == fingerprint(b"POINTS = 9\r\n") != fingerprint(b"POINTS = 8\n")
    assert (ROOT / "battle/lab/studies/solve.py").exists()


def test_old_reports_go_unless_kept_or_unfinished(starter, designer, monkeypatch):
    monkeypatch.setattr(records, "RECENT_REPORTS", 2)
    old, kept, *recent = (finished("matchup", **PAIR, duels=2) for _ in range(3))
    actions.keep(kept, designer, True)
    recent.append(finished("matchup", **PAIR, duels=2))
    waiting = [started("matchup", **PAIR) for _ in range(3)]
    tidy()
    assert set(Job.objects.all()) == {kept, *recent, *waiting}
    assert old.pk < kept.pk


def test_limits_refuse_at_once(starter):
    started("matchup", **PAIR, duels=queue.MOST_DUELS_IN_JOB)
    with pytest.raises(Invalid, match="a job may fight 20000000"):
        started("matchup", **PAIR, duels=queue.MOST_DUELS_IN_JOB + 1)
    for _ in range(queue.MOST_UNFINISHED_JOBS - 1):
        started("matchup", **PAIR)
    with pytest.raises(Invalid, match="20 jobs are unfinished"):
        started("matchup", **PAIR)


def test_a_message_queued_by_an_earlier_version_still_finds_its_task():
    message = Message("an id", "battle.jobs.queue._run_chunk", args=(7,), kwargs={})
    assert queue.huey.deserialize_task(pickle.dumps(message)).args == (7,)
