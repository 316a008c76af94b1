from playwright.sync_api import expect

from tests.battle.branching import blade_branch, drop_branch


def test_a_preview_compares_with_a_branch_until_that_is_deleted(visit, designer):
    blade_branch("more-damage", base_damage=8)
    blade_branch("less-damage", base_damage=4)
    page = visit("/b/more-damage/workshop/edit/weapon/basic_blade/", designer)
    page.get_by_label("Compare with").select_option("less-damage")
    expect(page.locator("[data-change=real]")).to_contain_text("against branch less-damage")
    drop_branch("less-damage")
    page.fill("[name=base_damage]", "9")
    expect(page.locator("[data-complaint=against]")).to_contain_text("no branch “less-damage”")
    expect(page.locator("[data-change=real]")).to_contain_text("against the saved version")
