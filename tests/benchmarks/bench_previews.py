"""Previews from request to response, replays on the wire, and the team's wait behind visitors."""

import gzip
import itertools
import threading
import time

from tests.benchmarks.harness import client_as, median_ms, new_home, report

DECKS = {"a": "tempest_caller", "b": "plague_gardener"}
VISITORS = 8


def typing(client, kind, record_id, field, start, part="preview", **options):
    """Each call sends a number that has not been sent before, so only the saved version is ever cached."""
    from tests.battle.previews.helpers import ask
    from tests.helpers import open_form

    form, numbers = open_form(client, kind, record_id), itertools.count(start + time.time() % 0.001, 0.001)

    def send():
        answer = ask(client, kind, {**form, field: str(next(numbers))}, part, duels=2000, **options)
        assert answer.status_code == 200, answer.text

    return send


def previews(team):
    blade, spark = ("weapon", "basic_blade", "base_damage", 5.5), ("spell", "static_spark", "damage", 1)
    for name, send, target in (
        ("2,000 duels of the default matchup, saved version cached", typing(team, *blade), 100),
        ("2,000 duels of two full decks", typing(team, *spark, view="duels", **DECKS), 300),
        ("The lists of builds and maps", typing(team, *blade, "preview_choices"), None),
        ("One duel's replay", typing(team, *spark, "preview_replay", view="duels", **DECKS), None),
        ("An aimed duel", typing(team, *blade, view="aim"), None),
        ("The dummy", typing(team, *spark), None),
        ("100 gauntlet runs", typing(team, *spark, view="gauntlet"), None),
        ("200 runs of one wave", typing(team, "enemy", "scrap_mite", "hp", 4), None),
    ):
        report(f"Preview: {name}", median_ms(send), "ms", at_most=target)
    body = {"a": "default_blade", "b": "default_blaster", "duels": 2000}
    simulate = lambda: team.post("/api/v1/simulate", body, "application/json")  # noqa: E731
    report("POST simulate: 2,000 duels and a replay", median_ms(simulate), "ms")


def wave_curve(team):
    from battle.previews.memory import RESULTS

    def measure_afresh():
        RESULTS.clear()
        team.get("/workshop/previews/wave-curve/")

    report("The difficulty curve, after a save", median_ms(measure_afresh, 3), "ms")


def behind_visitors(team):
    from django.test import Client

    send, over, seeds = typing(team, "weapon", "basic_blade", "base_damage", 6), threading.Event(), itertools.count(1)

    def visit():
        while not over.is_set():
            seed = next(seeds)
            Client(REMOTE_ADDR=f"127.0.0.{seed % 250 + 1}").get("/previews/matchup/", {**DECKS, "seed": seed})
            over.wait(0.1)

    alone, crowd = median_ms(send), [threading.Thread(target=visit) for _ in range(VISITORS)]
    for visitor in crowd:
        visitor.start()
    crowded = median_ms(send, 30)
    over.set()
    for visitor in crowd:
        visitor.join()
    report(f"The team's preview beside {VISITORS} busy visitors, against alone", crowded / alone, "×")


def saved_replay(team):
    from battle.models import Audience
    from battle.replays import duel_replay, save_replay
    from battle.replays.poster import poster_png
    from workshop.store.draft import Draft

    lasting = Draft().catalogue().with_value("tuning.collision_damage_k", 0)
    fights = (duel_replay(lasting, *DECKS.values(), map_id="maelstrom", seed=0, index=index) for index in range(40))
    document = min((fight for fight in fights if fight["ticks"] >= 1800), key=lambda fight: fight["ticks"])
    replay = save_replay(document, owner=None, audience=Audience.ANYONE)
    sent = team.get(replay.data_url, headers={"Accept-Encoding": "gzip"}).content
    assert gzip.decompress(sent)
    report(f"A {document['ticks'] / 60:.0f} s replay of two decks, on the wire", len(sent) / 1000, "KB", at_most=40)
    report("A saved replay's page", median_ms(lambda: team.get(replay.get_absolute_url())), "ms")
    report("A saved replay's data", median_ms(lambda: team.get(replay.data_url)), "ms")
    report("A saved replay's poster, first time", median_ms(lambda: poster_png(document), 5), "ms")


if __name__ == "__main__":
    new_home()
    designer = client_as("designer")
    previews(designer)
    wave_curve(designer)
    behind_visitors(designer)
    saved_replay(designer)
