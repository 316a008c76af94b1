import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from battle.game.builds.keeping import share_build
from tests.battle.game.game import FIERY, LOSER, WINNER, build_for, fight, house, release
from tests.helpers import create, delete, update
from workshop.models import Release
from workshop.store.draft import Draft
from workshop.store.releases.current import ReleasedContent
from workshop.store.releases.publishing import roll_back


@pytest.fixture
def names(client):
    return lambda **query: [build["name"] for build in client.get("/api/v1/builds", query).json()["items"]]


def test_filters_combine(player, rival, names, client):
    build_for(player, "Fiery maul", shared=True, **WINNER, **FIERY)
    build_for(rival, "Plain maul", shared=True, **WINNER)
    assert names(part="weapon.maul", sort="date") == ["Plain maul", "Fiery maul"]
    assert names(element="tag:fire") == names(part="spell.ember") == names(author="PLAYER") == ["Fiery maul"]
    assert names(part="weapon.maul", author="rival") == ["Plain maul"]
    assert names(house=True, part="weapon.sabre") == ["House Duellist"]
    assert names(element="tag:fire", author="rival") == names(author="nobody") == names(part="weapon.gone") == []
    page = client.get("/gallery/", {"part": "weapon.maul", "element": "tag:fire"}).text
    assert "Fiery maul" in page and "Plain maul" not in page


def test_search_finds_builds_by_their_names_and_their_authors(player, rival, names, client):
    update("build", "duellist", name_zh="决斗者", name_nl="Schermer")
    release()
    rival.display_name = "Iron Duchess"
    rival.save()
    build_for(player, "Ÿellow 風暴", shared=True, **WINNER)
    build_for(player, "Hidden 风暴")
    build_for(rival, "Plain", shared=True)
    assert names(q="ÿELL") == names(q="风暴") == names(q="风", part="weapon.maul") == ["Ÿellow 風暴"]
    assert names(q="鬥者") == names(q="scherm") == names(q="house  duel") == ["House Duellist"]
    assert names(q="duchess") == names(q="@rival") == ["Plain"]
    assert names(q="hidden") == names(q="风", house=True) == names(q="%") == []
    assert client.get("/gallery/", {"q": "DUCH"}).context["filters"].players == [rival]


def test_sorts_follow_the_ladder(player, names):
    build_for(player, "Winner", shared=True, **WINNER)
    fight(player)
    build_for(player, "Loser", shared=True, **LOSER)
    for _ in range(2):
        fight(player)
    build_for(player, "Fresh", shared=True)
    assert names(author="player", sort="rating") == ["Winner", "Loser", "Fresh"]
    assert names(author="player", sort="use") == ["Loser", "Winner", "Fresh"]
    assert names(author="player", sort="date") == ["Fresh", "Loser", "Winner"]


def test_paging_repeats_nothing_and_costs_no_more_queries(player, client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get("/gallery/")
        return len(captured)

    few = queries()
    for number in range(13):
        build_for(player, f"Top {number}", shared=True)
    pages = [client.get("/gallery/", {"page": number}).context["page"] for number in (1, 2)]
    assert len({build.pk for page in pages for build in page.rows}) == 15 == sum(len(page.rows) for page in pages)
    assert [page.has_next for page in pages] == [True, False] and queries() == few


@pytest.mark.parametrize("value", ["\0", "-1", "9" * 40, "²", "weapon.", "'; --"])
def test_odd_queries_get_a_page(client, value):
    query = dict.fromkeys(("page", "part", "element", "author", "sort", "shelf", "q", "favourites"), value)
    assert client.get("/gallery/", query).status_code == client.get("/shop/", query).status_code == 200
    assert client.get("/gallery/compare/", {"build": [value, value]}).status_code == 302


def test_house_builds_and_filters_follow_each_release(player, names):
    build_for(player, "Fiery maul", shared=True, **WINNER, **FIERY)
    create("build", "newcomer", name="Newcomer")
    delete("build", "duellist")
    update("spell", "ember", element_tags=["tag:ice"])
    assert "Newcomer" not in names()
    release()
    assert sorted(names(house=True)) == ["House Blade", "Newcomer"]
    assert (names(element="tag:fire"), names(element="tag:ice")) == ([], ["Fiery maul"])
    delete("weapon", "maul")
    release()
    assert "Fiery maul" not in names()
    roll_back(Draft(), None, Release.objects.get(number=1), draft_too=False)
    assert sorted(names()) == ["Fiery maul", "House Blade", "House Duellist"]


def test_two_builds_compare_and_lead_to_a_practice_duel(player, client):
    pair = {"build": [build_for(player, shared=True, **LOSER).pk, house("House Duellist").pk]}
    response = client.get("/gallery/compare/", pair)
    assert response.context["stat_rows"][0].cells == [(1, False), (100, True)] and "Sabre" in response.text
    practice = client.get("/gallery/practice/", pair)["Location"]
    assert practice == "/matchup/?a=~{}&b=~{}&content=release".format(*pair["build"])


def test_a_build_that_was_unshared_leaves_a_comparison(player, client):
    build, other = build_for(player, "Shy", shared=True), house("House Blade")
    pair = {"build": [build.pk, other.pk]}
    assert "Shy" in client.get("/gallery/chosen/", pair).text
    share_build(player, ReleasedContent.current(), build, False)
    assert [build for build, _details in client.get("/gallery/chosen/", pair).context["sides"]] == [other]
    refusal = client.get("/gallery/compare/", pair)
    assert refusal.status_code == 404 and "no longer shared" in refusal.text and "Shy" not in refusal.text


def test_a_shared_build_unfurls_with_a_picture(player, client):
    build = build_for(player, shared=True, **FIERY)
    address = f"http://testserver/build/{build.pk}/poster.png"
    assert f'<meta property="og:image" content="{address}">' in client.get(build.get_absolute_url()).text
    picture = Image.open(io.BytesIO(client.get(address).content))
    assert picture.size == (1200, 630) and len(picture.getcolors(10**6)) > 100
