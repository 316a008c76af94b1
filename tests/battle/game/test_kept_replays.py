from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from accounts.models import PlayerSettings, User
from accounts.players.membership import delete_account
from battle.game.ladder import replays
from battle.models import Appearance, Match, Replay
from tests.battle.game.game import WINNER, build_for, close_house, fight, send

NAME = "Telltale"


@pytest.fixture
def match(player, rival):
    """The player challenges, and the rival defends."""
    close_house()
    build_for(player, NAME, shared=True, **WINNER)
    build_for(rival, "Steadfast", shared=True)
    return fight(player).match


def leave(user):
    delete_account(User.objects.get(pk=user.pk))


def watched(api, match):
    path = f"/api/v1/me/matches/{match.pk}"
    links = [api.get(f"{path}/duels/{duel}").json() for duel in api.get(path).json()["watchable_duels"]]
    return [api.get(link["data"]).json() for link in links]


def builds_in(document):
    return [source["title"] for source in document["sources"] if source["kind"] == "build"]


def is_named_anywhere():
    return any(NAME in str((replay.caption, replay.document)) for replay in Replay.objects.all())


def test_a_saved_match_is_never_fought_again(match, rival, api_of):
    send(api_of(rival), f"me/matches/{match.pk}", "patch", saved=True)
    Match.objects.update(engine_version=0)
    assert [replay["ticks"] for replay in watched(api_of(rival), match)] == [duel["ticks"] for duel in match.duels]


@pytest.mark.parametrize("saved", [True, False])
def test_a_defender_keeps_the_replays_of_a_challenger_who_left(match, player, rival, api_of, saved):
    send(api_of(rival), f"me/matches/{match.pk}", "patch", saved=saved)
    leave(player)
    assert [*map(builds_in, watched(api_of(rival), match))] == [["A former player", "Steadfast"]] * 5
    assert not is_named_anywhere()


def test_a_challenger_keeps_the_replays_of_a_defender_who_left(match, player, rival, api_of):
    leave(rival)
    assert [*map(builds_in, watched(api_of(player), match))] == [[NAME, "A former player"]] * 5


def test_a_saved_defence_outlives_the_challengers_build(match, player, rival, api_of):
    send(api_of(rival), f"me/matches/{match.pk}", "patch", saved=True)
    player.builds.get().delete()
    assert len(watched(api_of(rival), match)) == 5
    leave(player)
    assert len(watched(api_of(rival), match)) == 5 and not is_named_anywhere()


@pytest.mark.parametrize("closed_by", ["unsharing", "hiding"])
def test_neither_saving_nor_leaving_opens_a_closed_fight(match, player, rival, api_of, closed_by):
    if closed_by == "hiding":
        PlayerSettings.objects.filter(user=player).update(show_online_status=False)
    else:
        player.builds.update(shared_at=None)
    assert send(api_of(rival), f"me/matches/{match.pk}", "patch", saved=True).status_code == 409
    leave(player)
    assert watched(api_of(rival), match) == []


def test_one_who_leaves_during_the_recording_is_not_named(match, player, rival, api_of, monkeypatch):
    record = replays._record
    monkeypatch.setattr(replays, "_record", lambda *given: (record(*given), leave(player))[0])
    send(api_of(rival), f"me/matches/{match.pk}", "patch", saved=True)
    assert Replay.objects.count() == 5 and not is_named_anywhere()


@pytest.mark.parametrize("saved_before_the_upgrade", [False, True])
def test_a_practice_replay_loses_the_name_of_one_who_left(player, rival, client_of, saved_before_the_upgrade):
    theirs, own = build_for(player, NAME, shared=True), build_for(rival, "Steadfast")
    browser = client_of(rival)
    query = {"a": f"~{own.pk}", "b": f"~{theirs.pk}"}
    url = browser.post(reverse("preview_save", args=["matchup"], query=query)).json()["url"]
    if saved_before_the_upgrade:
        Appearance.objects.all().delete()
        import_module("battle.migrations.0003_note_appearances").note_appearances(apps, connection.schema_editor())
    theirs.delete()
    assert NAME in browser.get(url).text
    leave(player)
    assert "Steadfast against A former player" in browser.get(url).text and not is_named_anywhere()
    assert "已注销的玩家" in browser.get(f"{url}replay.json", headers={"Accept-Language": "zh-hans"}).text
