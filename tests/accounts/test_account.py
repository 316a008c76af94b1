import pytest
from django.test import Client

from accounts.models import Notice, Role, User
from accounts.players.boards.ranks import board_size
from accounts.players.phrases import phrase
from accounts.players.progress import fresh_stats
from accounts.players.signals import exporting
from accounts.players.wallet import pay
from tests.accounts.standings import set_rating
from tests.helpers import PASSWORD


def test_display_name_and_avatar_change_and_markup_stays_text(client, client_of, player):
    client_of(player).post("/account/", {"display_name": " <b>Top</b>  陀螺 ", "avatar_id": "stock-3"})
    for path in ("/players/player/", "/rankings/", "/online/"):
        page = client.get(path).text
        assert "&lt;b&gt;Top&lt;/b&gt; 陀螺" in page
        assert "<b>Top" not in page
        assert "stock-3" in page


@pytest.mark.parametrize(
    "change", [{"avatar_id": "a" * 64}, {"display_name": "abc\u202edef"}, {"display_name": "a\0"}, {"role": "admin"}]
)
def test_a_bad_profile_change_is_refused(api_of, player, change):
    response = api_of(player).patch("/api/v1/me", change, content_type="application/json")
    assert response.status_code == 422
    assert next(iter(change)) in response.text


def test_the_language_setting_beats_the_browser_on_every_device(client_of, player):
    phone, laptop = client_of(player), client_of(player)
    assert "Kasboek" in laptop.get("/wallet/", headers={"Accept-Language": "nl"}).text
    phone.post("/account/settings/", {"language": "zh-hant", "music_volume": 0, "sfx_volume": 100})
    assert "錢包" in laptop.get("/wallet/", headers={"Accept-Language": "nl"}).text
    phone.post("/language/", {"language": "en"})
    assert "Ledger" in laptop.get("/wallet/").text


def test_changing_the_password_signs_out_other_devices(client_of, player):
    here, there = client_of(player), client_of(player)
    change = {"new_password1": "a-new-one-22", "new_password2": "a-new-one-22"}
    assert here.post("/account/security/", {"old_password": "wrong", **change}).status_code == 200
    assert there.get("/wallet/").status_code == 200
    here.post("/account/security/", {"old_password": PASSWORD, **change})
    assert (here.get("/wallet/").status_code, there.get("/wallet/").status_code) == (200, 302)


@pytest.mark.parametrize(("password", "kept"), [("wrong", ""), (PASSWORD, "new@example.org")])
def test_changing_the_address_takes_the_password(client_of, player, password, kept):
    client_of(player).post("/account/security/", {"email": "new@example.org", "password": password})
    assert User.objects.get().email == kept


def test_a_token_is_shown_once_and_only_its_owner_revokes_it(client_of, player, stranger):
    secret = client_of(player).post("/account/tokens/", {"label": "phone"}).context["secret"]
    assert secret not in client_of(player).get("/account/tokens/").text
    game = Client(headers={"Authorization": f"Bearer {secret}"})
    revoke = f"/account/tokens/{player.tokens.get().id}/revoke/"
    for user, status in ((stranger, 200), (player, 401)):
        client_of(user).post(revoke)
        assert game.get("/api/v1/me/settings").status_code == status


def test_the_download_holds_ones_own_data_and_no_secret(client_of, player, friend):
    def more(user, **_):
        return {"souvenirs": [user.username]}

    exporting.connect(more)
    pay(player, "gift", phrase("Gift"), {"hout": 3}, xp=350)
    response = client_of(player).get("/account/data/download/")
    exporting.disconnect(more)
    data = response.json()
    assert (data["format_version"], data["souvenirs"], data["friends"]) == (1, ["player"], ["friend"])
    assert data["player"]["stats"]["level"] >= 3
    assert {"resource_type": "hout", "change": 3, "balance": 3} in data["ledger"][-1]["entries"]
    assert player.password not in response.text


def test_deleting_an_account_leaves_others_whole(client_of, player, friend):
    set_rating(player, 1000, 25, 8)
    client = client_of(player)
    client.post("/account/data/", {"password": "wrong"})
    assert User.objects.count() == 2
    client.post("/account/data/", {"password": PASSWORD})
    assert list(User.objects.all()) == [friend]
    assert (fresh_stats(friend).friends_count, board_size("level"), board_size("rating")) == (0, 1, 0)
    assert "player" not in str(list(Notice.objects.values("text")))
    assert client.get("/wallet/").status_code == 302


def test_the_last_admin_can_neither_step_down_nor_leave(client_of, admin, player):
    boss = client_of(admin)
    boss.post(f"/workshop/people/{admin.pk}/role/", {"role": "designer"})
    assert "needs an admin" in boss.post("/account/data/", {"password": PASSWORD}).text
    assert User.objects.get(role=Role.ADMIN) == admin
    boss.post(f"/workshop/people/{player.pk}/role/", {"role": "admin"})
    boss.post(f"/workshop/people/{admin.pk}/role/", {"role": "designer"})
    assert User.objects.get(role=Role.ADMIN) == player
    assert boss.get("/workshop/people/").status_code == 403


@pytest.mark.parametrize(
    "path",
    [
        "/players/%00/",
        "/players/nobody/",
        "/friends/?q=%00",
        "/wallet/?before=x",
        f"/wallet/?before={10**30}",
        "/rankings/other/",
        "/rankings/level/?after=1-",
        "/rankings/level/?view=friends&after=9999999999999-999999999999999999",
        "/rankings/level/?after=9999999999999-999999999999999999",
        "/reset/x/y/",
        "/api/v1/players/%00",
        f"/api/v1/me/ledger?before={10**30}",
        "/api/v1/leaderboards/level?limit=101",
        "/workshop/people/?q=%00",
    ],
)
def test_odd_addresses_get_an_answer(client_of, admin, path):
    assert client_of(admin).get(path).status_code in (200, 400, 404, 422)


@pytest.mark.parametrize("language", ["en", "zh-hans", "zh-hant", "nl"])
def test_every_tab_of_the_account_opens_in_the_chosen_language(client_of, player, language):
    client = client_of(player)
    client.post("/language/", {"language": language})
    for tab in ("", "settings/", "security/", "tokens/", "data/"):
        assert f'<html lang="{language}">' in client.get(f"/account/{tab}").text
