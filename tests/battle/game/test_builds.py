import pytest

from battle.game.builds import keeping
from tests.battle.game.game import FIERY, WINNER, build_for, fight, give, house, release, send
from tests.helpers import create, delete, update


def problems(api, build):
    return next(own["problems"] for own in api.get("/api/v1/me/builds").json() if own["id"] == build.pk)


def test_a_new_build_is_private_and_the_first_is_active(player, api_of):
    api = api_of(player)
    first, second = (send(api, "me/builds", name=name, loadout=FIERY).json() for name in ("一号", "Two"))
    assert (first["name"], first["shared_on"], first["active"], second["active"]) == ("一号", None, True, False)
    assert first["loadout"]["deck"] == ["ember"]
    assert api.delete(f"/api/v1/me/builds/{first['id']}").status_code == 204
    assert player.builds.get().active


def test_only_a_build_that_can_fight_takes_over_from_a_deleted_fighter(game, player, api_of):
    spare, fighter = build_for(player), build_for(player)
    keeping.copy_build(player, game, house("House Duellist"))
    api_of(player).delete(f"/api/v1/me/builds/{fighter.pk}")
    assert fight(player).build == spare
    api_of(player).delete(f"/api/v1/me/builds/{spare.pk}")
    assert not player.builds.get().active


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"loadout": {"weapon_id": "sabre"}}, "You do not own Sabre yet."),
        ({"loadout": {"weapon_id": "prototype"}}, "There is no Weapon “prototype”."),
        ({"loadout": {"top_id": None}}, "Wheel: Choose one."),
        ({"loadout": {"top_id": "gilded", **WINNER}}, "It costs 40 points, and the budget is 30."),
        ({"loadout": {"deck": ["ember"]}}, "Cards need a core"),
        ({"loadout": {"core_id": "plain", "deck": ["ember"] * 3}}, "longer than its core"),
        ({"name": " "}, "Give the build a name."),
        ({"name": "x" * 41}, "Name: Use at most 40 characters."),
        ({"note": "\0"}, "Note: The text holds a control character."),
        ({"rating": 3000}, "rating"),
    ],
)
def test_a_bad_build_is_refused_with_its_cause(player, api_of, body, cause):
    create("weapon", "prototype")
    answer = send(api_of(player), "me/builds", **{"name": "Mine", **body})
    assert answer.status_code == 422 and cause in answer.json()["detail"]
    assert not player.builds.exists()


