import pytest
from playwright.sync_api import expect

from tests.benchmarks.studio_content import fill
from tests.helpers import create, saved, update
from workshop.content.kinds import KINDS
from workshop.models import Batch
from workshop.pages.grid.cells import grid_specs
from workshop.store.draft import Draft
from workshop.store.tables import table_of


class Grid:
    def __init__(self, page, kind):
        self.page, self.keys = page, page.keyboard
        self.names = [spec.name for spec in grid_specs(Draft(), KINDS[kind])]
        self.rows = page.locator(".tabulator-row")
        self.editor = page.locator(".tabulator-tableholder > :is(input, select)")
        self.problems = page.locator(".grid-problems")
        page.locator(".grid-page[data-ready]").wait_for()

    def _field(self, name):
        return f'[tabulator-field="c{self.names.index(name)}"]'

    def cell(self, record_id, name):
        row = self.rows.filter(has=self.page.get_by_role("link", name=record_id, exact=True))
        return row.locator(self._field(name))

    def head(self, name):
        return self.page.locator(f".tabulator-col{self._field(name)}")

    def select(self, first, last=None):
        self.cell(*first).click()
        if last:
            self.cell(*last).click(modifiers=["Shift"])

    def enter(self, text, *cell):
        if cell:
            self.select(cell)
        self.keys.type(text)
        self.keys.press("Enter")

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.keys.press("Control+v")

    def save(self):
        self.keys.press("Control+s")
        expect(self.page.locator(".toasts")).to_contain_text("Saved")
        expect(self.page.locator("[data-unsaved]")).to_have_count(0)

    def expect_ids(self, ids):
        expect(self.rows.locator("a")).to_have_text(ids)


@pytest.fixture
def open_grid(visit, designer):
    for number, name in enumerate("abc", 1):
        create("weapon", f"zz_{name}", base_damage=number * 5.5, name_zh="烈焰輪" if name == "b" else "")

    def opened(user=designer, kind="weapon", query="zz_", **options):
        permissions = ["clipboard-read", "clipboard-write"]
        return Grid(visit(f"/workshop/grid/{kind}/?q={query}", user, permissions=permissions, **options), kind)

    return opened


def damage():
    return [saved("weapon", f"zz_{name}")["base_damage"] for name in "abc"]


def test_arithmetic_on_a_selection_is_undoable_and_saves_as_one_batch(open_grid):
    grid, batches = open_grid(), Batch.objects.count()
    grid.select(("zz_a", "base_damage"), ("zz_c", "base_damage"))
    grid.enter("*1.1")
    expect(grid.cell("zz_a", "base_damage")).to_have_text("6.05")
    grid.enter("+100")
    grid.keys.press("Control+z")
    grid.page.get_by_label("Change the selected cells").fill("－２")
    grid.keys.press("Enter")
    grid.save()
    assert damage() == [4.05, 10.1, 16.15] and Batch.objects.count() == batches + 1


def test_typing_moves_on_like_a_spreadsheet(open_grid):
    grid = open_grid()
    grid.enter("1", "zz_a", "base_damage")
    grid.keys.press("Shift+ArrowUp")
    grid.enter("2,5")
    grid.select(("zz_c", "base_damage"))
    grid.keys.type("3")
    grid.keys.press("Tab")
    grid.keys.type("9")
    grid.keys.press("Escape")
    grid.enter("ranged", "zz_a", "kind")
    expect(grid.cell("zz_a", "kind")).to_have_text("远程 Ranged")
    grid.cell("zz_c", "kind").dblclick()
    grid.editor.select_option("远程 Ranged")
    grid.select(("zz_b", "hitbox_angle"))
    grid.keys.type("5")
    grid.save()
    assert damage() == [1, 2.5, 3] and saved("weapon", "zz_c")["hit_cooldown"] == 0.5
    assert saved("weapon", "zz_c")["kind"] == "Ranged" and round(saved("weapon", "zz_b")["hitbox_angle"], 3) == 0.087


def test_an_error_shows_in_its_cell_and_the_typing_stays(open_grid):
    grid = open_grid()
    grid.enter("7", "zz_a", "base_damage")
    grid.enter("1_0")
    expect(grid.cell("zz_b", "base_damage")).to_have_attribute("title", "“1_0” is not a number.")
    grid.keys.press("Control+s")
    expect(grid.page.locator(".toasts")).to_contain_text("Nothing was saved")
    assert damage() == [5.5, 11, 16.5]
    grid.problems.get_by_role("button", name="Revert").click()
    grid.save()
    assert damage() == [7, 11, 16.5]


