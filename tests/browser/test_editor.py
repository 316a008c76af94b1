from functools import partial

from playwright.sync_api import expect

from tests.browser.waiting import let_time_pass
from tests.helpers import PASSWORD, create, saved, update


def open_editor(visit, user, kind, record_id, **options):
    page = visit(f"/workshop/edit/{kind}/{record_id}/", user, **options)
    expect(page.locator("#record-form[data-ready]")).to_be_visible()
    return page


def save(page):
    page.keyboard.press("Control+s")
    expect(page.locator(".toasts")).to_contain_text("Saved.")


def test_the_keyboard_saves_with_caps_lock_on(visit, designer):
    page = open_editor(visit, designer, "shaft", "standard_shaft")
    page.get_by_label("Stability", exact=True).fill("3")
    page.keyboard.press("Control+S")
    expect(page.locator(".toasts")).to_contain_text("Saved.")


def test_the_weapon_form_swaps_its_section_and_saves_by_keyboard(visit, designer):
    page = open_editor(visit, designer, "weapon", "basic_blade")
    expect(page.get_by_label("Shot damage")).to_be_hidden()
    page.get_by_label("Kind").select_option(label="远程 Ranged")
    expect(page.get_by_label("Base damage")).to_be_hidden()
    page.get_by_label("Shot damage").press("Shift+ArrowUp")
    save(page)
    weapon = saved("weapon", "basic_blade")
    assert (weapon["kind"], weapon["projectile_damage"], weapon["hitbox_angle"]) == ("Ranged", 8, 1.0471976)


def test_a_bad_value_is_marked_while_typing_and_kept_when_refused(visit, designer):
    page = open_editor(visit, designer, "wheel", "default_top")
    page.locator("[name=radius]").fill("1_0")
    expect(page.locator("[data-error=radius]")).to_have_text("“1_0” is not a number.")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".toasts")).to_contain_text("Not saved")
    expect(page.locator("[name=radius]")).to_have_value("1_0")


def test_typing_during_a_slow_save_is_kept(visit, designer):
    page = open_editor(visit, designer, "weapon", "basic_blade", routed=True)
    held = []
    page.route("**/save/**", lambda route: held.append(route), times=1)
    damage = page.get_by_label("Base damage")
    damage.fill("23")
    with page.expect_request("**/save/**"):
        damage.press("Enter")
    page.keyboard.type(".3")
    held[0].continue_()
    expect(page.locator(".toasts")).to_contain_text("Saved.")
    expect(damage).to_have_value("23.3")
    damage.press("Enter")
    expect(page.locator("[data-unsaved-mark]")).to_be_hidden()
    assert saved("weapon", "basic_blade")["base_damage"] == 23.3


def test_an_input_method_neither_submits_nor_searches_half_way(visit, designer):
    page = open_editor(partial(visit, clock=True), designer, "wheel", "default_top")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    keyboard = page.context.new_cdp_session(page)

    def compose(field):
        field.fill("")
        field.focus()
        let_time_pass(page, 400)
        requests.clear()
        for text in ("huo", "huo yan", "火焰"):
            keyboard.send(
                "Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)}
            )
            let_time_pass(page, 200)
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
        keyboard.send("Input.insertText", {"text": "火焰"})

    compose(page.get_by_label("Chinese name"))
    expect(page.get_by_label("Chinese name")).to_have_value("火焰")
    assert not [url for url in requests if "/save/" in url]
    create("wheel", "searched", name_zh="火焰甲")
    compose(page.locator(".editor-list [type=search]"))
    expect(page.locator(".editor-list ul")).to_contain_text("searched")
    assert len([url for url in requests if "/rows/" in url]) == 1


