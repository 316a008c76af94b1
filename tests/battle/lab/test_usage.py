import pytest
from django.urls import reverse

from battle.game.ladder.usage import count_usage
from battle.models.matches import Result
from tests.helpers import saved


@pytest.fixture
def played(starter):
    blade, blaster = (saved("weapon", key)["uid"] for key in ("basic_blade", "basic_blaster"))
    for release, weapon, result in (
        (1, blaster, Result.WIN),
        (1, blaster, Result.DRAW),
        (1, blade, Result.LOSS),
        (2, blaster, Result.WIN),
    ):
        count_usage(release, [weapon], result)


def test_pick_rates_and_scores_come_from_the_ladder(played, api_of, designer):
    def blaster(**query):
        report = api_of(designer).get("/api/v1/lab/usage", query).json()
        first = report["items"][0]
        assert report["items"][-1]["score"] is None
        return first["id"], first["pick_rate"], first["score"]["value"]

    assert blaster() == ("basic_blaster", 0.75, pytest.approx(2.5 / 3))
    assert blaster(release=1) == ("basic_blaster", pytest.approx(2 / 3), 0.75)


def test_the_page_and_its_csv_show_the_same(played, client_of, artist):
    pages = client_of(artist)
    assert "83.3%" in pages.get(reverse("lab_usage")).text
    assert (
        "weapon,basic_blaster,Standard Blaster,3,0.75,2,1,0,0.83"
        in pages.get(reverse("lab_usage"), {"format": "csv"}).text
    )
