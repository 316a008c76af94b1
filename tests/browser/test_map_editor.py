import json

import pytest
from playwright.sync_api import expect

from tests.browser.waiting import resize
from tests.helpers import create, saved

# The canvas shows the arena and this much around it.
MARGIN = 1.075


class MapPage:
    def __init__(self, visit, user, placements=(), **options):
        create("map", "sandbox", placements=list(placements))
        self.page = visit("/workshop/edit/map/sandbox/", user, **options)
        self.canvas = self.page.locator(".map-editor[data-ready] .arena")
        self.canvas.scroll_into_view_if_needed()

    def stroke(self, *cells, radius=12):
        self.canvas.scroll_into_view_if_needed()
        box = self.canvas.bounding_box()
        step = box["width"] / (2 * radius * MARGIN) / 2
        for number, (x, y) in enumerate(cells):
            self.page.mouse.move(box["x"] + box["width"] / 2 + x * step, box["y"] + box["height"] / 2 - y * step)
            if number == 0:
                self.page.mouse.down()
        self.page.mouse.up()
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def cells(self):
        placements = json.loads(self.page.locator("[name=placements]").input_value())
        return {(placement["grid_x"], placement["grid_y"]) for placement in placements}


def test_a_dragged_stroke_is_mirrored_and_saved(visit, designer):
    editor = MapPage(visit, designer)
    editor.page.get_by_role("button", name="SpeedBoost").click()
    editor.page.get_by_label("Symmetry").select_option(label="Mirror left and right")
    editor.stroke((2, 10), (5, 10))
    editor.page.keyboard.press("Control+s")
    expect(editor.page.locator(".toasts")).to_contain_text("Saved.")
    placements = saved("map", "sandbox")["placements"]
    assert {(cell["grid_x"], cell["grid_y"], cell["item"]) for cell in placements} == {
        (x, 10, "SpeedBoost") for x in (-5, -4, -3, -2, 2, 3, 4, 5)
    }


def test_undo_takes_back_the_stroke_and_not_the_radius(visit, designer):
    editor = MapPage(visit, designer)
    editor.page.get_by_label("Arena radius").fill("14")
    editor.stroke((0, 20), radius=14)
    editor.page.keyboard.press("Control+z")
    assert editor.cells() == set()
    expect(editor.page.get_by_label("Arena radius")).to_have_value("14")
    editor.page.get_by_role("button", name="Redo").click()
    assert editor.cells() == {(0, 20)}


def test_shrinking_past_items_removes_nothing_until_asked(visit, designer):
    editor = MapPage(visit, designer, [{"grid_x": x, "grid_y": 0, "item": "DamageBoost"} for x in (0, 20)])
    editor.page.get_by_label("Arena radius").fill("8")
    assert editor.cells() == {(0, 0), (20, 0)}
    editor.page.get_by_role("button", name="Remove them").click()
    assert editor.cells() == {(0, 0)}


def test_walling_in_a_start_point_is_asked_first(visit, designer):
    editor = MapPage(visit, designer)
    editor.stroke((-11, 5), (-1, 5), (-1, -5), (-11, -5), (-11, 5))
    editor.page.get_by_role("dialog", name="walls in a start point").get_by_role("button", name="Cancel").click()
    expect(editor.page.locator("dialog[open]")).to_have_count(0)
    assert editor.cells() == set()


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
def test_the_canvas_is_sharp_and_clicks_land_after_a_resize(visit, designer, ratio):
    editor = MapPage(visit, designer, device_scale_factor=ratio)
    resize(editor.page, 1100, 800)
    expect(editor.canvas).to_have_js_property("width", round(editor.canvas.bounding_box()["width"] * ratio))
    editor.stroke((15, -13))
    assert editor.cells() == {(15, -13)}


def test_undo_takes_back_strokes_wherever_the_focus_is(visit, designer):
    editor = MapPage(visit, designer)
    radius = editor.page.locator("[name=arena_radius]")
    radius.select_text()
    editor.page.keyboard.type("14")
    editor.stroke((2, 10), radius=14)
    editor.canvas.blur()
    for _press in range(2):
        editor.page.keyboard.press("Control+z")
    assert (editor.cells(), radius.input_value()) == (set(), "14")
