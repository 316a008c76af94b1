import pytest

from accounts.players.wallet import balances
from tests.battle.game.game import FIERY, WINNER, at_once, build_for, fight, give, ledger_adds_up, release, send, stats
from tests.helpers import create, update


def test_buying_takes_the_price_once(player, browser_of):
    give(player, eikels=200)
    browser = browser_of(player)
    assert "Bought Sabre" in browser.press("/shop/weapon/sabre/buy/", price="80 eikels")
    assert "You already own Sabre." in browser.press("/shop/weapon/sabre/buy/", price="80 eikels")
    assert balances(player)["eikels"] == 120 and stats(player).items_collected == 1


@pytest.mark.django_db(transaction=True)
def test_two_purchases_of_80_at_once_from_100_leave_20(player, api_of):
    give(player, eikels=100)
    orders = [(api_of(player), "weapon", "sabre"), (api_of(player), "wheel", "gilded")]
    answers = at_once(*(lambda o=order: send(o[0], "me/items", kind=o[1], id=o[2]).status_code for order in orders))
    assert sorted(answers) == [201, 409]
    assert balances(player)["eikels"] == 20 and player.unlocks.count() == 1 and ledger_adds_up(player)


def test_a_refusal_names_its_cause(player, api_of):
    api = api_of(player)
    assert "80 more" in send(api, "me/items", kind="weapon", id="sabre").json()["detail"]
    assert "unlocks at level 2" in send(api, "me/items", kind="shaft", id="veteran").json()["detail"]
    assert send(api, "me/items", kind="build", id="duellist").status_code == 404
    assert send(api, "me/items", kind="weapon", id="sabre", price=0).status_code == 422


def test_a_free_item_comes_with_its_level(player, api_of):
    api = api_of(player)
    assert api.get("/api/v1/me/items").json()["shaft"] == ["standard_shaft"]
    give(player, xp=110)
    assert api.get("/api/v1/me/items").json()["shaft"] == ["standard_shaft", "veteran"]


def test_a_price_that_rose_since_the_page_was_shown_is_not_charged(player, browser_of):
    give(player, eikels=200)
    update("weapon", "sabre", price=150)
    release()
    assert "has just changed" in browser_of(player).press("/shop/weapon/sabre/buy/", price="80 eikels")
    assert balances(player)["eikels"] == 200


def test_the_first_shelf_holds_what_the_player_can_buy(player, client_of):
    browser = client_of(player)
    assert "Nothing is within reach" in browser.get("/shop/").text
    give(player, eikels=80)
    page = browser.get("/shop/").text
    assert "Sabre" in page and "Gilded Wheel" in page and "Maul" not in page


def test_the_draft_is_not_on_sale_even_to_the_team(designer, client_of):
    create("weapon", "prototype", name="Prototype")
    browser = client_of(designer)
    assert "Prototype" not in browser.get("/shop/?shelf=weapon").text
    assert browser.get("/shop/weapon/prototype/").status_code == 404


def test_an_items_page_has_its_numbers_its_builds_and_no_rates_of_a_few(player, rival, client):
    build_for(player, "Shared smasher", shared=True, **WINNER, **FIERY)
    build_for(rival, "Secret smasher", **WINNER)
    fight(player)
    page = client.get("/shop/weapon/maul/").text
    assert "500 HP" in page and "Shared smasher" in page and "Secret smasher" not in page
    assert "Rates show once 5" in page
    assert "Shared smasher" in client.get("/shop/spell/ember/").text
    assert "Shared smasher" in client.get("/shop/core/plain/").text
