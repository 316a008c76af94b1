import pytest
from playwright.sync_api import expect

from tests.helpers import saved, store_sprite, update
from tests.images import encoded, opened, square, with_margins
from workshop.art import sprite_bytes
from workshop.art.storage import media_path

HAND_OVER = """(target, [gesture, files]) => {
  const transfer = new DataTransfer();
  for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
  const options = { bubbles: true, cancelable: true, dataTransfer: transfer, clipboardData: transfer };
  target.dispatchEvent(gesture === "drop" ? new DragEvent("drop", options) : new ClipboardEvent("paste", options));
}"""


def hand_over(target, gesture, files):
    target.evaluate(HAND_OVER, [gesture, [[name, list(data)] for name, data in files.items()]])


def pick(page, button, name, data):
    with page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def colour_of(kind, record_id, field="sprite"):
    return opened(sprite_bytes(saved(kind, record_id)[field])).getpixel((0, 0))[:3]


def test_a_form_takes_a_picked_dropped_or_pasted_image(visit, artist):
    page = visit("/workshop/edit/weapon/basic_blaster/", artist)
    gun, shot = (
        page.locator(f"[data-field={name}] .sprite-field[data-ready]") for name in ("sprite", "projectile_sprite")
    )
    pick(page, gun.get_by_text("Choose an image"), "notes.png", b"hello")
    expect(gun.get_by_role("alert")).to_have_text("notes.png: This is not a PNG, WebP, JPEG or GIF image.")
    pick(page, gun.get_by_text("Choose an image"), "huge.png", bytes(11 * 2**20))
    expect(gun.get_by_role("alert")).to_have_text("huge.png: An image may be at most 10 MiB.")
    hand_over(gun, "drop", {"red.png": square("red")})
    expect(gun.get_by_text("Remove")).to_be_visible()
    shot.get_by_text("Choose an image").focus()
    hand_over(page.locator("body"), "paste", {"image.png": square("blue")})
    expect(shot.get_by_text("Remove")).to_be_visible()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".toasts")).to_contain_text("Saved")
    assert colour_of("weapon", "basic_blaster") == (255, 0, 0)
    assert colour_of("weapon", "basic_blaster", "projectile_sprite") == (0, 0, 255)


@pytest.mark.parametrize("gesture", ["drop", "paste"])
def test_an_avatar_can_be_dropped_or_pasted(visit, player, gesture):
    page = visit("/account/", player)
    hand_over(page.locator("form[data-ready]"), gesture, {"me.png": square("red")})
    expect(page.locator(".toasts")).to_contain_text("Your picture is saved.")
    player.refresh_from_db()
    assert opened(page.request.get(page.url.replace("/account/", f"/avatars/{player.avatar_id}.png")).body()).getpixel(
        (0, 0)
    ) == (255, 0, 0, 255)


def test_the_procedural_sprite_follows_the_typing(visit, designer):
    page = visit("/workshop/edit/wheel/default_top/", designer)
    picture = page.locator(".sprite-field[data-ready] img")
    before = picture.get_attribute("src")
    page.locator("[name=move_speed]").fill("20")
    expect(picture).not_to_have_attribute("src", before)


def test_drop_on_a_card_then_trim_and_switch_to_pixel_art(visit, artist):
    page = visit("/workshop/art/?slot=shafts", artist)
    card = page.locator(".art[data-ready] .art-card", has_text="standard_shaft")
    hand_over(card, "drop", {"bar.png": with_margins()})
    expect(card).to_contain_text("artist")
    inspector = page.locator("#art-inspector")
    expect(inspector).to_contain_text("40 × 30")
    inspector.locator(".sprite-field[data-ready]").get_by_text("Trim").click()
    expect(inspector).to_contain_text("10 × 10")
    inspector.get_by_label("Pixel art").click()
    expect(inspector.locator("image.pixelated")).to_have_count(1)
    assert saved("shaft", "standard_shaft")["pixel_art"]
    page.get_by_label("Which sprites").select_option("missing")
    expect(card).to_have_count(0)


def drop_from_disk(page, path):
    """Only a drop that comes from outside the page can hold a folder."""
    page.wait_for_selector(".art[data-ready]")
    box, session = page.locator("h1").bounding_box(), page.context.new_cdp_session(page)
    drag = {"x": box["x"] + 5, "y": box["y"] + 5, "data": {"items": [], "files": [str(path)], "dragOperationsMask": 1}}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, **drag})


def test_a_dropped_folder_is_reviewed_placed_and_applied(visit, artist, tmp_path):
    files = {"final/v2/new/tops/default_top.png": square("red"), "doodle.png": square("blue")}
    for name, data in {**files, "blade.psd": b"8BPS", ".old/a.png": b"", ".DS_Store": b""}.items():
        (tmp_path / "art" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "art" / name).write_bytes(data)
    page = visit("/workshop/art/", artist)
    drop_from_disk(page, tmp_path / "art")
    expect(page.get_by_text("Matched 1 of 2")).to_be_visible()
    target = page.get_by_label("art/doodle.png")
    target.fill("screws/nothing")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("There is no “screws/nothing”")).to_be_visible()
    expect(page.locator("#art-refused li")).to_contain_text(["art/.old/: Hidden", "art/blade.psd: This is not"])
    expect(page.locator("#art-refused li")).to_have_count(2)
    target.fill("Standard Screw")
    target.press("Enter")
    expect(page.get_by_label("default_top.png")).to_be_focused()
    expect(page.locator(".art-review tbody")).to_contain_text("Standard Screw")
    assert not saved("wheel", "default_top")["sprite"]
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".toasts")).to_contain_text("2 sprites were changed")
    assert (colour_of("wheel", "default_top"), colour_of("screw", "standard_screw")) == ((255, 0, 0), (0, 0, 255))


def test_a_form_explains_a_lost_file_until_it_is_uploaded_again(visit, artist):
    update("wheel", "default_top", sprite=(digest := store_sprite(square("teal"), None)))
    media_path("sprites", digest).unlink()
    page = visit("/workshop/edit/wheel/default_top/", artist)
    field = page.locator(".sprite-field[data-ready]")
    expect(field.get_by_role("alert")).to_contain_text("Upload the image again")
    hand_over(field, "drop", {"teal.png": square("teal")})
    expect(field.locator("img")).to_have_js_property("naturalWidth", 8)
    expect(field.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
def test_pixel_art_stays_sharp(visit, artist, ratio):
    halves = opened(square("red", 2))
    halves.paste("blue", (1, 0, 2, 2))
    update("wheel", "default_top", sprite=store_sprite(encoded(halves), None), pixel_art=True)
    page = visit("/workshop/art/?q=default_top", artist, device_scale_factor=ratio)
    page.get_by_label("Spin", exact=True).uncheck()
    page.get_by_label("Hitbox", exact=True).uncheck()
    page.wait_for_load_state("networkidle")
    shot = opened(page.locator(".art-stage").screenshot()).convert("RGB")
    middle = {shot.getpixel((x, shot.height // 2)) for x in range(shot.width // 4, shot.width * 3 // 4)}
    assert middle == {(255, 0, 0), (0, 0, 255)}


def test_the_api_docs_can_be_browsed_and_tried(visit, designer):
    page = visit("/api/v1/docs", designer)
    page.get_by_text("content: wheel").click()
    operation = page.locator(".opblock-post")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text("201")
    assert saved("wheel", "my_wheel")["name"] == "My wheel"
