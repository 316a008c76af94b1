import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import FriendRequest, PlayerSettings
from accounts.players.friends import befriend, part
from accounts.players.notices import NOTICES_KEPT, notify
from accounts.players.phrases import phrase
from accounts.players.progress import fresh_stats
from accounts.players.refusals import NotAllowed
from accounts.players.signals import friendship_formed

POSITION = {"x": 1.5, "y": -2.0, "scene": "treehouse", "direction": 3}


def send(client, method, path, body):
    return getattr(client, method)(f"/api/v1/{path}", body, content_type="application/json")


def counts(*users):
    return [fresh_stats(user).friends_count for user in users]


def test_a_request_is_told_accepted_and_ended(client_of, player, stranger):
    told = []

    def listen(user, **_):
        told.append((user.username, user.stats.friends_count))

    friendship_formed.connect(listen)
    for _ in range(2):
        client_of(player).post("/players/stranger/friendship/")
    assert counts(player, stranger) == [0, 0]
    other = client_of(stranger)
    assert "player wil je vriend worden" in other.get("/notices/", headers={"Accept-Language": "nl"}).text
    assert not stranger.notices.filter(read=False)
    for _ in range(2):
        other.post("/players/player/friendship/")
    friendship_formed.disconnect(listen)
    assert (sorted(told), FriendRequest.objects.count()) == ([("player", 1), ("stranger", 1)], 0)
    for _ in range(2):
        other.post("/players/player/friendship/", {"part": ""})
    assert counts(player, stranger) == [0, 0]


def test_asking_again_and_again_leaves_one_notice(player, stranger):
    for _ in range(3):
        befriend(player, stranger)
        part(stranger, player)
    assert (stranger.notices.count(), FriendRequest.objects.count()) == (1, 0)


def test_limits_on_friends(monkeypatch, player, friend, stranger, new_player):
    monkeypatch.setattr("accounts.players.friends.MAX_FRIENDS", 1)
    monkeypatch.setattr("accounts.players.friends.MAX_REQUESTS_SENT", 1)
    befriend(stranger, player)
    for user, other, why in ((player, player, "own"), (player, stranger, "limit of 1"), (stranger, friend, "waiting")):
        with pytest.raises(NotAllowed, match=why):
            befriend(user, other)


def test_notices_are_bounded_and_can_be_turned_off(player):
    for number in range(NOTICES_KEPT + 2):
        notify(player, phrase(str(number)))
    player.settings.notifications = False
    notify(player, phrase("unwanted"))
    kept = [int(notice.text["message"]) for notice in player.notices.order_by("id")]
    assert kept == list(range(2, NOTICES_KEPT + 2))


def test_play_time_counts_active_minutes_and_writes_once_in_each(clock, client_of, player):
    client = client_of(player)
    for _ in range(15):
        clock.skip(seconds=40)
        client.get("/rankings/")
    assert fresh_stats(player).play_time_minutes == 10
    clock.skip(hours=1)
    client.get("/rankings/")
    clock.skip(seconds=59)
    with CaptureQueriesContext(connection) as queries:
        client.get("/rankings/")
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert fresh_stats(player).play_time_minutes == 11


def test_online_means_seen_in_five_minutes_and_game_clients_count(clock, client, api_of, player):
    def online():
        return [each["username"] for each in client.get("/api/v1/online-players").json()["items"]]

    clock.skip(seconds=299)
    assert online() == ["player"]
    clock.skip(seconds=1)
    assert online() == []
    assert api_of(player).get("/api/v1/me").json()["is_online"]
    assert online() == ["player"]


def test_only_friends_see_a_position(client, client_of, api_of, player, friend, stranger):
    assert send(api_of(player), "put", "me/position", POSITION).json() == POSITION
    assert api_of(friend).get(f"/api/v1/players/{player.pk}").json()["position"] == POSITION
    for path in ("/players/player/", "/online/", "/friends/", "/friends/?q=pla", "/api/v1/players/PLAYER"):
        assert "treehouse" in client_of(friend).get(path).text
        assert "treehouse" not in client_of(stranger).get(path).text + client.get(path).text


def test_hidden_presence_is_hidden_on_every_page_and_api_path(client_of, api_of, player, friend):
    PlayerSettings.objects.update(show_online_status=False)
    send(api_of(player), "put", "me/position", POSITION)
    viewer = client_of(friend)
    for path in ("/players/player/", "/friends/", "/friends/?q=pla", "/online/", "/rankings/?view=friends"):
        page = viewer.get(path).text
        assert not [sign for sign in ("treehouse", ">Online<", "Last seen", "Minutes played") if sign in page]
    hidden = {"is_online": False, "last_seen": None, "play_time_minutes": None, "position": None}
    for seen in (viewer.get("/api/v1/players/player").json(), *viewer.get("/api/v1/me/friends").json()):
        assert hidden.items() <= seen.items()
    assert viewer.get("/api/v1/online-players").json() == {"count": 0, "items": []}
    assert not hidden.keys() & viewer.get("/api/v1/leaderboards/level").json()["items"][0].keys()
    assert api_of(player).get("/api/v1/me").json()["position"] == POSITION


def test_settings_change_one_at_a_time(api_of, player):
    game = api_of(player)
    before = send(game, "patch", "me/settings", {}).json()
    after = send(game, "patch", "me/settings", {"sfx_volume": 0, "notifications": False, "language": "nl"}).json()
    assert after == before | {"sfx_volume": 0, "notifications": False, "language": "nl"}
    assert game.get("/api/v1/me").json()["settings"] == after


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("patch", "me", {"total_experience": 999}),
        ("patch", "me", {"resources": {"eikels": 999}}),
        ("patch", "me", {"display_name": "\ud800"}),
        ("patch", "me/settings", {"music_volume": 101}),
        ("patch", "me/settings", {"language": "xx"}),
        ("put", "me/position", POSITION | {"x": float("nan")}),
        ("put", "me/position", POSITION | {"y": 10**400}),
        ("put", "me/position", POSITION | {"direction": 4}),
        ("put", "me/position", POSITION | {"scene": "a\0"}),
        ("put", "me/position", POSITION | {"scene": "a" * 65}),
        ("put", "me/position", [1]),
        ("post", "me/exchange", {"acorns": 10**30, "key": "a"}),
    ],
)
def test_bad_bodies_are_refused_and_change_nothing(api_of, player, method, path, body):
    game = api_of(player)
    before = game.get("/api/v1/me").json()
    assert send(game, method, path, body).status_code == 422
    assert game.get("/api/v1/me").json() == before
