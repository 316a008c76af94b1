import threading
from contextlib import ExitStack

import pytest
from django.contrib.auth.models import AnonymousUser

from battle.replays import limits
from tests.battle.previews.helpers import ask, words


def simulate(client, **body):
    return client.post("/api/v1/simulate", {"a": "default_blade", "b": "default_blaster", **body}, "application/json")


@pytest.mark.parametrize("who, limit", [("visitor", 2000), ("player", 20_000), ("designer", 20_000)])
def test_duels_just_under_and_just_over_the_limit(starter, client, api_of, request, who, limit, monkeypatch):
    monkeypatch.setattr("battle.previews.api.seconds_allowed", lambda duels: 0)
    caller = client if who == "visitor" else api_of(request.getfixturevalue(who))
    cut_short = simulate(caller, duels=limit, replay="none").json()
    assert cut_short["complete"] == (cut_short["duels"] == limit)
    refusal = simulate(caller, duels=limit + 1)
    assert refusal.status_code == 422
    assert f"{limit:,}" in refusal.json()["detail"]
    assert ("lab/matchup" in refusal.json()["detail"]) == (who == "designer")


def test_the_page_links_to_a_lab_job_for_more(starter, designer, client_of, client):
    refusal = ask(client_of(designer), "matchup", duels=50_000, b="mountain_king")
    assert "20,000" in words(refusal, 422)
    assert "opponent=mountain_king&amp;maps=default_arena&amp;duels=50000" in refusal.text
    assert "2,000" in words(ask(client, "matchup", duels=2001), 422)


def test_each_visitor_is_rate_limited_alone(starter, client, designer, client_of, monkeypatch):
    monkeypatch.setattr(
        limits, "VISITORS", limits.RateLimit("test", "10/100 seconds", burst=30, refusal=limits.TOO_MANY)
    )
    assert [simulate(client, duels=1).status_code for _ in range(4)] == [200, 200, 200, 429]
    refusal = ask(client, "matchup")
    assert "Too many" in words(refusal, 429)
    assert 1 <= int(refusal["Retry-After"]) <= 100
    assert client.get("/previews/matchup/?duels=1", REMOTE_ADDR="127.0.0.2").status_code == 200
    assert ask(client_of(designer), "matchup").status_code == 200


def test_the_team_is_served_while_outsiders_fill_their_share(starter, client, designer, client_of, rf, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_WAIT", 0.01)
    monkeypatch.setattr(limits, "_outside_core", threading.Semaphore(1))
    outsider = rf.get("/")
    outsider.user = AnonymousUser()
    with ExitStack() as running:
        assert running.enter_context(limits.simulating(outsider)) == 1
        assert "busy" in words(ask(client, "matchup"), 429)
        assert ask(client_of(designer), "matchup").status_code == 200
    assert ask(client, "matchup").status_code == 200
