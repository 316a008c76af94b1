from playwright.sync_api import expect

from tests.branching import Editing, cells, start
from tests.helpers import saved

draft = Editing()


def test_a_branch_is_discussed_settled_and_merged(visit, designer, admin):
    draft.create("map", "yard")
    branch = start("walls", designer)
    for side, item, radius in ((branch, "Obstacle", 13), (draft, "SpeedBoost", 14)):
        side.update("map", "yard", placements=cells((1, 2), item=item), arena_radius=radius)
    page = visit(branch.url(), admin)
    expect(page.get_by_text("This branch brings no new error")).to_be_visible()
    expect(page.locator("canvas.map-picture[data-ready]")).to_have_count(2)

    general, change = page.locator("#comments"), page.locator(".reviewed")
    general.get_by_role("textbox").fill("x" * 5001)
    general.get_by_role("button", name="Post comment").click()
    expect(general.get_by_role("alert")).to_contain_text("at most 5000")
    change.locator("summary").click()
    change.get_by_role("textbox").fill("Too wide")
    change.get_by_label("Field").select_option("arena_radius")
    change.get_by_role("button", name="Post comment").dblclick()
    expect(change.locator(".comment")).to_contain_text(["Too wide"])
    expect(general.get_by_role("textbox")).to_have_value("x" * 5001)
    general.get_by_role("textbox").fill("")
    change.get_by_role("button", name="Delete this comment").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator(".comment")).to_have_count(0)

    page.get_by_role("link", name="Settle the clashes and merge").click()
    page.get_by_label("Keep the draft's").first.check()
    expect(page.get_by_text("Open clashes: 1 of 2")).to_be_visible()
    page.locator("#settling[data-ready]").get_by_label("Take the branch's").last.check()
    expect(page.get_by_text("This branch brings no new error")).to_be_visible()
    page.get_by_role("button", name="Merge into the draft").click()
    expect(page.get_by_text("Merged walls into the draft")).to_be_visible()
    assert [saved("map", "yard")[name] for name in ("arena_radius", "placements")] == [14, cells((1, 2))]

    page.get_by_role("link", name="walls").first.click()
    page.locator("#comments [data-ready]").get_by_role("textbox").fill("Done")
    page.get_by_role("button", name="Post comment").click()
    expect(page.locator(".comment")).to_contain_text(["Done"])
