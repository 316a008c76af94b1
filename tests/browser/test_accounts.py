from urllib.parse import urlsplit

from playwright.sync_api import expect

from accounts.models import User
from accounts.players.phrases import phrase
from accounts.players.wallet import balances, pay
from tests.benchmarks.seed_players import seed_players
from tests.helpers import PASSWORD

PHONE = {"width": 360, "height": 740}


def register(page, username):
    for name, text in (("username", username), ("password1", PASSWORD), ("password2", PASSWORD)):
        page.locator(f"[name={name}]").fill(text)
    page.locator("main button.primary").click()
    expect(page.locator(".user-menu")).to_be_visible()


def test_a_newcomer_on_a_phone_signs_up_exchanges_befriends_and_finds_their_place(visit, player):
    seed_players(60)
    page = visit("/sign-up/?next=/wallet/", viewport=PHONE)
    register(page, "陀螺新人")
    user = User.objects.get(username="陀螺新人")
    pay(user, "gift", phrase("Gift"), {"beukenootjes": 45}, xp=9000)

    page.get_by_label("How many acorns").fill("4")
    buy = page.get_by_role("button", name="Buy acorns")
    expect(buy).to_contain_text("40")
    buy.click()
    expect(page.get_by_text("Exchanged.")).to_be_visible()
    assert balances(user)["beukenootjes"] == 5

    page.locator(".user-menu summary").click()
    page.get_by_role("link", name="Friends").click()
    page.get_by_label("Find a player by name").fill("PLA")
    page.get_by_role("button", name="Add friend").click()
    other = visit("/notices/", player, viewport=PHONE)
    other.get_by_text("陀螺新人 wants to be your friend.").click()
    other.get_by_role("button", name="Accept").click()
    expect(other.get_by_text("陀螺新人 is now your friend.")).to_be_visible()

    page.get_by_role("link", name="Rankings").first.click()
    page.get_by_role("link", name="Around me").click()
    expect(page.locator(".marked")).to_contain_text("陀螺新人")
    page.get_by_role("link", name="Show more").click()
    expect(page.locator(".rows .player-chip").nth(25)).to_be_attached()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_an_admin_invites_an_artist_and_hands_out_a_reset_link(visit, admin):
    page = visit("/workshop/people/", admin)
    page.locator("#invitations select").select_option("artist")
    page.get_by_role("button", name="Create a link").click()
    link = page.get_by_role("textbox", name="Invitation").input_value()
    register(visit(urlsplit(link).path + "?next=/wallet/"), "painter")
    assert User.objects.get(username="painter").role == "artist"

    page.reload()
    row = page.locator(".person", has_text="@painter")
    row.get_by_role("button", name="Reset link").click()
    reset = visit(urlsplit(row.get_by_role("textbox").input_value()).path)
    expect(reset.get_by_text("@painter")).to_be_visible()
