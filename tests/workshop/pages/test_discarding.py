from django.urls import reverse

from tests.helpers import create, delete, saved, update
from workshop.store.draft import Draft
from workshop.store.releases.changes import unpublished_changes
from workshop.store.releases.publishing import publish


def test_a_deleted_build_comes_back_with_its_deleted_weapon(starter, designer, client_of):
    create("weapon", "pike", name="Pike")
    build = create("build", "pikeman", weapon_id="pike")
    publish(Draft(), None, "Pikes")
    delete("build", "pikeman")
    delete("weapon", "pike")
    page = client_of(designer).post(reverse("discard_change"), {"uid": build["uid"]}, follow=True)
    assert "because it needs them: Pike." in page.text
    assert unpublished_changes(Draft()) == []


def test_an_edit_that_the_page_did_not_show_is_not_discarded(starter, designer, client_of):
    update("weapon", "basic_blade", price=1)
    form = {"uid": saved("weapon", "basic_blade")["uid"], "seen": Draft().stamp.batch}
    update("weapon", "basic_blade", base_damage=9)
    assert "Nothing was discarded" in client_of(designer).post(reverse("discard_change"), form, follow=True).text
    assert saved("weapon", "basic_blade")["base_damage"] == 9
