"""The editing pages, used in a branch."""

import csv
import io
from datetime import timedelta

import pytest
from django.utils import timezone

from battle.replays.unused_uploads import clear_unused_uploads
from tests.helpers import create, one_line, open_form, saved, store_sprite, update
from tests.images import square, upload
from workshop.models import Origin, Sprite
from workshop.store.branches.merging import merge_branch
from workshop.store.branches.names import create_branch
from workshop.store.draft import Draft
from workshop.store.opening import open_draft
from workshop.store.writing import Change, write

FIRE = "/b/fire/workshop"


@pytest.fixture
def team(starter, designer, client_of):
    create_branch(Draft(), designer, "fire")
    return client_of(designer)


def edit(record_id, **values):
    branch = open_draft("fire")
    return write(branch, None, [Change("wheel", values, wheel(record_id)["uid"])], Origin.API).batch


def wheel(record_id="default_top"):
    return open_draft("fire").get("wheel", record_id)


def test_lists_and_forms_mark_what_differs_from_the_draft(team):
    pages = [f"{FIRE}/edit/wheel/", f"{FIRE}/rows/wheel/", f"{FIRE}/edit/wheel/default_top/"]
    price = wheel()["price"]
    edit("default_top", price=77)
    assert all("Changed in this branch" in team.get(page).text for page in pages)
    assert "Changed in this branch" not in team.get("/workshop/edit/wheel/default_top/").text
    edit("default_top", price=price)
    assert not any("Changed in this branch" in team.get(page).text for page in pages)


def test_a_form_hears_of_a_newer_version_from_the_draft_and_not_from_another_branch(team):
    form = open_form(team, "wheel", "default_top")
    other = open_draft(create_branch(Draft(), None, "ice").name)
    write(other, None, [Change("wheel", {"price": 5}, wheel()["uid"])], Origin.API)
    assert team.post(f"{FIRE}/check/wheel/", form).json()["newer"] == ""
    assert team.post(f"{FIRE}/save/wheel/", {**form, "name": "Ember"}).status_code == 200
    update("wheel", "default_top", price=77)
    assert "77" in team.post(f"{FIRE}/check/wheel/", form).json()["newer"]
    assert team.post(f"{FIRE}/save/wheel/", {**form, "price": "78"}).status_code == 409


def test_the_feed_lists_the_branch_s_own_edits_and_undoes_them(team):
    name = wheel()["name"]
    own = edit("default_top", name="Ember")
    update("wheel", "default_top", price=77)
    feed = team.get(f"{FIRE}/activity/")
    assert [event["story"].batch for event in feed.context["events"]] == [own]
    assert "Review and merge" in feed.text and "publish" not in feed.text.lower()
    shown_through = open_draft("fire").batches.get(origin=Origin.DRAFT)
    team.post(f"{FIRE}/activity/{shown_through.pk}/undo/")
    assert team.post(f"/workshop/activity/{own.pk}/undo/").status_code == 404
    team.post(f"{FIRE}/activity/{own.pk}/undo/")
    assert (wheel()["name"], wheel()["price"]) == (name, 77)


def test_a_merge_is_found_under_each_of_its_authors(team, artist, designer):
    write(open_draft("fire"), artist, [Change("wheel", {"pixel_art": True}, wheel()["uid"])], Origin.ART)
    merge = merge_branch(open_draft("fire"), designer)
    assert [event["story"].batch for event in team.get("/workshop/activity/?by=artist").context["events"]] == [merge]


def test_what_stands_in_an_undo_s_way_is_linked(team):
    written = write(open_draft("fire"), None, [Change("wheel", {"id": "ember"})], Origin.API)
    [made] = written.outcomes
    write(open_draft("fire"), None, [Change("build", {"id": "user", "top_id": "ember"})], Origin.API)
    page = team.post(f"{FIRE}/activity/{written.batch.pk}/undo/").text
    assert f'href="{FIRE}/history/wheel/{made.uid}/"' in page.partition("cannot be taken back")[2]


def test_a_record_is_deleted_found_and_brought_back_in_the_branch_alone(team):
    spare = create("wheel", "spare")
    team.post(f"{FIRE}/delete/wheel/", open_form(team, "wheel", "spare"))
    assert wheel("spare") is None and saved("wheel", "spare")
    assert "/spare/" not in team.get(f"{FIRE}/find/?q=spare").text
    assert team.get("/workshop/activity/deleted/").context["deletions"] == []
    [(deletion, _change)] = team.get(f"{FIRE}/activity/deleted/").context["deletions"]
    team.post(f"{FIRE}/history/wheel/{spare['uid']}/{deletion.version}/")
    assert f"{FIRE}/edit/wheel/spare/" in team.get(f"{FIRE}/find/?q=spare").text


def test_the_palette_offers_to_merge_rather_than_to_publish(team):
    assert [hit.url for hit in team.get(f"{FIRE}/find/?q=review").context["hits"]] == ["/workshop/branches/fire/"]


def exported(client, prefix, **cells):
    """The sheet's row for the default wheel."""
    text = client.get(f"{prefix}/files/export/?format=csv&kind=wheel").getvalue().decode("utf-8-sig")
    row = next(row for row in csv.DictReader(io.StringIO(text)) if row["id"] == "default_top") | cells
    csv.writer(sheet := io.StringIO()).writerows([row, row.values()])
    return sheet.getvalue().encode()


def imported(client, prefix, sheet, **form):
    return client.post(f"{prefix}/files/import/", {"files": upload("wheel.csv", sheet), **form})


def test_a_sheet_goes_out_of_a_branch_and_back_in(team):
    edit("default_top", price=77)
    answer = imported(team, FIRE, exported(team, FIRE, price="78"), apply="")
    assert "into this branch" in one_line(answer)
    assert wheel()["price"] == 78 != saved("wheel", "default_top")["price"]


@pytest.mark.parametrize(("source", "target"), [(FIRE, "/workshop"), ("/workshop", FIRE)])
def test_a_sheet_from_the_other_side_undoes_no_edit_unasked(team, source, target):
    """Both sides reach the same version number, with other values."""
    edit("default_top", price=77)
    sheet = exported(team, FIRE) if source == FIRE else None
    update("wheel", "default_top", name="Second")
    if sheet is None:
        wheel()
        update("wheel", "default_top", name="Third")
        update("wheel", "default_top", name="Fourth")
        sheet = exported(team, source)
    assert imported(team, target, sheet, apply="").status_code == 409
    assert wheel()["price"] == 77 and saved("wheel", "default_top")["name"] in ("Second", "Fourth")


def test_an_import_is_applied_only_where_it_was_reviewed(team):
    sheet = b"id,name\nember,Ember\n"
    seen = imported(team, FIRE, sheet).context["review"].state
    assert imported(team, "/workshop", sheet, apply="", seen=seen).status_code == 409
    assert imported(team, FIRE, sheet, apply="", seen=seen).status_code == 200
    assert wheel("ember") and not Draft().get("wheel", "ember")


def test_a_sprite_that_only_a_branch_uses_is_not_cleared_away(team):
    used, _unused = (store_sprite(square(colour), None) for colour in ("red", "blue"))
    team.post(f"{FIRE}/art/tops/default_top/", {"sprite": used})
    Sprite.objects.update(created_at=timezone.now() - timedelta(days=30))
    clear_unused_uploads()
    assert [sprite.hash for sprite in Sprite.objects.all()] == [used] == [wheel()["sprite"]]
