import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.benchmarks.studio_content import fill, studio_id
from tests.helpers import create, saved, update
from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish
from workshop.store.writing import Change, write

pytestmark = pytest.mark.usefixtures("starter")
HOME = "/workshop/activity/"


def test_home_leads_a_newcomer_to_an_editor_and_then_shows_their_work(client_of, designer):
    client = client_of(designer)
    welcome = client.get("/", follow=True).text
    assert "Welcome" in welcome and reverse("record_edit", args=["weapon", "basic_blade"]) in welcome
    write(
        Draft(), designer, [Change("weapon", {"base_damage": 11}, saved("weapon", "basic_blade")["uid"])], Origin.FORM
    )
    page = client.get(HOME)
    assert "Welcome" not in page.text and "<del>5.5</del> → <ins>11</ins>" in page.text
    assert [change.entry["id"] for change in page.context["unpublished"]] == ["basic_blade"]


def test_after_a_large_import_the_feed_does_not_wait_for_the_comparison(client_of, designer):
    fill(501, ["shaft"])
    assert 'hx-get="?unpublished"' in client_of(designer).get(HOME).text
    assert len(client_of(designer).get(HOME + "?unpublished").context["unpublished"]) == 501


def test_the_feed_filters_by_person_and_kind(client_of, designer):
    write(Draft(), designer, [Change("weapon", {"id": "mine"})], Origin.FORM)
    create("spell", "theirs")

    def firsts(**query):
        events = client_of(designer).get(HOME, query).context["events"]
        return [event["story"].changes[0].entry["id"] for event in events]

    assert firsts(by="designer") == ["mine"]
    assert firsts(kind="spell")[0] == "theirs" and "mine" not in firsts(kind="spell")
    assert firsts(by="designer", kind="spell") == []


def test_paging_shows_each_batch_and_release_once(client_of, designer):
    for number in range(30):
        update("weapon", "basic_blade", price=number + 1)
        if number in (3, 4, 5, 29):
            publish(Draft(), None, "")
    events = [event for page in (1, 2) for event in client_of(designer).get(HOME, {"page": page}).context["events"]]
    assert [event["release"].number for event in events if "release" in event] == [5, 4, 3, 2, 1]
    assert len({event["story"].batch.pk for event in events if "story" in event}) == len(events) - 5 == 31


def test_no_team_page_asks_more_queries_for_more_records(client_of, designer):
    client = client_of(designer)

    def counts():
        pages = [reverse(name) for name in ("activity", "releases", "publish", "deleted_records")]
        pages += [reverse("find") + "?q=studio"]
        for kind in ("weapon", "build", "spell", "wave"):
            pages += [reverse(name, args=[kind]) for name in ("record_list", "grid_rows")]
            pages += [reverse("record_edit", args=[kind, studio_id(kind, 0)])]
            pages += [reverse("record_history", args=[kind, saved(kind, studio_id(kind, 0))["uid"]])]
        found = {}
        for page in pages:
            client.get(page)
            with CaptureQueriesContext(connection) as captured:
                assert client.get(page).status_code == 200
            found[page] = len(captured)
        return found

    fill(3)
    few = counts()
    fill(120, first=3)
    assert {page: (few[page], count) for page, count in counts().items() if count > few[page]} == {}
