import pytest
from django.urls import reverse

from accounts.models import Role
from accounts.players.export import everything_about
from accounts.players.membership import change_role, delete_account
from accounts.players.phrases import worded
from tests.branching import Editing, cells, start
from tests.helpers import one_line, saved, store_sprite
from tests.images import square
from workshop.models import Branch, Comment
from workshop.store.branches.approvals import last_edit
from workshop.store.branches.outlook import outlook_of

BLADE = ("weapon", "basic_blade")
SCRIPT = {"HX-Request": "true"}
draft = Editing()


def say(client, branch, text, **about):
    return client.post(branch.url("comment"), {"text": text, **about}, headers=SCRIPT)


def notices(user):
    return [worded(notice.text) for notice in user.notices.order_by("pk")]


@pytest.mark.parametrize(
    ("back", "lands"),
    [("/workshop/art/?q=a", "/workshop/art/?q=a"), ("/workshop/releases/", "/workshop/activity/")],
)
def test_starting_a_branch_leads_into_it(starter, artist, client_of, back, lands):
    assert client_of(artist).post(reverse("branches"), {"new_branch": "fire", "next": back}).url == f"/b/fire{lands}"


def test_a_refused_name_is_kept_with_its_cause(branch, designer, client_of):
    answer = client_of(designer).post(reverse("branches"), {"new_branch": "More-Damage", "next": "/workshop/art/"})
    assert answer.status_code == 422
    assert all(text in answer.text for text in ('value="More-Damage"', "already", 'value="/workshop/art/"'))


def test_the_page_shows_fields_and_pictures(branch, designer, client_of):
    spell = draft.draft.search("spell", limit=1)[0]["id"]
    branch.update(*BLADE, base_damage=11, sprite=(digest := store_sprite(square("teal"), designer)))
    branch.update("map", "default_arena", placements=cells((1, 2)))
    branch.create("build", "caster", deck=[None, spell])
    client = client_of(designer)
    page = client.get(reverse("branch", args=["MORE-damage"])).text
    assert all(text in page for text in ("<ins>11</ins>", digest, "branches/map", "deck-strip"))
    branch.update("map", "comet_speedway", arena_radius=24)
    assert client.get(branch.url()).text.count("branches/map") == 4
    assert "Changes · 4" in one_line(client.get(reverse("branches")))


def test_checks_tell_the_branchs_findings_from_the_drafts(branch, designer, client_of):
    for number, name in enumerate(("old", "mended"), 90):
        draft.create("wave", name, number=number)
    branch.update("wave", "old", id="renamed")
    branch.delete("wave", "mended")
    branch.create("wave", "new", number=99)
    assert "Brought by this branch" in client_of(designer).post(branch.url("branch_checks")).text
    outlook = outlook_of(branch.draft, {})
    found = [[one.id for one in group] for group in (outlook.brought, outlook.mended, outlook.already)]
    assert found == [["new"], ["mended"], ["renamed"]]


def test_a_comment_follows_a_rename_and_outlives_its_change(branch, designer, admin, client_of):
    client = client_of(admin)
    branch.create("weapon", "axe", base_damage=9)
    assert "&lt;b&gt;Much" in say(client, branch, "<b>Much", uid=branch.uid("weapon", "axe"), field="base_damage").text
    branch.update("weapon", "axe", id="hatchet")
    [(_change, [placed])] = client.get(branch.url()).context["rows"]
    assert placed.remark.entry["id"] == "hatchet"
    branch.delete("weapon", "hatchet")
    assert all(text in client.get(branch.url()).text for text in ("Much", "hatchet", "No longer changed"))
    branch.merge(client)
    page = client.get(reverse("branch", args=["more-damage"]), follow=True).text
    assert all(text in page for text in ("Much", "axe", "Merged"))
    assert say(client, branch, "Afterwards").status_code == 200


@pytest.mark.parametrize(
    ("text", "about", "cause"),
    [(" ", {}, "Write"), ("x" * 5001, {}, "5000"), ("a\0", {}, "control"), ("a", {"uid": "no"}, "gone")],
    ids=range(4),
)
def test_a_bad_comment_is_refused_with_its_cause(branch, designer, client_of, text, about, cause):
    answer = say(client_of(designer), branch, text, **about)
    assert (answer.status_code, Comment.objects.count()) == (422, 0) and cause in answer.text


