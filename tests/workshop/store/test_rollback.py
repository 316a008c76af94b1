import pytest
from django.urls import reverse

from tests.helpers import create, saved, update
from workshop.models import Release
from workshop.store.draft import Draft
from workshop.store.releases import publishing
from workshop.store.releases.changes import unpublished_changes
from workshop.store.releases.current import current_release
from workshop.store.releases.publishing import publish


@pytest.fixture
def client(starter, client_of, designer):
    """Release 2 is a bad patch, and the draft has moved on since."""
    update("weapon", "basic_blade", base_damage=99, hit_cooldown=9)
    create("weapon", "regret")
    publish(Draft(), None, "Oops")
    update("weapon", "basic_blade", hit_cooldown=0.75)
    create("spell", "work_in_progress")
    return client_of(designer)


def roll_back(client, number=1, **form):
    return client.post(reverse("roll_back", args=[number]), {"seen": 2, **form})


def test_players_get_the_old_content_under_a_new_number_and_the_draft_stays(client):
    blade = saved("weapon", "basic_blade")
    roll_back(client)
    release = current_release()
    assert (release.number, release.restores, release.digest) == (3, 1, Release.objects.get(number=1).digest)
    assert saved("weapon", "basic_blade") == blade
    assert [change.entry["id"] for change in unpublished_changes(Draft())] == [
        "basic_blade",
        "regret",
        "work_in_progress",
    ]
    assert publish(Draft(), None, "Again").number == 4


def test_the_draft_can_follow_and_keeps_unpublished_work(client):
    assert "<ins>0.75</ins>" in client.get(reverse("roll_back", args=[1])).text
    roll_back(client, draft_too="on")
    blade = saved("weapon", "basic_blade")
    assert (blade["base_damage"], blade["hit_cooldown"], Draft().get("weapon", "regret")) == (5.5, 0.75, None)
    assert [change.entry["id"] for change in unpublished_changes(Draft())] == ["basic_blade", "work_in_progress"]


def test_a_save_just_before_the_rollback_takes_the_lock_is_kept(client):
    class Overtaken(Draft):
        def lock(self):
            update("weapon", "basic_blade", base_damage=42)
            super().lock()

    publishing.roll_back(Overtaken(), None, Release.objects.get(number=1), draft_too=True)
    assert saved("weapon", "basic_blade")["base_damage"] == 42
    assert Draft().get("weapon", "regret") is None and current_release().restores == 1


def test_a_rollback_can_itself_be_rolled_back(client):
    roll_back(client, draft_too="on")
    roll_back(client, 2, seen=3, draft_too="on")
    assert current_release().digest == Release.objects.get(number=2).digest
    assert saved("weapon", "regret") and saved("weapon", "basic_blade")["base_damage"] == 99


def test_an_unseen_release_or_the_current_content_is_refused(client):
    assert roll_back(client, 2).status_code == 409
    publish(Draft(), None, "Meanwhile")
    refused = roll_back(client, note="Kept")
    assert refused.status_code == 409 and "Kept" in refused.text and current_release().number == 3


def test_any_two_releases_compare_in_either_direction(client):
    publish(Draft(), None, "")
    url = reverse("compare_releases")
    assert "<del>0.5</del> → <ins>0.75</ins>" in client.get(url, {"old": 1, "new": 3}).text
    assert "<del>99</del> → <ins>5.5</ins>" in client.get(url, {"old": 2, "new": 1}).text
    assert client.get(url, {"old": "x", "new": 1}).status_code == 404


def test_every_export_link_downloads(client):
    page = client.get(reverse("release", args=[1]))
    for name in page.context["formats"]:
        assert f"{reverse('export')}?format={name}&amp;release=1" in page.text
        assert "attachment" in client.get(reverse("export"), {"format": name, "release": 1})["Content-Disposition"]
