import pytest

from tests.images import upload
from workshop.models import Batch, Branch, BranchRecord, Revision
from workshop.store.branches import names
from workshop.store.draft import Draft
from workshop.store.history.restoring import reversal_of, undo

JSON = "application/json"
BLADE = "weapon/basic_blade"


class Side:
    """The draft or one branch, through the API."""

    def __init__(self, client, branch=None):
        self.client, self.name, self.query = client, branch, {"branch": branch} if branch else {}

    def send(self, method, path, body=None, **query):
        send = getattr(self.client, method)
        return send(f"/api/v1/{path}", body, content_type=JSON, query_params={**self.query, **query})

    def read(self, item):
        answer = self.send("get", f"content/{item}")
        return answer.json() if answer.status_code == 200 else None

    def create(self, kind, record_id, **values):
        answer = self.send("post", f"content/{kind}", {"id": record_id, **values})
        assert answer.status_code == 201, answer.text

    def change(self, item, **values):
        answer = self.send("patch", f"content/{item}", {"version": self.read(item)["version"], **values})
        assert answer.status_code == 200, answer.text

    def delete(self, item):
        assert self.send("delete", f"content/{item}").status_code == 204

    def start(self, name):
        assert self.send("post", "branches", {"name": name}).status_code == 201
        return Side(self.client, name)

    def merge(self, **query):
        return Side(self.client).send("post", f"branches/{self.name}/merge", **query)

    def clashes(self):
        batches, answer = Batch.objects.filter(branch=None).count(), self.merge()
        assert (answer.status_code, Batch.objects.filter(branch=None).count()) == (409, batches)
        return [(problem["id"], problem["field"]) for problem in answer.json()["problems"]]


@pytest.fixture
def draft(starter, api_of, designer):
    return Side(api_of(designer))


@pytest.fixture
def branch(draft):
    return draft.start("more-damage")


def test_a_branch_copies_nothing_and_keeps_its_changes_to_itself(draft, branch):
    assert not BranchRecord.objects.exists()
    other = draft.start("更快")
    branch.change(BLADE, base_damage=9)
    other.change(BLADE, base_damage=2)
    branch.create("wheel", "secret")
    assert [side.read(BLADE)["base_damage"] for side in (draft, branch, other)] == [5.5, 9, 2]
    assert [side.send("get", "content/wheel", q="secret").json()["count"] for side in (draft, branch)] == [0, 1]
    assert [each["name"] for each in draft.send("get", "branches").json()] == ["more-damage", "更快"]


def test_the_drafts_later_changes_show_through_untouched_fields(draft, branch):
    branch.change(BLADE, base_damage=9)
    draft.change(BLADE, id="sabre", hit_cooldown=2)
    assert branch.read(BLADE) is None
    assert [branch.read("weapon/sabre")[name] for name in ("base_damage", "hit_cooldown")] == [9, 2]
    [change] = draft.send("get", "branches/More-Damage").json()["changes"]
    assert (change["id"], change["fields"]) == ("sabre", {"base_damage": [5.5, 9]})
    assert branch.merge().json() == {"name": "more-damage", "changed": 1}
    assert draft.read("weapon/sabre")["base_damage"] == 9


def test_a_merge_is_one_entry_with_its_authors_and_one_undo_takes_it_back(draft, branch, api_of, artist, designer):
    before = Draft().catalogue().digest
    branch.create("weapon", "axe")
    branch.change("build/default_blade", weapon_id="axe")
    Side(api_of(artist), branch.name).change(BLADE, pixel_art=True)
    batches = Draft().batches.count()
    assert branch.merge().json()["changed"] == 3
    merge = Draft().batches.latest("pk")
    assert (Draft().batches.count(), set(merge.authors.all())) == (batches + 1, {artist, designer})
    assert branch.merge().status_code == branch.send("get", "content/weapon").status_code == 404
    undo(designer, merge, reversal_of(Draft(), designer, merge))
    assert Draft().catalogue().digest == before


@pytest.mark.parametrize(("prefer", "damage"), [("branch", 9), ("draft", 7)])
def test_a_clash_is_settled_for_its_field_alone(draft, branch, prefer, damage):
    branch.change(BLADE, base_damage=9, name="Ours")
    draft.change(BLADE, base_damage=7, hit_cooldown=2)
    assert branch.read(BLADE)["base_damage"] == 9
    assert branch.clashes() == [("basic_blade", "base_damage")]
    assert branch.merge(prefer=prefer).status_code == 200
    assert [draft.read(BLADE)[name] for name in ("base_damage", "name", "hit_cooldown")] == [damage, "Ours", 2]


