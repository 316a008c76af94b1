import json

import pytest

from battle.game.builds.ratings import Skill
from battle.game.ladder.matchmaking import choose_opponent
from battle.game.seasons.ending import end_season
from battle.models import PlayerBuild
from tests.battle.game.game import LOSER, WINNER, build_for, fight, house, release, stats
from tests.helpers import create, update
from workshop.content.catalogue import Catalogue

RATINGS = [900, 950, 1000, 1050, 1100, 1600, 2200]


@pytest.fixture
def climb(game):
    for build in ("default_blade", "duellist"):
        update("build", build, is_test=True)
    for rating in RATINGS:
        create("build", f"step{rating}", start_rating=rating, **LOSER)
    return release()


def test_a_newcomer_meets_the_nearest_house_builds_rather_than_far_stronger_players(climb, player, new_player):
    own = build_for(player)
    for number in range(5):
        build_for(new_player(f"veteran{number}"), shared=True)
    PlayerBuild.objects.filter(shared_at__isnull=False, active=True).update(defends_at=1500)
    assert {choose_opponent(player, own, climb).name for _ in range(100)} == {f"step{one}" for one in RATINGS[:5]}


def test_the_gallery_shows_the_climb_before_any_match(climb, client):
    listed = client.get("/api/v1/builds?sort=rating").json()["items"]
    assert [build["rating"] for build in listed] == RATINGS[::-1]
    assert ">2200</strong>" in client.get("/gallery/").text


def test_only_a_new_starting_rating_or_loadout_resets_a_house_builds_rating(climb, player):
    def standing():
        build = house(name)
        assert Skill.of(build).points == build.rating == build.listings.first().rating
        return build.rating, build.matches

    build_for(player, **WINNER)
    name = fight(player).match.sides.get(challenger=False).build.name
    beaten = standing()
    assert beaten[0] < int(name.removeprefix("step"))
    update("build", name, note="Reworded")
    end_season(None, 1, release().catalogue.tuning)
    assert standing() == beaten and house("step2200").rating == 2200 and stats(player).season == 2
    update("build", name, start_rating=1300)
    release()
    assert standing() == (1300, 1)
    update("build", name, top_id="default_top")
    release()
    assert standing() == (1300, 0)


def test_older_content_starts_where_players_do(climb):
    document = json.loads(climb.catalogue.to_json())
    del document["content"]["build"]["step900"]["start_rating"]
    older = Catalogue.from_json(json.dumps({**document, "format_version": 10}).encode())
    assert older.entry("build", "step900")["start_rating"] == Skill().points
