import pytest
from django.urls import reverse

from accounts.models import Board, User
from accounts.players.refusals import NotAllowed
from battle.game.builds.keeping import copy_build, delete_build, save_build, share_build
from battle.game.seasons.ending import end_season
from battle.models import Audience, PlayerBuild, Replay
from battle.replays import duel_replay
from battle.replays.store import shelve
from tests.accounts.moderating import confirm, lift_ban, set_ban
from tests.accounts.standings import set_rating
from tests.accounts.test_names import rename
from tests.battle.game.game import WINNER, build_for, close_house, fight, house, release
from tests.helpers import update


@pytest.fixture
def rude(game, rival):
    build = build_for(rival, "Rudeword", shared=True, **WINNER)
    save_build(rival, game, build, build.name, "Rudenote")
    return build


def take_down(client, build, number=None):
    return confirm(client, reverse("take_down_build", args=[build.owner_id, number or build.pk]), "Offensive")


def every_replay():
    return str([(replay.document, replay.caption) for replay in Replay.objects.all()])


def test_a_banned_players_builds_leave_the_gallery_and_the_ladder_until_the_unban(
    api_of, client_of, admin, player, rival, rude
):
    close_house()
    build_for(player)
    match, boss, pages = fight(player), api_of(admin), client_of(player)
    paths = ["/gallery/", "/gallery/?author=rival", "/api/v1/builds", "/api/v1/builds?q=rude"]

    def showing():
        return [path for path in paths if "Rudeword" in pages.get(path).text]

    set_ban(boss, "rival")
    update("weapon", "maul", base_damage=600)
    save_build(rival, release(), rude, rude.name, rude.note)  # As a request that was under way would.
    close_house()
    assert showing() == []
    assert "/players/rival/" not in pages.get(match.get_absolute_url()).text
    assert str(rival.pk) not in pages.get("/api/v1/me/matches").text
    assert pages.get(rude.get_absolute_url()).status_code == 404
    with pytest.raises(NotAllowed, match="nobody to fight"):
        fight(player)
    lift_ban(boss, "rival")
    assert showing() == paths
    assert str(rival.pk) in pages.get("/api/v1/me/matches").text
    assert fight(player).rival == rival.pk


def leave_replays_of(rude, game, player, rival):
    """A match each way and a shelved duel. Gives the player's build."""
    close_house()
    mine = build_for(player, "Polite", shared=True)
    fight(player)
    fight(rival)
    sides = [build.as_entry(game.catalogue, build.key) for build in (mine, rude)]
    shelve(duel_replay(game.catalogue, *sides, seed=1), player, Audience.ANYONE)
    return mine


def test_replays_hide_a_banned_players_build_until_the_unban(game, api_of, client_of, admin, player, rival, rude):
    leave_replays_of(rude, game, player, rival)
    paths = [path for replay in Replay.objects.all() for path in (replay.get_absolute_url(), replay.data_url)]
    paths += [reverse("replays"), reverse("download_own_data")]
    pages = client_of(player)

    def showing(word):
        return [path for path in paths if word in pages.get(path).text]

    set_ban(api_of(admin), "rival")
    assert (showing("Rudeword"), showing("Polite"), showing("A former player")) == ([], paths, paths)
    lift_ban(api_of(admin), "rival")
    assert showing("Rudeword") == paths


def test_a_banned_leader_leaves_the_start_page_and_the_seasons_prize_to_the_next(
    game, client, api_of, admin, player, rival
):
    set_rating(rival, 1500, 30, 2)
    set_rating(player, 1200, 25, 2)
    assert "/players/rival/" in client.get("/").text
    set_ban(api_of(admin), "rival")
    assert "/players/rival/" not in client.get("/").text
    season = end_season(admin, 1, game.catalogue.tuning)
    lift_ban(api_of(admin), "rival")
    assert list(season.places.filter(board=Board.RATING).values_list("user", "rank")) == [(player.pk, 1)]
    assert (player.payments.count(), rival.payments.count()) == (1, 0)
    assert rival.standings.get(board=Board.RATING).score == season.drawn_in(1500) < 1500