def test_a_comment_is_posted_once_and_deleted_only_by_its_author(branch, designer, admin, client_of):
    client = client_of(designer)
    for _ in range(2):
        client.post(branch.url("comment"), {"text": "Once"}, headers={"Idempotency-Key": "1"})
    form = {"comment": Comment.objects.get().pk}
    assert "Once" in client_of(admin).post(branch.url("delete_comment"), form).text
    assert "Once" not in client.post(branch.url("delete_comment"), form).text


def test_those_who_take_part_are_told(branch, designer, admin, artist, player, client_of):
    branch.update(*BLADE, base_damage=9)
    client_of(designer).post(branch.url("ask_for_review"), {"colleague": [artist.pk, player.pk]})
    for user in (artist, artist, admin):
        say(client_of(user), branch, "Hm")
    branch.approve(client_of(admin))
    branch.merge(client_of(admin))
    later = [f"admin {did} more-damage." for did in ("commented on", "approved", "merged")]
    assert notices(designer) == ["artist commented on more-damage.", *later]
    assert notices(artist) == ["designer asks you to review more-damage.", *later]
    assert notices(admin) == notices(player) == []


def test_whoever_leaves_the_team_sees_nothing_and_approves_nothing(branch, designer, admin, artist, client_of):
    branch.update(*BLADE, base_damage=9)
    say(client := client_of(artist), branch, "Secret")
    branch.approve(client)
    say(client_of(designer), branch, "Thanks")
    assert "more-damage" in client.get(reverse("notices")).text and "Secret" in str(everything_about(artist))
    change_role(artist, Role.PLAYER)
    seen = client.get(reverse("notices")).text + str(everything_about(artist))
    assert "more-damage" not in seen and "Secret" not in seen
    client_of(admin).post(reverse("merge_policy"), {"needs_approval": "on"})
    assert branch.merge(client_of(designer)).status_code == 409
    delete_account(artist)
    assert all(text in client_of(designer).get(branch.url()).text for text in ("Secret", "A former colleague"))


def test_an_approval_lapses_with_an_edit_and_can_be_required(branch, designer, admin, client_of):
    author, reviewer = client_of(designer), client_of(admin)
    branch.update(*BLADE, base_damage=9)
    assert "a colleague has to approve" not in author.get(branch.url()).text
    reviewer.post(reverse("merge_policy"), {"needs_approval": "on"})
    assert "a colleague has to approve" in author.get(branch.url()).text
    assert "a colleague has to approve" in branch.approve(author).text
    seen = last_edit(branch.draft)
    branch.approve(reviewer)
    branch.update(*BLADE, base_damage=10)
    page = reviewer.post(branch.url("approve_branch"), {"seen": seen}, follow=True).text
    assert "Lapsed" in page and "changed while you were reading" in page
    assert "must approve" in branch.merge(author).text
    branch.approve(reviewer)
    reviewer.post(branch.url("withdraw_approval"))
    assert branch.merge(author).status_code == 409
    branch.approve(reviewer)
    draft.update(*BLADE, hit_cooldown=2)
    assert branch.merge(author).status_code == 302


def test_an_artist_neither_merges_nor_deletes_more_than_art(branch, designer, artist, client_of, api_of):
    own, client = start("paint", artist), client_of(artist)
    own.update(*BLADE, pixel_art=True)
    own.by(designer).update(*BLADE, base_damage=9)
    draft.update(*BLADE, base_damage=7)
    for name in ("paint", "more-damage"):
        assert api_of(artist).post(f"/api/v1/branches/{name}/merge?prefer=draft").status_code == 403
        assert api_of(artist).delete(f"/api/v1/branches/{name}").status_code == 403
    own.by(designer).update(*BLADE, base_damage=7)
    draft.update(*BLADE, name="Sabre")
    assert own.merge(client).status_code == 302 and saved(*BLADE)["pixel_art"]


def test_deleting_asks_first_and_spares_what_was_not_shown(branch, designer, admin, client_of):
    client, url = client_of(admin), branch.url("delete_branch")
    branch.create("weapon", "axe")
    question = client.get(url)
    assert "axe" in question.text and "for good" in question.text
    branch.create("weapon", "pick")
    assert "Nothing was deleted" in client.post(url, {"seen": question.context["seen"]}, follow=True).text
    client.post(url, {"seen": last_edit(branch.draft)})
    assert not Branch.objects.exists() and notices(designer) == ["admin deleted the branch more-damage."]


def test_an_old_page_never_acts_on_a_new_branch_of_the_same_name(branch, designer, client_of):
    client = client_of(designer)
    client.post(branch.url("delete_branch"))
    start("more-damage", designer)
    assert client.post(branch.url("merge_branch"), {"merge": ""}).status_code == 404
    assert say(client, branch, "Late").text == "This branch has been deleted."
