"""Plays ladder matches through the API for `bench_matches`, on the code of whichever checkout it is started in.

For each line that it reads, every player has a day of matches, and it prints what one cost.
"""

import json
import sys
import time
from datetime import timedelta

from tests.benchmarks.harness import new_home
from tests.benchmarks.seed_matches import seed_matches
from tests.benchmarks.seed_players import seed_players

OTHERS, PLAYERS, MATCHES_A_DAY = 2000, 4, 10
LOADOUT = {"core_id": "apprentice_core", "deck": ["tide_orb", "static_spark", "keen_edge", "cinder_dart"]}


def join(name):
    from django.test import Client

    from accounts.models import ApiToken, User

    client = Client(headers={"Authorization": f"Bearer {ApiToken.issue(User.objects.create_user(name))}"})
    build = {"name": name, "loadout": LOADOUT, "shared": True}
    assert client.post("/api/v1/me/builds", build, "application/json").status_code == 201
    return client


def play(client):
    answer = client.post("/api/v1/me/matches", {}, "application/json")
    assert answer.status_code == 201, answer.content
    return answer.json()


def next_day():
    """So that every match is rated and paid."""
    from django.utils import timezone

    from battle.models import MatchSide

    MatchSide.objects.filter(day=timezone.localdate()).update(day=timezone.localdate() - timedelta(days=1))


def play_a_day(clients):
    from django.db import connection

    statements = []

    def counted(execute, *arguments):
        statements.append(1)
        return execute(*arguments)

    next_day()
    with connection.execute_wrapper(counted):
        start = time.process_time()
        matches = [play(client) for _ in range(MATCHES_A_DAY) for client in clients]
        seconds = time.process_time() - start
    assert all(match["counted"] and match["earned"]["xp"] for match in matches)
    return {"ms": 1000 * seconds / len(matches), "statements": len(statements) / len(matches)}


def set_up():
    new_home()
    from django.db import connection

    seed_matches(seed_players(OTHERS), 5 * OTHERS)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    return [join(f"climber{number}") for number in range(PLAYERS)]


if __name__ == "__main__":
    answers, sys.stdout = sys.stdout, sys.stderr
    clients = set_up()
    for _line in sys.stdin:
        print(json.dumps(play_a_day(clients)), file=answers, flush=True)