def test_different_cells_and_slots_do_not_clash(draft, branch):
    first, second = (spell["id"] for spell in draft.send("get", "content/spell", limit=2).json()["items"])
    cells = [{"grid_x": x, "grid_y": 2, "item": "Obstacle"} for x in (1, 2)]
    draft.create("map", "yard")
    draft.create("build", "caster")
    for side, cell, deck in ((branch, cells[0], [first]), (draft, cells[1], [None, second])):
        side.change("map/yard", placements=[cell])
        side.change("build/caster", deck=deck)
    assert branch.merge().status_code == 200
    assert sorted(draft.read("map/yard")["placements"], key=str) == cells
    assert draft.read("build/caster")["deck"][:2] == [first, second]


@pytest.mark.parametrize("deleter", ["draft", "branch"])
@pytest.mark.parametrize("prefer", ["draft", "branch"])
def test_a_deletion_clashes_with_an_edit(draft, branch, deleter, prefer):
    draft.create("wheel", "spare")
    if deleter == "draft":
        branch.change("wheel/spare", name="Edited")
        draft.delete("wheel/spare")
    else:
        branch.delete("wheel/spare")
        draft.change("wheel/spare", name="Edited")
    assert branch.clashes() == [("spare", "")]
    assert branch.merge(prefer=prefer).status_code == 200
    assert (draft.read("wheel/spare") or {}).get("name") == (None if prefer == deleter else "Edited")


def test_what_the_draft_has_begun_to_use_is_not_deleted(draft, branch):
    draft.create("weapon", "axe")
    branch.delete("weapon/axe")
    draft.create("build", "woodcutter", weapon_id="axe")
    assert branch.read("build/woodcutter")["weapon_id"] == "axe" and branch.read("weapon/axe")
    assert branch.clashes() == [("axe", "")]
    assert "woodcutter" in branch.merge(prefer="branch").json()["detail"]
    assert branch.merge(prefer="draft").status_code == 200 and draft.read("weapon/axe")


@pytest.mark.parametrize("prefer", ["draft", "branch"])
def test_one_id_or_index_taken_twice_keeps_both_records_and_their_users(draft, branch, prefer):
    for side, name in ((branch, "branch"), (draft, "draft")):
        side.create("weapon", "axe", name=name)
        side.create("build", name, weapon_id="axe")
        side.create("status", name, index=30)
        side.create("spell", name, status=30)
    assert sorted(field for _id, field in branch.clashes()) == ["id", "index"]
    assert branch.merge(prefer=prefer).status_code == 200
    assert (draft.read("weapon/axe")["name"], draft.read(f"status/{prefer}")["index"]) == (prefer, 30)
    for name in ("branch", "draft"):
        assert draft.read("weapon/" + draft.read(f"build/{name}")["weapon_id"])["name"] == name
        assert draft.read(f"spell/{name}")["status"] == draft.read(f"status/{name}")["index"]


def test_files_go_in_and_out_of_a_branch(draft, branch):
    sheet = upload("weapon.csv", b"id,base_damage\nbasic_blade,8.25\n")
    assert branch.client.post("/api/v1/import", {"file": sheet}, query_params=branch.query).json()["changed"] == 1
    exported = [side.send("get", "export", format="csv", kind="weapon").getvalue() for side in (branch, draft)]
    assert [b"8.25" in text for text in exported] == [True, False]


def test_a_deleted_branch_leaves_nothing_and_frees_its_name(draft, branch):
    revisions = Revision.objects.count()
    branch.change(BLADE, base_damage=9)
    assert draft.send("delete", "branches/more-damage").status_code == 204
    assert (Revision.objects.count(), Branch.objects.count()) == (revisions, 0)
    assert draft.start("more-damage").read(BLADE)["base_damage"] == 5.5


@pytest.mark.parametrize("name", ["gone", "", "draft", "a\0b"])
def test_a_write_to_an_unknown_branch_goes_nowhere(draft, name):
    batches, answer = Batch.objects.count(), draft.send("post", "content/wheel", {"id": "lost"}, branch=name)
    assert (answer.status_code, Batch.objects.count()) == (404, batches) and "no branch" in answer.json()["detail"]


def test_names_and_the_limit(draft, branch, monkeypatch):
    tried = ("MORE-damage", "", "a/b", "two words", "Release", "x" * 65, "..")
    assert [draft.send("post", "branches", {"name": name}).status_code for name in tried] == [409, *[422] * 6]
    monkeypatch.setattr(names, "MOST_OPEN", 1)
    assert "At most 1" in draft.send("post", "branches", {"name": "another"}).json()["detail"]


def test_artists_change_only_art_and_players_see_nothing(branch, api_of, artist, player):
    painter, version = Side(api_of(artist), branch.name), branch.read(BLADE)["version"]
    assert painter.send("patch", f"content/{BLADE}", {"version": version, "base_damage": 9}).status_code == 403
    branch.change(BLADE, base_damage=9)
    assert painter.merge().status_code == 403
    for name in (branch.name, "gone"):
        outsider = Side(api_of(player), name)
        assert {outsider.send("get", path).status_code for path in ("content/weapon", f"branches/{name}")} == {403}