def test_signing_out_in_another_tab_keeps_the_typing(visit, designer):
    page = open_editor(visit, designer, "shaft", "standard_shaft")
    # Typed first: once signed out, any of the preview's requests opens the prompt, and the form then takes no keys.
    page.locator("[name=stability]").fill("3")
    page.context.clear_cookies(name="sessionid")
    with page.expect_response(lambda answer: "/save/" in answer.url and answer.status == 401):
        page.keyboard.press("Control+s")
    with page.context.expect_page() as opened:
        page.locator("#sign-in-prompt").get_by_role("link", name="Sign in").click()
    opened.value.locator("[name=username]").fill(designer.username)
    opened.value.locator("[name=password]").fill(PASSWORD)
    with opened.value.expect_navigation():
        opened.value.locator("[name=password]").press("Enter")
    opened.value.close()
    page.keyboard.press("Escape")
    save(page)
    assert saved("shaft", "standard_shaft")["stability"] == 3


def test_every_clash_is_settled_before_a_save_merges_the_rest(visit, designer):
    page = open_editor(visit, designer, "weapon", "basic_blade")
    update("weapon", "basic_blade", base_damage=7, hit_cooldown=2, hitbox_radius=3)
    page.get_by_label("Base damage").fill("8")
    page.get_by_label("Reach").fill("4")
    page.keyboard.press("Control+s")
    expect(page.locator("[data-error=base_damage]")).to_contain_text("Someone saved “7” meanwhile; yours is “8”.")
    expect(page.get_by_label("Hit cooldown")).to_have_value("2")
    page.locator("[data-error=hitbox_radius]").get_by_role("button", name="Take theirs").click()
    page.keyboard.press("Control+s")
    expect(page.locator(".toasts")).to_contain_text("First choose whose value stays: Base damage.")
    assert saved("weapon", "basic_blade")["base_damage"] == 7
    page.get_by_role("button", name="Keep mine").click()
    save(page)
    weapon = saved("weapon", "basic_blade")
    assert (weapon["base_damage"], weapon["hit_cooldown"], weapon["hitbox_radius"]) == (8, 2, 3)


def test_back_shows_what_is_saved_and_a_later_change_is_offered(visit, designer):
    page = open_editor(visit, designer, "weapon", "basic_blade")
    page.get_by_label("Base damage").fill("9")
    save(page)
    page.locator(".rail").get_by_role("link", name="Wheels").click()
    page.go_back()
    expect(page.locator("#record-form[data-ready] [name=base_damage]")).to_have_value("9")
    update("weapon", "basic_blade", base_damage=12, hit_cooldown=2)
    page.get_by_label("Hit cooldown").fill("soon")
    expect(page.locator("[data-newer]")).to_contain_text("Base damage 9 → 12")
    page.get_by_role("button", name="Bring in the changes").click()
    expect(page.get_by_label("Base damage")).to_have_value("12")
    expect(page.locator("[data-error=hit_cooldown]")).to_contain_text("Someone changed this too.")


def test_a_recipe_takes_a_tag_that_no_spell_has_yet(visit, designer):
    page = visit("/workshop/new/resonance/", designer)
    page.locator("#record-form[data-ready] [data-ready] [name=pattern]").first.select_option(label="Another tag…")
    page.keyboard.type("tag:wind")
    save(page)
    assert saved("resonance", "new_resonance")["pattern"] == ["tag:wind", "tag:lightning"]


def test_a_full_deck_says_so_and_its_clash_can_be_settled(visit, designer):
    create("core", "single", slots=1)
    for card in ("a_mine", "a_theirs"):
        create("spell", card)
    update("build", "default_blade", core_id="single")
    page = open_editor(visit, designer, "build", "default_blade")
    update("build", "default_blade", deck=["a_theirs"])
    page.locator(".loadout[data-ready] [data-card=a_mine]").click()
    page.locator("[data-card=a_theirs]").click()
    expect(page.locator(".toasts")).to_contain_text("The deck is full")
    page.keyboard.press("Control+s")
    expect(page.locator("[data-error=deck] td")).to_have_text(["Slot 1", "a_theirs", "a_mine"])
    page.get_by_role("button", name="Take theirs").click()
    expect(page.locator("#deck-slot-0")).to_contain_text("a_theirs")


