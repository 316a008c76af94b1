import pytest
from django.urls import reverse

from tests.branching import Editing, cells
from tests.helpers import one_line, saved
from workshop.pages.branches import settling
from workshop.store.branches.merging import ClashKind
from workshop.store.draft import Draft

BLADE = ("weapon", "basic_blade")
draft = Editing()


@pytest.fixture
def client(designer, client_of):
    return client_of(designer)


def clashes(answer):
    return [clash for clash, _sides in answer.context["clashes"]]


def again(client, branch, answer, **form):
    """Posts the page's form."""
    held = {name: answer.context[name] for name in ("seen", "choices")}
    return client.post(branch.url("merge_branch"), {**held, **form})


def test_a_merge_is_one_entry_that_names_its_branch_and_authors(branch, client, artist):
    before = Draft().catalogue().digest
    branch.update(*BLADE, base_damage=9)
    branch.by(artist).update(*BLADE, pixel_art=True)
    seen = branch.draft.stamp.batch
    assert branch.merge(client).url == reverse("activity")
    for url in (reverse("activity"), reverse("record_history", args=["weapon", saved(*BLADE)["uid"]])):
        page = one_line(client.get(url))
        assert "work by artist, designer" in page and f'href="{branch.url()}"' in page
    assert "merged already" in client.post(branch.url("merge_branch"), {"seen": seen, "merge": ""}, follow=True).text
    client.post(reverse("undo_batch", args=[Draft().batches.latest("pk").pk]))
    assert Draft().catalogue().digest == before and "Undone" in client.get(branch.url()).text


def test_every_kind_of_clash_is_shown_and_settled(branch, client, monkeypatch):
    for name in ("edited", "dropped", "wanted"):
        draft.create("weapon", name)
    branch.update(*BLADE, base_damage=9)
    branch.update("weapon", "edited", name="Ours")
    for name in ("dropped", "wanted"):
        branch.delete("weapon", name)
    branch.create("weapon", "axe", name="Our axe")
    draft.update(*BLADE, base_damage=7)
    draft.delete("weapon", "edited")
    draft.update("weapon", "dropped", name="Theirs")
    draft.create("build", "user", weapon_id="wanted")
    draft.create("weapon", "axe")
    page = branch.merge(client)
    assert page.status_code == 409 and {clash.what for clash in clashes(page)} == set(ClashKind)
    assert "<ins>Ours</ins>" in page.text and "<ins>Theirs</ins>" in page.text
    monkeypatch.setattr(settling, "CLASHES_A_PAGE", 2)
    page = again(client, branch, page, turn=3, **{f"side:{saved(*BLADE)['uid']}.base_damage": "draft"})
    page = again(client, branch, again(client, branch, page, rest="branch"), merge="")
    assert page.context["unsettled"] == 1 and ClashKind.NEWLY_USED in {clash.what for clash in clashes(page)}
    assert again(client, branch, again(client, branch, page, rest="draft"), merge="").status_code == 302
    assert (saved(*BLADE)["base_damage"], saved("weapon", "axe")["name"]) == (7, "Our axe")
    assert [bool(Draft().get("weapon", name)) for name in ("edited", "dropped", "wanted")] == [True, False, True]


def test_a_choice_can_raise_a_further_clash(branch, client):
    for name in ("axe", "pick", "club"):
        draft.create("weapon", name)
    branch.update("build", "default_blade", weapon_id="axe")
    branch.delete("weapon", "pick")
    draft.update("build", "default_blade", weapon_id="pick")
    page = client.get(branch.url("merge_branch"))
    [first] = clashes(page)
    page = again(client, branch, page, merge="", **{f"side:{first.key}": "draft"})
    assert [(clash.what, clash.winner) for clash in clashes(page)] == [("field", "draft"), ("newly_used", None)]


def test_a_change_under_the_reviewer_stops_the_merge_and_reopens_only_its_own_clash(branch, client):
    for side, number in ((branch, 9), (draft, 7)):
        side.update(*BLADE, base_damage=number)
        side.update("wheel", "default_top", price=number)
    page = again(client, branch, client.get(branch.url("merge_branch")), rest="branch")
    draft.update(*BLADE, base_damage=8)
    page = again(client, branch, page, merge="")
    assert page.status_code == 409 and "changed while you were reading" in page.text
    assert {clash.field: clash.winner for clash in clashes(page)} == {"base_damage": None, "price": "branch"}


def test_what_the_two_sides_cannot_make_together_is_named(branch, client):
    draft.create("map", "yard")
    branch.update("map", "yard", placements=cells((20, 0)))
    draft.update("map", "yard", arena_radius=6)
    for answer in (client.post(branch.url("branch_checks")), branch.merge(client)):
        assert "yard" in answer.text and "outside the arena" in answer.text