def test_ranges_travel_to_and_from_a_spreadsheet(open_grid):
    grid = open_grid()
    grid.select(("zz_c", "id"))
    grid.paste('zz_c\t"two\r\nlines ""quoted"""\r\n007\t=1+1\r\nzz_e\t<img src=x>\r\n')
    expect(grid.rows).to_have_count(5)
    grid.save()
    assert [saved("weapon", key)["name"] for key in ("zz_c", "007", "zz_e")] == [
        'two\nlines "quoted"',
        "=1+1",
        "<img src=x>",
    ]
    grid.select(("zz_c", "id"), ("007", "name"))
    grid.keys.press("Control+c")
    copied = grid.page.evaluate("navigator.clipboard.readText()")
    assert copied == 'zz_c\t"two\nlines ""quoted"""\n007\t\'=1+1\n'
    grid.paste(copied)
    grid.select(("zz_a", "base_damage"), ("zz_c", "base_damage"))
    grid.paste("4")
    expect(grid.page.locator('[data-part="status"]')).to_have_text("3 unsaved rows")
    grid.paste("1 000,5\n\n1,125\n")
    grid.enter("-=0,125")
    grid.save()
    assert damage() == [1000.375, 3.875, 1]


def test_two_designers_merge_and_settle_a_clash(open_grid, admin):
    mine, theirs = open_grid(), open_grid(admin)
    for grid, number in ((mine, "1"), (theirs, "2")):
        grid.select(("zz_a", "base_damage"), ("zz_b", "base_damage"))
        grid.keys.type(number)
        grid.keys.press("Control+Enter")
    mine.enter("Mine", "zz_c", "name")
    theirs.enter("3", "zz_c", "base_damage")
    theirs.save()
    mine.keys.press("Control+s")
    expect(mine.cell("zz_a", "base_damage")).to_have_text("1 ⇄ 2")
    mine.select(("zz_a", "base_damage"), ("zz_b", "base_damage"))
    mine.enter("*4")
    expect(mine.cell("zz_b", "base_damage")).to_have_text("4 ⇄ 2")
    mine.keys.press("Control+z")
    expect(mine.cell("zz_b", "base_damage")).to_have_text("1 ⇄ 2")
    mine.keys.press("Control+s")
    mine.problems.locator("li", has_text="zz_a").get_by_role("button", name="Keep mine").click()
    assert damage() == [2, 2, 3]
    mine.problems.locator("li", has_text="zz_b").get_by_role("button", name="Take theirs").click()
    mine.save()
    assert damage() == [1, 2, 3] and saved("weapon", "zz_c")["name"] == "Mine"


def test_rows_are_added_and_deleted_and_a_delete_asks_about_unseen_edits(open_grid):
    grid = open_grid(routed=True)
    grid.page.get_by_role("button", name="Add a row").click()
    grid.editor.press_sequentially("zz_")
    expect(grid.problems).to_contain_text("needs an id")
    grid.keys.type("new\n", delay=50)
    update("weapon", "zz_a", base_damage=9)
    grid.select(("zz_a", "name"))
    grid.page.get_by_role("button", name="Delete rows").click()
    expect(grid.problems).to_contain_text("Someone changed this row")
    grid.problems.get_by_role("button", name="Keep mine").click()

    def lose_the_answer(route):
        # The check that follows an edit goes to the same address, and may still be on its way.
        if route.request.post_data_json["check_only"]:
            return route.fallback()
        route.fetch()
        route.fulfill(status=408, body="No answer")

    grid.page.route("**/save/", lose_the_answer)
    grid.keys.press("Control+s")
    expect(grid.page.locator(".toasts")).to_contain_text("No answer")
    grid.page.unroute("**/save/")
    grid.save()
    grid.expect_ids(["zz_b", "zz_c", "zz_new"])
    assert Draft().get("weapon", "zz_a") is None


def test_sorting_and_filtering_choose_the_rows_that_an_edit_reaches(open_grid):
    grid = open_grid()
    for _ in range(2):
        grid.head("base_damage").locator(".tabulator-col-sorter").click()
    grid.expect_ids(["zz_c", "zz_b", "zz_a"])
    grid.head("base_damage").locator("input").click()
    grid.keys.type(">6")
    grid.expect_ids(["zz_c", "zz_b"])
    grid.page.get_by_label("Columns").select_option("Melee")
    expect(grid.head("name")).to_be_hidden()
    grid.head("base_damage").get_by_text("Base damage").click()
    grid.enter("/2")
    grid.save()
    assert damage() == [5.5, 5.5, 8.25]
    grid.head("base_damage").locator("input").fill("5..6")
    grid.page.get_by_label("Search ids").fill("烈焰轮")
    grid.expect_ids(["zz_b"])


def test_unsaved_work_survives_signing_out_and_leaving_asks_first(open_grid):
    grid = open_grid()
    grid.enter("7", "zz_a", "base_damage")
    with grid.page.expect_event("dialog") as asked:
        grid.page.evaluate("setTimeout(() => location.assign('/'))")
    asked.value.dismiss()
    grid.page.context.clear_cookies(name="sessionid")
    grid.keys.press("Control+s")
    expect(grid.page.locator("#sign-in-prompt")).to_be_visible()
    expect(grid.cell("zz_a", "base_damage")).to_have_text("7")


def test_a_long_grid_draws_few_rows_and_edits_them_all(open_grid):
    fill(600, ["shaft"])
    grid = open_grid(kind="shaft", query="studio")
    grid.head("stability").get_by_text("Stability").click()
    grid.keys.type("9")
    grid.keys.press("Control+Enter")
    assert grid.rows.count() < 80
    grid.save()
    assert table_of(KINDS["shaft"]).filter(stability=9).count() == 600
