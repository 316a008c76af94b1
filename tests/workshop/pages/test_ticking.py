import re

import pytest
from django.urls import reverse

from tests.helpers import create, one_line, saved, update
from workshop.models import Branch, Origin
from workshop.pages.releases.ticks import tick_key
from workshop.store.draft import Draft
from workshop.store.opening import open_draft
from workshop.store.releases.current import current_release, released_catalogue
from workshop.store.writing import Change, write

pytestmark = pytest.mark.usefixtures("starter")


def ticking(mode, kind, record_id):
    return f"?{mode}={tick_key(saved(kind, record_id)['uid'])}"


def shown_on(response):
    return re.search(r'name="shown" value="([\w-]+)"', one_line(response))[1]


@pytest.mark.parametrize(("edited", "status", "number"), [("axe", 200, 2), ("basic_blade", 409, 1)])
def test_only_a_colleagues_save_to_what_ships_asks_again(client_of, designer, edited, status, number):
    create("weapon", "axe")
    update("weapon", "basic_blade", base_damage=9)
    client, query = client_of(designer), ticking("only", "weapon", "basic_blade")
    shown = shown_on(client.get(reverse("publish") + query))
    update("weapon", edited, base_damage=10)
    assert client.post(reverse("publish_draft") + query, {"shown": shown}).status_code == status
    assert current_release().number == number and not released_catalogue().get("weapon", "axe")


def test_ticks_that_were_not_reviewed_publish_nothing(client_of, designer):
    create("weapon", "axe")
    create("weapon", "pike")
    client, query = client_of(designer), ticking("only", "weapon", "axe")
    form = {"shown": shown_on(client.get(reverse("publish") + query)), "except": ""}
    assert client.post(reverse("publish_draft") + query, form).status_code == 409


def test_the_page_says_what_comes_along_and_who_made_it(client_of, designer, artist):
    write(Draft(), designer, [Change("weapon", {"id": "axe"})], Origin.FORM)
    create("build", "axeman", weapon_id="axe")
    page = one_line(client_of(artist).get(reverse("publish") + ticking("except", "weapon", "axe")))
    assert "Comes along: “axeman” uses it." in page and designer.username in page


def test_moving_takes_just_what_its_page_showed(client_of, designer):
    create("weapon", "axe")
    client, url = client_of(designer), reverse("move_changes") + ticking("only", "weapon", "axe")
    form = {"name": "later", "shown": shown_on(client.get(url))}
    create("build", "axeman", weapon_id="axe")
    again = client.post(url, form)
    assert again.status_code == 409 and "which is new" in again.text and not Branch.objects.exists()
    assert client.post(url, {**form, "shown": shown_on(again)}).status_code == 200
    assert open_draft("later").get("build", "axeman") and not Draft().get("weapon", "axe")
