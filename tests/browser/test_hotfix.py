from playwright.sync_api import expect

from tests.helpers import create, update
from workshop.pages.releases import unpublished
from workshop.specs.enums import SpellType
from workshop.store.draft import Draft
from workshop.store.releases.changes import unpublished_changes


def test_a_hotfix_ships_past_a_half_built_expansion_which_then_moves_to_a_branch(visit, designer, monkeypatch):
    monkeypatch.setattr(unpublished, "CHANGES_A_PAGE", 10)
    create("spell", "wip_boost", type=SpellType.MODIFIER)
    create("resonance", "wip_storm", pattern=["fire", "wip"], result_spell_id="wip_boost")
    for number in range(15):
        create("wheel", f"wip_{number}")
    update("weapon", "basic_blade", base_damage=6)
    page = visit("/workshop/releases/next/", designer)
    publish = page.get_by_role("button", name="Publish")
    expect(publish).to_be_disabled()
    page.get_by_label("in English").fill("Blades hit harder")
    page.get_by_role("link", name="Tick none").click()
    expect(page.locator("aside")).to_contain_text("To ship: 0")
    page.get_by_role("link", name="Next").click()
    page.get_by_role("checkbox", name="Weapon").check()
    expect(page.locator("aside")).to_contain_text("To ship: 1 · Left in the draft: 17")
    page.get_by_role("searchbox", name="Search").fill("storm")
    expect(page.get_by_role("checkbox")).to_have_count(1)
    page.get_by_role("searchbox", name="Search").fill("blade")
    expect(page.get_by_role("checkbox")).to_be_checked()
    publish.click()
    expect(page.locator(".toasts")).to_contain_text("Players now have release 2.")
    expect(page.locator("#main")).to_contain_text("Blades hit harder")
    assert len(unpublished_changes(Draft())) == 17

    page.go_back()
    page.get_by_role("link", name="Tick all").click()
    page.get_by_role("link", name="Move to a branch").click()
    page.get_by_label("A new branch, or an open one").fill("expansion")
    page.get_by_role("button", name="Move to a branch").click()
    expect(page.locator(".toasts")).to_contain_text("Moved to the branch “expansion”.")
    assert unpublished_changes(Draft()) == []
