import re
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from battle.models import Replay
from battle.simulator import SIMULATOR_READY, Matchup
from tests.browser.waiting import let_time_pass, resize
from tests.helpers import delete, update
from workshop.store.draft import Draft

BLADE = "/workshop/edit/weapon/basic_blade/"
REPORT = re.compile(r"/previews/weapon/\?")


def settle(page):
    expect(page.locator(".preview")).to_have_attribute("aria-busy", "false")
    expect(page.locator("[data-player]")).to_have_attribute("data-loaded", "")


def expect_wins_with(page, damage, opponent="default_blaster", map_id="default_arena"):
    typed = Draft().with_value("weapon.basic_blade.base_damage", damage)
    wins = Matchup(typed, "default_blade", opponent, map_id=map_id).run(duels=2000, seed=0).a_wins
    expect(page.locator("[data-figure=wins]")).to_have_attribute("data-count", str(wins))


def test_a_preview_says_that_it_waits_for_the_simulator_and_then_shows_what_was_typed(visit, designer, request):
    request.addfinalizer(SIMULATOR_READY.set)
    SIMULATOR_READY.clear()
    page = visit(BLADE, designer)
    expect(page.locator("[data-problem]")).to_contain_text("Waiting for the simulator")
    page.locator("[name=base_damage]").fill("9")
    SIMULATOR_READY.set()
    expect_wins_with(page, 9)
    expect(page.locator("[data-problem]")).to_be_hidden()


def test_typing_moves_the_win_rate_and_keeps_the_choices(visit, designer):
    page = visit(BLADE, designer)
    page.get_by_label("Opponent").select_option("mountain_king")
    page.locator("[data-option=map]").select_option("ember_crucible")
    page.get_by_role("button", name="Closest").click()
    page.locator("[name=base_damage]").fill("9")
    expect_wins_with(page, 9, "mountain_king", "ember_crucible")
    expect(page.locator("[data-change]")).to_contain_text("more than noise")
    expect(page.get_by_role("button", name="Closest")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("[data-change]")).to_contain_text("as the saved version does")
    page.get_by_role("link", name="Quake Maul").click()
    expect(page.get_by_label("Opponent")).to_have_value("mountain_king")


def test_the_opponent_outlives_a_rename_and_is_replaced_when_deleted(visit, designer):
    page = visit(BLADE, designer)
    opponent = page.get_by_label("Opponent")
    opponent.select_option("mountain_king")
    update("build", "mountain_king", id="hill_king")
    page.locator("[name=base_damage]").fill("9")
    expect_wins_with(page, 9, "hill_king")
    page.get_by_label("Tried in").select_option("crimson_comet")
    page.locator("[name=id]").fill("plain_blade")
    page.get_by_role("button", name="Save", exact=True).click()
    page.wait_for_url("**/plain_blade/")
    expect(opponent).to_have_value("hill_king")
    expect(page.get_by_label("Tried in")).to_have_value("crimson_comet")
    settle(page)
    delete("build", "hill_king")
    page.get_by_role("tab", name="Aim a duel").click()
    expect(page.locator("[data-complaint]")).to_contain_text("hill_king")
    expect(opponent).to_have_value("default_blaster")
    page.reload()
    settle(page)
    expect(page.locator("[data-complaint]")).to_have_count(0)


def test_slow_replies_end_on_what_was_typed_last(visit, designer):
    page, held = visit(BLADE, designer, clock=True, routed=True), []
    settle(page)
    page.route(REPORT, lambda route: held.append(route))
    field = page.locator("[name=base_damage]")
    field.select_text()
    with page.expect_request(lambda request: REPORT.search(request.url) and "base_damage=23&" in request.post_data):
        page.keyboard.insert_text("23")
    page.keyboard.type(".3")
    let_time_pass(page, 2000)
    assert len(held) == 1
    with page.expect_request(REPORT):
        held[0].continue_()
    expect(page.locator(".preview")).to_have_attribute("aria-busy", "true")
    let_time_pass(page, 200)
    held[1].continue_()
    settle(page)
    expect_wins_with(page, 23.3)
    expect(field).to_be_focused()
    assert field.evaluate("field => [field.value, field.selectionStart]") == ["23.3", 4]


def test_a_new_name_or_a_bad_number_does_not_restart_the_replay(visit, designer):
    page = visit("/workshop/edit/build/default_blade/", designer, reduced_motion="reduce")
    settle(page)
    page.locator("[data-seek]").fill("300")
    page.locator("#record-form [name=name]").fill("<i>Renamed")
    expect(page.locator("[data-name]").first).to_have_text("<i>Renamed")
    expect(page.locator("[data-clock]")).to_have_text("5.00 s")
    page.get_by_label("Seed and number of duels").click()
    page.get_by_label("Seed", exact=True).fill("abc")
    expect(page.locator("[data-problem]")).to_contain_text("Seed: “abc” is not a number.")
    page.get_by_label("Seed", exact=True).fill("0")
    expect(page.locator("[data-problem]")).to_be_hidden()
    expect(page.locator("[data-clock]")).to_have_text("5.00 s")


@pytest.mark.parametrize("ratio, width", [(1, 1400), (1.5, 900), (2, 390)])
def test_a_dragged_arrow_aims_where_the_pointer_is(visit, ratio, width):
    page = visit("/matchup/?view=aim&angle_a=90", device_scale_factor=ratio)
    settle(page)
    resize(page, width, 1000)
    box = page.locator("[data-canvas]").bounding_box()
    metre = min(box["width"], box["height"]) / (2 * 12 * 1.075)

    def point(x, y):
        return box["x"] + box["width"] / 2 + x * metre, box["y"] + box["height"] / 2 - y * metre

    page.mouse.move(*point(-3, 4))
    page.mouse.down()
    with page.expect_request(re.compile(r"/replay/\?.*angle_a=225")):
        page.mouse.move(*point(-9, -6))
    page.mouse.up()
    expect(page.get_by_label("Left launch")).to_have_value("225")
    assert "angle_a=225" in page.url
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_cast_in_the_tree_seeks_the_replay(visit, designer):
    page = visit("/workshop/edit/resonance/conduction/", designer, "zh-hans")
    settle(page)
    cast = page.locator(".cast-tree .cast button").last
    cast.click()
    expect(page.locator("[data-clock]")).to_have_text(cast.locator("time").inner_text())
    expect(page.locator(".cast-tree .resonance").first).to_contain_text("导电")
    page.get_by_role("tab", name="闯关").click()
    page.locator("[name=damage_mul]").fill("3")
    expect(page.locator("[data-change]")).to_contain_text("通过波次")
    expect(page.get_by_role("tab", name="闯关")).to_have_attribute("aria-selected", "true")


def test_saving_gives_a_link_that_plays(visit, player):
    page = visit("/matchup/?a=tempest_caller&duels=20", player)
    settle(page)
    assert "content=release" in page.url and "b=default_blade" in page.url
    page.get_by_role("button", name="Save replay").click()
    link = page.get_by_role("link", name="Open the saved replay").get_attribute("href")
    saved = visit(link, timezone_id="Asia/Shanghai")
    expect(saved.locator("[data-name]").first).to_have_text("Tempest Caller")
    there = Replay.objects.get().created_at.astimezone(ZoneInfo("Asia/Shanghai"))
    expect(saved.locator(".page-head time")).to_contain_text(f"{there:%H:%M} GMT+8")


def test_the_wave_list_draws_its_curve(visit, designer):
    expect(visit("/workshop/edit/wave/", designer).locator(".chart-legend")).to_contain_text("HP lost")