@pytest.mark.parametrize("is_banned", [True, False], ids=["banned", "taken down"])
def test_it_leaves_favourites_and_what_another_build_beats(api_of, client_of, admin, player, rival, rude, is_banned):
    mine, pages = build_for(player), client_of(player)
    pages.put(f"/api/v1/me/favourites/{rude.pk}")
    paths = ["/api/v1/me/favourites", f"/api/v1/builds/{mine.pk}/field", reverse("build_field", args=[mine.pk])]
    paths += [reverse("build_replay", args=[mine.pk, rude.pk]), "/gallery/?q=rival"]
    assert [path for path in paths if "Rudeword" in pages.get(path).text] == paths
    set_ban(api_of(admin), "rival") if is_banned else take_down(client_of(admin), rude)
    assert [path for path in paths if "Rudeword" in pages.get(path).text] == []


def test_a_build_that_is_taken_down_leaves_replays_and_copies(game, client, client_of, admin, player, rival, rude):
    leave_replays_of(rude, game, player, rival)
    copy, _gains = copy_build(player, game, rude)
    share_build(player, game, copy, True)
    assert all("Rudeword" in str(replay.caption) for replay in Replay.objects.all())

    take_down(client_of(admin), rude)
    assert "Rude" not in every_replay() + str(list(PlayerBuild.objects.values())) + client.get("/gallery/").text
    assert all("Polite" in str(replay.caption) for replay in Replay.objects.all())
    assert [client.get(reverse(name, args=[rude.pk])).status_code for name in ("build", "build_poster")] == [404, 404]
    assert client.get(copy.get_absolute_url()).status_code == 200
    assert "“Rudeword”. It is private now. The reason: Offensive" in client_of(rival).get("/notices/").text
    assert fight(rival).rival == player.pk


def test_its_owner_cannot_put_it_back(game, clock, client_of, admin, rival, rude):
    twin, _gains = copy_build(rival, game, rude)
    save_build(rival, game, twin, "Twin", "rude note")
    take_down(client_of(admin), rude)
    with pytest.raises(NotAllowed, match="in 7 days"):
        share_build(rival, game, rude, True)
    save_build(rival, game, rude, "Polite", "")
    clock.skip(days=7)
    for put_back in (
        lambda: save_build(rival, game, rude, "RUDE-W0RD", ""),
        lambda: share_build(rival, game, twin, True),
    ):
        with pytest.raises(NotAllowed, match="cannot be used again"):
            put_back()
    share_build(rival, game, rude, True)
    assert (rude.shared, rude.name) == (True, "Polite")


def test_deleting_a_reported_build_does_not_save_its_name(game, client_of, admin, player, rival, rude):
    close_house()
    build_for(player)
    fight(player)
    client_of(player).post(f"/api/v1/builds/{(number := rude.pk)}/reports", {}, content_type="application/json")
    delete_build(rival, game, rude)
    assert "Rudeword\nRudenote" in client_of(admin).get(reverse("complaints")).text
    take_down(client_of(admin), rude, number)
    assert "Rudeword" not in every_replay() and not rival.complaints.exists()


def test_taking_down_a_copy_leaves_the_original_and_other_copies(game, client_of, admin, player, rival):
    first, second = (copy_build(user, game, house("House Blade"))[0] for user in (rival, player))
    share_build(rival, game, first, True)
    take_down(client_of(admin), first)
    assert set(PlayerBuild.objects.filter(name="House Blade")) == {house("House Blade"), second}


def test_renaming_a_reported_build_does_not_save_its_copies(game, client_of, admin, player, rival, rude):
    copy, _gains = copy_build(player, game, rude)
    client_of(player).post(f"/api/v1/builds/{rude.pk}/reports", {}, content_type="application/json")
    save_build(rival, game, rude, "Polite", "")
    take_down(client_of(admin), rude)
    copy.refresh_from_db()
    assert "Rude" not in copy.name


def test_other_copies_of_a_house_build_are_left_after_it_has_changed(game, client_of, admin, player, rival):
    first, second = (copy_build(user, game, house("House Blade"))[0] for user in (rival, player))
    share_build(rival, game, first, True)
    update("build", "default_blade", weapon_id="maul")
    release()
    take_down(client_of(admin), first)
    second.refresh_from_db()
    assert second.name == "House Blade"


def test_an_admin_cannot_read_a_private_build_this_way(client_of, admin, player):
    build = build_for(player)
    assert client_of(admin).get(reverse("take_down_build", args=[player.pk, build.pk])).status_code == 404


def test_nobody_passes_for_a_house_build_even_a_later_one(api_of, player):
    game = api_of(player)
    assert "house build" in rename(game, "Hоuse blade").text
    assert rename(game, "Whirlwind").status_code == 200
    update("build", "duellist", name="Whirlwind")
    release()
    assert User.objects.get(pk=player.pk).shown_name == "@player (Whirlwind)"