def test_leaving_with_unsaved_work_asks_first(visit, designer):
    page = open_editor(visit, designer, "shaft", "standard_shaft")
    page.locator("[name=stability]").press_sequentially("1")
    with page.expect_event("dialog") as asked:
        page.on("dialog", lambda dialog: dialog.dismiss())
        page.locator(".rail").get_by_role("link", name="Wheels").click(no_wait_after=True)
    assert asked.value.type == "beforeunload"


def test_copy_rename_and_delete(visit, designer):
    page = open_editor(visit, designer, "shaft", "standard_shaft")
    page.get_by_role("link", name="Copy").click()
    expect(page.locator("#record-form[data-ready] [name=id]")).to_have_value("standard_shaft_copy")
    with page.expect_response("**/check/**"):
        page.locator("[name=id]").fill("basic_blade")
        page.keyboard.press("Enter")
        expect(page.locator(".toasts")).to_contain_text("Not saved")
    expect(page.locator("[data-error=id]")).to_contain_text("Already taken")
    page.locator("[name=id]").fill("spare")
    page.keyboard.press("Enter")
    page.wait_for_url("**/shaft/spare/")
    expect(page.locator(".toasts")).to_contain_text("Saved.")
    page.get_by_role("button", name="Delete").click()
    page.locator("#uses").get_by_role("button", name="Delete").click()
    expect(page.locator(".toasts")).to_contain_text("Deleted “spare”")


def test_a_wave_gains_a_group(visit, designer):
    create("enemy", "a_grunt", name="Grunt")
    create("wave", "empty")
    page = open_editor(visit, designer, "wave", "empty")
    page.get_by_role("button", name="Add a group").click()
    page.locator("[data-rows]").get_by_label("Count").fill("7")
    expect(page.locator("[data-summary]")).to_contain_text("Grunt × 7")
    save(page)
    assert saved("wave", "empty")["groups"] == [{"enemy": "a_grunt", "count": 7, "interval": 1}]


def test_a_part_shows_its_effect_before_it_is_picked(visit, designer):
    create("wheel", "heavy", name="Heavy", spin_hp_max=150)
    page = open_editor(visit, designer, "build", "default_blade")
    expect(page.locator("#offer-heavy")).to_contain_text("Spin HP +50")
    page.locator(".loadout[data-ready] #offer-heavy").click()
    expect(page.locator(".sheet tr", has_text="Spin HP")).to_contain_text("150")
    save(page)
    assert saved("build", "default_blade")["top_id"] == "heavy"


def test_a_deck_is_built_by_dragging_and_by_keyboard(visit, designer):
    create("core", "plain", slots=4)
    create("spell", "a_wind", element_tags=["tag:wind"])
    create("spell", "a_sand", element_tags=["tag:sand"])
    create("spell", "a_boost", type=1)
    create("resonance", "dust", name="Dust Devil", pattern=["tag:wind", "tag:sand"])
    update("build", "default_blade", core_id="plain")
    page = open_editor(visit, designer, "build", "default_blade", viewport={"width": 1500, "height": 1400})
    page.locator(".loadout[data-ready] [data-card=a_wind]").drag_to(page.locator("#deck-slot-1"))
    expect(page.locator("#deck-slot-1")).to_contain_text("a_wind")
    page.locator("[data-card=a_sand]").press("Enter")
    expect(page.locator(".badge.resonance")).to_contain_text("Dust Devil")
    page.locator("[data-card=a_boost]").press("Enter")
    expect(page.locator("[data-piece=deck]")).to_contain_text("No action follows this card")
    page.locator("#deck-slot-2").press("Shift+ArrowLeft")
    expect(page.locator(".badge.resonance")).to_have_count(0)
    save(page)
    assert saved("build", "default_blade")["deck"] == ["a_sand", "a_boost", "a_wind"]
