import orjson
import pytest

from accounts.models import PlayerSettings
from accounts.players.export import everything_about
from battle.models import Listing, Match, MatchSide, Replay
from battle.models.matches import Mode
from tests.battle.game.game import WINNER, build_for, close_house, fight, give, house, send

SECRET = "Secret recipe"


@pytest.mark.parametrize("once_shared", [False, True])
def test_a_private_build_is_hidden_on_every_path(player, admin, client, client_of, api_of, once_shared):
    key = build_for(player, SECRET, shared=once_shared, **WINNER).pk
    send(api_of(player), f"me/builds/{key}", "patch", shared=False)
    pair = f"?build={key}&build={house('House Blade').pk}"
    gone = [f"/build/{key}/", f"/build/{key}/poster.png", f"/api/v1/builds/{key}"]
    gone += [f"/gallery/compare/{pair}", f"/gallery/practice/{pair}"]
    lists = ["/gallery/", "/gallery/?author=player", "/api/v1/builds", "/shop/weapon/maul/", "/players/player/play/"]
    for outsider in (client, client_of(admin)):
        assert [outsider.get(path).status_code for path in gone] == [404] * len(gone)
        assert not any(SECRET in outsider.get(path).text for path in lists)
    browser, api = client_of(admin), api_of(admin)
    buttons = ("copy", "share", "activate", "fit", "seen", "delete", "edit")
    assert {browser.post(f"/builds/{key}/{button}/").status_code for button in buttons} == {404}
    calls = [(f"builds/{key}/copy", "post"), (f"me/builds/{key}", "patch"), (f"me/builds/{key}", "delete")]
    assert {send(api, *call).status_code for call in calls} == {404}


def test_a_private_build_never_defends(player, rival, api_of):
    close_house()
    build_for(player)
    build_for(rival, SECRET)
    assert "nobody to fight" in send(api_of(player), "me/matches").json()["detail"]


def defenders_view(rival, client_of, api_of, key):
    paths = ["/play/", "/play/matches/", f"/play/matches/{key}/", "/players/rival/play/", "/notices/"]
    texts = [client_of(rival).get(path).text for path in paths]
    texts += [api_of(rival).get(f"/api/v1/me/matches{path}").text for path in ("", f"/{key}")]
    return "".join(texts) + orjson.dumps(everything_about(rival), default=str).decode()


def test_a_defender_learns_nothing_of_a_private_challenger(player, rival, client_of, api_of):
    close_house()
    build_for(player, SECRET, **WINNER)
    build_for(rival, shared=True)
    key = fight(player).match_id
    seen = defenders_view(rival, client_of, api_of, key)
    assert "A private build" in seen and SECRET not in seen and "Maul" not in seen
    assert client_of(rival).get(f"/play/matches/{key}/duels/0/data/").status_code == 404


def test_a_challenge_does_not_tell_when_a_hidden_player_plays(new_player, rival, client, client_of, api_of):
    close_house()
    ghost = new_player("ghost")
    PlayerSettings.objects.filter(user=ghost).update(show_online_status=False)
    build_for(ghost, SECRET, shared=True, **WINNER)
    build_for(rival, shared=True)
    seen = defenders_view(rival, client_of, api_of, fight(ghost).match_id)
    assert "A hidden challenger" in seen and "ghost" not in seen and SECRET not in seen and str(ghost.pk) not in seen
    assert "Recent matches" not in client.get("/players/ghost/play/").text
    assert "Recent matches" in client_of(ghost).get("/players/ghost/play/").text


def test_a_match_is_open_only_to_those_in_it(player, rival, client_of, api_of):
    build_for(player)
    key = fight(player).match_id
    assert {client_of(rival).get(f"/play/matches/{key}/{rest}").status_code for rest in ("", "duels/0/")} == {404}
    assert api_of(rival).get(f"/api/v1/me/matches/{key}").status_code == 404
    assert client_of(player).get(f"/play/matches/{10**30}/").status_code == 404


def test_the_download_holds_builds_unlocks_and_matches(player, api_of):
    give(player, eikels=80)
    send(api_of(player), "me/items", kind="weapon", id="sabre")
    build_for(player, SECRET, weapon_id="sabre")
    seed, data = fight(player).match.seed, everything_about(player)
    assert [(build["name"], build["loadout"]["weapon_id"]) for build in data["builds"]] == [(SECRET, "sabre")]
    assert [unlock["id"] for unlock in data["unlocks"]] == ["sabre"]
    assert [match["seed"] for match in data["matches"]] == [seed]


def test_deleting_an_account_leaves_only_the_opponents_matches(player, rival, client_of):
    close_house()
    build_for(player, shared=True, **WINNER)
    build_for(rival, shared=True)
    key, identity = fight(player).match_id, player.pk
    fight(player, Mode.GAUNTLET)
    player.delete()
    assert [match.pk for match in Match.objects.all()] == [key]
    assert not MatchSide.objects.filter(rival=identity).exists() and not Listing.objects.filter(key=identity).exists()
    assert Replay.objects.get().match_replay.match_id == key
    assert "A former player" in client_of(rival).get(f"/play/matches/{key}/").text
    rival.delete()
    assert not Match.objects.exists() and not Replay.objects.exists()
