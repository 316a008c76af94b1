import pytest

from accounts.access.counts_file import CountsFile
from accounts.access.rate_limits import Busy, RateLimit


@pytest.fixture
def now(monkeypatch):
    now = [1_900_000_007.0]
    monkeypatch.setattr("time.time", lambda: now[0])
    return now


def admitted(limit, tries, caller="someone"):
    for count in range(tries):
        try:
            limit.spend(caller)
        except Busy:
            return count
    return tries


def test_a_burst_is_followed_by_the_rate_and_comes_back_with_time(now):
    limit = RateLimit("test", "1/minute", burst=20, refusal="Wait.")
    assert (admitted(limit, 99), admitted(limit, 99, "another")) == (20, 20)
    now[0] += 15
    with pytest.raises(Busy, match="Wait") as refusal:
        limit.spend("someone")
    assert refusal.value.seconds == 45
    now[0] += 45
    assert admitted(limit, 99) == 1
    now[0] += 40 * 60
    assert admitted(limit, 99) == 20


def test_a_flood_gets_one_burst_and_then_only_the_rate(now):
    limit, total = RateLimit("test", "4/second", burst=120), 0
    for _ in range(600):
        total += admitted(limit, 999)
        now[0] += 1
    assert 4 * 600 <= total <= 120 + 4 * 600


def test_a_damaged_file_of_counts_leaves_the_process_counting_alone(monkeypatch, tmp_path):
    (path := tmp_path / "limits.sqlite3").write_text("not a database" * 99)
    monkeypatch.setattr("accounts.access.rate_limits.local_counts", CountsFile(path))
    assert admitted(RateLimit("damaged", "1/hour", burst=3), 9) == 3


def test_limits_of_the_same_rate_count_apart(now):
    assert [admitted(RateLimit(name, "6/minute"), 99) for name in "aba"] == [6, 6, 0]
