import re
import threading

import pytest
from django.db import connection
from playwright.sync_api import expect

from tests.battle.lab.work import BLADE, BLASTER, small_game, work
from tests.browser.waiting import started
from tests.helpers import create, delete, saved, update
from workshop.store.draft import Draft
from workshop.store.releases.current import released_catalogue
from workshop.store.releases.publishing import publish


@pytest.fixture
def worker(transactional_db, quick_exploit_check):
    stop = threading.Event()

    def keep_working():
        while not stop.wait(0.05):
            work(most=20)
        connection.close()

    thread = threading.Thread(target=keep_working)
    thread.start()
    yield
    stop.set()
    thread.join()


def test_from_a_blaster_that_feels_too_strong_to_a_published_fix(visit, worker, designer):
    for build in Draft().every("build"):
        if build["id"] not in (BLADE, BLASTER):
            delete("build", build["id"])
    update("weapon", "basic_blaster", projectile_damage=10)
    publish(Draft(), None, "Too strong")
    page = visit("/workshop/lab/", designer)
    finished = page.locator("#lab-job[data-status=done]")

    page.get_by_role("button", name="Run the matrix").click()
    strongest = finished.locator("tbody tr").first
    expect(strongest).to_contain_text("Standard Blaster Top")
    strongest.get_by_role("button", name="Why?").click()
    finished.get_by_role("row", name="Shot damage").get_by_role("link", name="Solve").click(timeout=120_000)
    page.get_by_role("button", name="Run", exact=True).click()
    page.get_by_role("button", name="Apply to the draft").click(timeout=120_000)
    page.get_by_role("link", name="Review and publish").click()
    expect(finished.get_by_role("row", name="Standard Blaster Top")).to_contain_text(re.compile(r"−[12]\d\.\d"))
    review = page.url
    page.get_by_role("button", name="Publish").click()
    expect(page).not_to_have_url(review)

    fixed = saved("weapon", "basic_blaster")["projectile_damage"]
    assert 6.4 < fixed < 7.1
    assert released_catalogue().entry("weapon", "basic_blaster")["projectile_damage"] == fixed


@pytest.fixture
def broken_game(transactional_db):
    """Comes before `visit`, which would load the starter content."""
    small_game()
    create("screw", "broken", name="Broken Screw", damage_out_mult=4, point_cost=1, price=5)


def test_from_the_front_page_to_the_build_that_breaks_the_game(broken_game, visit, worker, designer):
    page = visit("/workshop/lab/", designer)
    page.get_by_role("link", name="Meta Can players").click()
    page.get_by_label("Effort").fill("0.01")
    page.get_by_role("button", name="Run", exact=True).click()
    verdict = page.locator(".lab-verdict")
    expect(verdict).to_contain_text("Yes. Players can", timeout=120_000)
    page.locator("#value [data-ready]").wait_for()
    page.get_by_role("tab", name="Price").click()
    expect(page.locator(".meta-chart .across")).to_contain_text("Price")
    expect(page.locator(".meta-chart .name")).to_have_text("Broken Screw")
    verdict.get_by_role("button", name="Save as a test build").click()
    expect(page).to_have_url(re.compile("lab_find_1"))
    assert saved("build", "lab_find_1")["screw_id"] == "broken"


def test_tunes_form_shows_what_its_goal_needs_and_keeps_what_was_typed(visit, designer):
    page = visit("/workshop/lab/new/tune/", designer)
    page.get_by_label("Lowest").fill("40")
    page.get_by_label("Open up the meta").check()
    expect(page.get_by_label("Effort")).to_be_visible()
    expect(page.get_by_label("Lowest")).to_have_count(0)
    expect(page.get_by_label("Default Arena")).not_to_be_checked()
    expect(page).to_have_url(re.compile("effort="))
    page.reload()
    started(page).get_by_label("Even out chosen builds").check()
    expect(page.get_by_label("Lowest")).to_have_value("40")
    expect(page.get_by_label("Effort")).to_have_count(0)


def test_the_form_follows_the_build_and_field_and_keeps_a_refused_range(visit, designer):
    page = visit("/workshop/lab/vary/?vary=weapon.basic_blade.hitbox_angle", designer)
    expect(page.get_by_label("Lowest")).to_have_value("30°")
    page.locator(".lab-vary[data-ready]").wait_for()
    page.locator(".lab-setup[data-ready]").wait_for()
    page.get_by_role("radio", name="Standard Blaster Top").check()
    page.get_by_label("Field to vary").select_option("weapon.basic_blaster.fire_rate")
    expect(page.get_by_label("Highest")).to_have_value("4.5")
    page.get_by_label("Highest").fill("1")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_role("alert")).to_have_text("The range must end above its start.")
    expect(page.get_by_label("Highest")).to_have_value("1")
    expect(page.get_by_label("Field to vary")).to_have_value("weapon.basic_blaster.fire_rate")

    page.get_by_role("link", name="Stat weights").click()
    page.get_by_role("link", name="Sweep").click()
    for _sweep_and_then_solve in range(2):
        expect(page.get_by_role("radio", name="Standard Blaster Top")).to_be_checked()
        expect(page.get_by_label("Field to vary")).to_have_value("weapon.basic_blaster.fire_rate")
        expect(page.get_by_label("Highest")).to_have_value("1")
        page.go_back()
        page.go_back()
