import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from battle.models import PlayerBuild
from tests.accounts.conftest import clock  # noqa: F401
from tests.benchmarks.seed_matches import seed_matches
from tests.benchmarks.seed_players import seed_players
from tests.browser.waiting import started
from tests.helpers import PASSWORD

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# A newcomer wins a little under half of their matches, so this many losses in a row never happens by chance.
PATIENCE = 30


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def go(page, name):
    page.locator(".main-nav").get_by_role("link", name=name).tap()


@pytest.mark.usefixtures("clock")  # The date picks the quests.
def test_a_newcomers_first_minutes_on_a_phone(visit):
    page = visit("/sign-up/", **PHONE)
    for name, text in (("username", "陀螺新人"), ("password1", PASSWORD), ("password2", PASSWORD)):
        page.locator(f"[name={name}]").fill(text)
    page.get_by_role("button", name="Create an account").tap()
    page.get_by_role("button", name="Claim").tap()
    expect(page.get_by_text("Claimed.")).to_be_visible()

    go(page, "Gallery")
    page.get_by_label("Part or spell").select_option("weapon.basic_blaster")
    expect(page).to_have_url(re.compile("basic_blaster"))
    page.get_by_role("link", name="Standard Blaster Top").tap()
    page.get_by_role("button", name="Copy to my builds").tap()
    expect(page.locator(".next-fight")).to_contain_text("Standard Blaster Top")

    go(page, "Shop")
    parts = page.locator(".ware", has_text=re.compile("(Wheel|Weapon|Shaft|Chassis|Screw) ·"))
    parts.get_by_role("button", name="Buy").first.tap()
    page.get_by_role("link", name="Try it in my build").tap()
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.locator(".showcase")).not_to_contain_text(re.compile(r"\b0 / 100 points"))
    page.get_by_role("button", name="Fight with this").tap()
    expect(page.locator(".next-fight")).to_be_visible()

    stats = User.objects.get(username="陀螺新人").stats
    for _ in range(PATIENCE):
        before = page.url
        page.get_by_role("button", name="Ladder match").tap()
        expect(page).not_to_have_url(before)
        started(page).get_by_role("link", name="Skip to the result").tap()
        if page.locator("h1").inner_text() == "Victory":
            break
    stats.refresh_from_db()
    expect(page.locator("h1")).to_have_text("Victory")
    assert stats.level >= 2 and stats.items_collected == 1 and fits_the_screen(page)

    page.locator(".rating-move").tap()
    expect(page.locator(".marked")).to_contain_text("陀螺新人")
    expect(page.locator(".marked")).to_contain_text(str(stats.rating))


def test_a_refused_build_keeps_its_typing_and_the_preview_follows_the_editor(visit, player):
    page = visit("/builds/new/", player)
    expect(page.locator(".loadout[data-ready]")).to_be_visible()
    page.get_by_label("Name", exact=True).fill("   ")
    page.locator("[name=note]").fill("我的笔记")
    page.locator("#slot-weapon").click()
    expect(page.locator("#offer-quake_maul")).to_be_disabled()
    with page.expect_request(lambda sent: "preview" in sent.url and "basic_blaster" in (sent.post_data or "")):
        page.locator("#offer-basic_blaster").click()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Give the build a name.")).to_be_visible()
    page.get_by_label("Name", exact=True).fill("旋风")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".showcase")).to_contain_text("我的笔记")
    expect(page.get_by_role("link", name="Standard Blaster")).to_be_visible()


def test_a_visitor_compares_the_last_two_builds_ticked_and_watches_them_duel(visit):
    page = visit("/gallery/")
    expect(page.locator(".gallery[data-ready]")).to_be_visible()
    for name in ("Hornet Queen", "Mountain King", "Winter Warden"):
        page.get_by_label(f"Compare: {name}").check()
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".comparison .build-name")).to_have_count(2)
    expect(page.locator(".comparison thead")).not_to_contain_text("Hornet Queen")
    page.get_by_role("link", name="Practice duel").click()
    expect(page.locator(".player-hud")).to_contain_text("Mountain King")


def test_any_duel_of_a_match_can_be_watched_saved_and_shared(visit, player):
    page = visit("/play/", player)
    page.get_by_role("button", name="Standard Blade Top").click()
    page.get_by_role("button", name="Ladder match").click()
    expect(page.locator(".player-hud")).to_contain_text("Standard Blade Top")
    started(page).get_by_role("link", name="Skip to the result").click()
    other = page.locator(".duels [aria-pressed=false]").first
    source = other.get_attribute("data-page")
    with page.expect_response(lambda answer: "/replays/" in answer.url and answer.ok):
        other.click()
    expect(page.get_by_role("link", name="Link to share")).to_have_attribute("href", source)
    page.get_by_role("button", name="Save replays").click()
    expect(page.get_by_role("button", name="Saved")).to_be_visible()
    page.get_by_role("link", name="Link to share").click()
    expect(page).to_have_url(re.compile("/replays/"))
    stranger = visit("/replays/" + page.url.split("/replays/")[1])
    expect(stranger.locator(".player-hud")).to_contain_text("Standard Blade Top")


@pytest.mark.parametrize("language", ["zh-hant", "nl"])
def test_every_page_fits_a_phone(visit, language):
    seed_matches(seed_players(30), 60)
    build = PlayerBuild.objects.exclude(defends_at=None).earliest("pk")
    page = visit("/play/", build.owner, language, **PHONE)
    paths = ["/play/", "/play/achievements/", "/play/matches/", build.owner.match_sides.first().get_absolute_url()]
    paths += ["/builds/", "/builds/new/", build.get_absolute_url(), "/shop/?shelf=weapon", "/shop/weapon/quake_maul/"]
    paths += ["/gallery/", f"/gallery/compare/?build={build.pk}&build={PlayerBuild.objects.earliest('pk').pk}"]
    origin = page.url.removesuffix("/play/")
    assert [path for path in paths if not (page.goto(origin + path).ok and fits_the_screen(page))] == []
