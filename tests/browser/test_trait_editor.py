from playwright.sync_api import expect

from tests.browser.test_editor import open_editor, save
from tests.helpers import create, saved, update


def add(page, name):
    page.get_by_role("button", name="Add a trait").click()
    page.get_by_role("dialog").get_by_role("button", name=name).click()
    expect(page.locator(".trait-card").last.locator(".sentence[data-ready]")).to_be_visible()
    return page.locator(".trait-card").last


def test_a_trait_is_made_from_an_example_in_its_owners_form(visit, designer):
    page = open_editor(visit, designer, "screw", "standard_screw")
    page.get_by_label("HP bonus").fill("7")
    card = add(page, "Rapid fire")
    expect(page.locator("[data-option=a]")).to_have_value("default_blaster")
    expect(card.get_by_label("Chance")).to_be_hidden()
    card.get_by_label("Event").select_option(label="造成伤害时 dealing")
    expect(card.get_by_label("Effect")).to_have_value("amplify")
    expect(card.get_by_label("Status")).to_be_hidden()
    condition = card.get_by_role("combobox", name="Condition")
    condition.press_sequentially("other.st")
    condition.press("Enter")
    condition.press_sequentially(" > enemys")
    expect(card.locator("mark")).to_have_text("enemys")
    condition.fill("other.stacks > 0")
    card.get_by_label("Status").select_option(label="冻结 Freeze")
    expect(card.locator(".said")).to_have_text(
        "When dealing damage, if the foe has Freeze: multiplies the damage by 1.25."
    )
    save(page)
    expect(page.locator("[data-unsaved-mark]")).to_be_hidden()
    screw = saved("screw", "standard_screw")
    assert (screw["spin_hp_max_add"], screw["traits"]) == (7, ["standard_screw_rapid_fire"])

    update("trait", "standard_screw_rapid_fire", amount=3, uses=2)
    card.get_by_label("Amount").fill("2")
    page.keyboard.press("Control+s")
    card.get_by_role("button", name="Keep mine").click()
    expect(card.get_by_label("Uses")).to_have_value("2")
    with page.expect_response("**/save/**"):
        page.keyboard.press("Control+s")
    assert saved("trait", "standard_screw_rapid_fire")["amount"] == 2


def test_a_shared_trait_is_swapped_for_a_copy_and_a_colleagues_arrives(visit, designer):
    create("trait", "leech", name="Leech", event="hit", effect="heal")
    update("weapon", "basic_blaster", traits=["leech"])
    page = open_editor(visit, designer, "weapon", "basic_blade")
    card = add(page, "Leech")
    expect(card).to_contain_text("An edit here also changes: Standard Blaster")
    card.get_by_label("Amount").fill("4")
    card.get_by_role("button", name="Swap for a copy").click()
    expect(card).not_to_contain_text("also changes")
    add(page, "Thorns").get_by_role("button", name="Move up").click()
    save(page)
    assert saved("weapon", "basic_blade")["traits"] == ["basic_blade_thorns", "basic_blade_leech"]
    assert [saved("trait", key)["amount"] for key in ("leech", "basic_blade_leech")] == [1, 4]

    update("weapon", "basic_blade", traits=["basic_blade_leech", "leech"])
    page.get_by_label("Base damage").fill("8")
    page.get_by_role("button", name="Bring in the changes").click()
    expect(page.locator(".said")).to_have_text(["On a hit: heals 4 HP.", "On a hit: heals 1 HP."])
    page.locator(".trait-card").first.get_by_role("button", name="Remove").click()
    with page.expect_response("**/save/**"):
        page.keyboard.press("Control+s")
    assert [saved("weapon", "basic_blade")[name] for name in ("base_damage", "traits")] == [8, ["leech"]]


def test_the_preview_explains_a_trait_and_two_tabs_keep_both_their_traits(visit, designer):
    page = open_editor(visit, designer, "weapon", "basic_blade")
    card = add(page, "Chain lightning")
    expect(page.locator(".trait-rows")).to_contain_text("Never fired: it had no target.")
    page.get_by_role("button", name="It acts under “Gauntlet”").click()
    expect(page.locator(".trait-rows")).to_contain_text("dealt")
    page.get_by_role("tab", name="Aim a duel").click()
    flask = card.locator("[data-name=amount] a")
    expect(flask).to_be_hidden()

    create("trait", "leech", name="Leech", event="hit", effect="heal")
    update("weapon", "basic_blade", traits=["leech"])
    page.keyboard.press("Control+s")
    expect(page.locator(".clash td")).to_have_text(["1", "Leech", "Chain lightning"])
    page.get_by_role("button", name="Keep both").click()
    expect(page.locator(".trait-card")).to_have_count(2)
    save(page)
    assert saved("weapon", "basic_blade")["traits"] == ["leech", "basic_blade_chain_lightning"]
    flask.click()
    expect(page.locator("[name=vary]")).to_have_value("trait.basic_blade_chain_lightning.amount")
    page.go_back()
    expect(page.locator(".trait-card")).to_have_count(2)


def test_an_enemy_gets_a_deck(visit, designer):
    page = open_editor(visit, designer, "enemy", "scrap_mite")
    page.get_by_label("Core").select_option("apprentice_core")
    for spell in ("cinder_dart", "", "frost_shard", "cinder_dart"):
        page.get_by_role("button", name="Add a card").click()
        page.get_by_label("Spell", exact=True).last.select_option(spell)
    page.locator(".deck-rows [data-remove]").first.click()
    expect(page.locator("[data-summary]")).to_contain_text("Thermal Shock · 2 + 3")
    save(page)
    assert saved("enemy", "scrap_mite")["deck"] == [None, "frost_shard", "cinder_dart"]