def test_the_number_of_builds_is_limited(player, api_of, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_BUILDS", 1)
    build = build_for(player)
    assert "Delete one first" in send(api_of(player), f"builds/{build.pk}/copy").json()["detail"]


def test_the_editor_saves_and_a_refusal_leaves_the_form_alone(player, client_of):
    browser = client_of(player)
    assert "/builds/loadout/" in browser.get("/builds/new/").text
    refused = browser.post("/builds/new/", {"name": "Mine", "weapon_id": "sabre"})
    assert refused.status_code == 422 and "You do not own Sabre" in refused.text and "<input" not in refused.text
    saved = browser.post("/builds/new/", {"name": "Mine", "weapon_id": "maul"})
    assert saved["HX-Redirect"] == player.builds.get().get_absolute_url()


def test_a_copy_fights_once_its_parts_are_bought(player, browser_of):
    browser = browser_of(player)
    assert "Before it can fight" in browser.press(f"/builds/{house('House Duellist').pk}/copy/")
    assert "You do not own Sabre yet." in browser.press("/play/ladder/")
    assert "cannot fight yet" in browser.press(f"/builds/{player.builds.get().pk}/share/", shared="yes")
    give(player, eikels=80)
    browser.press("/shop/weapon/sabre/buy/")
    assert fight(player).match.counted and house("House Duellist").copies == 1


def test_a_copy_can_be_edited_or_fitted_with_what_is_owned(player, api_of, browser_of):
    api = api_of(player)
    key = send(api, f"builds/{house('House Duellist').pk}/copy").json()["id"]
    assert send(api, f"me/builds/{key}", "patch", loadout=FIERY).json()["loadout"]["weapon_id"] == "sabre"
    browser_of(player).press(f"/builds/{key}/fit/")
    [build] = api.get("/api/v1/me/builds").json()
    assert (build["loadout"]["weapon_id"], build["loadout"]["deck"], build["problems"]) == (
        "basic_blade",
        ["ember"],
        [],
    )


def test_a_refused_change_changes_nothing(player, api_of):
    api = api_of(player)
    key = send(api, f"builds/{house('House Duellist').pk}/copy").json()["id"]
    assert send(api, f"me/builds/{key}", "patch", name="Renamed", shared=True).status_code == 409
    assert player.builds.get().name == "House Duellist"


def test_only_a_different_loadout_restarts_a_builds_record(player, api_of):
    path, api = f"me/builds/{build_for(player, **WINNER).pk}", api_of(player)
    fight(player)
    assert send(api, path, "patch", name="Renamed", loadout=WINNER).json()["wins"] == 1
    assert send(api, path, "patch", loadout=FIERY).json()["wins"] == 0


def test_a_build_follows_a_rename_and_shows_what_a_release_changed(player, browser_of):
    build, browser = build_for(player, **WINNER, **FIERY), browser_of(player)
    update("weapon", "maul", id="hammer", base_damage=250)
    update("wheel", "gilded", spin_hp_max=777)
    assert "Changed by a release" not in browser.get("/builds/").text
    release()
    assert "Changed by a release" in browser.get("/play/").text
    page = browser.get(build.get_absolute_url()).text
    assert "500 → <strong>250" in page and "777" not in page and "Before it can fight" not in page
    browser.press(f"/builds/{build.pk}/seen/")
    assert "Changed by a release" not in browser.get("/builds/").text


@pytest.mark.parametrize(
    ("change", "explanation"),
    [
        (lambda: delete("weapon", "maul"), "Maul is no longer in the game."),
        (lambda: delete("core", "plain"), "plain is no longer in the game."),
        (lambda: update("tuning", "tuning", point_budget=10), "It costs 20 points, and the budget is 10."),
        (lambda: update("weapon", "maul", price=5), "You do not own Maul yet."),
        (lambda: update("spell", "ember", max_copies=1), "The deck has 2 copies of Ember, and the limit is 1."),
        (lambda: update("core", "plain", slots=1), "The deck is longer than its core has slots."),
    ],
)
def test_a_build_that_a_release_made_illegal_is_kept_and_explained(
    player, rival, api_of, browser_of, change, explanation
):
    build = build_for(player, shared=True, core_id="plain", deck=["ember", "ember"], **WINNER)
    change()
    release()
    browser = browser_of(player)
    assert problems(api_of(player), build) == [explanation]
    assert explanation in browser.get("/builds/").text and explanation in browser.press("/play/ladder/")
    assert "Before it can fight" in browser.get(build.get_absolute_url()).text
    assert browser.get(f"/builds/{build.pk}/edit/").status_code == 200
    assert player.builds.get().loadout == build.loadout
    build_for(rival)
    assert all(fight(rival).rival != player.pk for _ in range(3))


def test_markup_in_a_name_stays_text(player, client_of):
    build = build_for(player, '"><b id=x>', shared=True, **WINNER)
    side = fight(player)
    paths = ["/play/", "/builds/", "/gallery/", f"/builds/{build.pk}/edit/", "/players/player/play/"]
    for path in [*paths, build.get_absolute_url(), side.get_absolute_url()]:
        page = client_of(player).get(path).text
        assert "&lt;b id=x&gt;" in page and "<b id=x>" not in page


def test_an_owned_item_opens_in_the_editor_unsaved(player, client_of):
    build = build_for(player)

    def opened(path):
        return client_of(player).get(f"/builds/{build.pk}/edit/", {"with": path}).context["loadout"].loadout.values

    assert opened("weapon.maul")["weapon_id"] == "maul" and opened("weapon.sabre")["weapon_id"] == "basic_blade"
    assert FIERY.items() <= opened("spell.ember").items()
    assert player.builds.get().loadout == build.loadout
