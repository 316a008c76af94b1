"""A build's rivals and the shop's advice, both measured against the ladder's field."""

import pytest
from django.utils import timezone

from accounts.models import User
from battle.game.builds.fitting import placements
from battle.game.builds.keeping import share_build
from battle.game.ladder import sparring
from battle.game.ladder.field import ladder_field
from battle.game.shop.items import item_at
from battle.models import PlayerBuild
from battle.replays import limits
from tests.battle.game.game import LOSER, WINNER, build_for, close_house, house, release
from tests.helpers import create, delete, update
from workshop.content.loadouts import Loadout


@pytest.fixture(autouse=True)
def nothing_kept():
    sparring.KEPT.clear()


@pytest.fixture
def advice(player, api_of):
    api = api_of(player)
    return lambda path: api.get(f"/api/v1/me/advice/{path}").json()


def field_of(client, build):
    return client.get(f"/api/v1/builds/{build.pk}/field")


def edges(client, build):
    return {rival["name"]: rival["edge"] for rival in field_of(client, build).json()["rivals"]}


def test_the_field_is_the_house_and_the_best_shared_fighters_that_may_fight(new_player, monkeypatch):
    monkeypatch.setattr("battle.game.ladder.field.FIGHTERS", 1)
    loadouts = {"Low": LOSER, "High": {"core_id": "plain"}, "Twin": {}, "Banned": LOSER, "Dear": WINNER}
    for rating, (name, loadout) in enumerate(loadouts.items()):
        build = build_for(new_player(name), name, shared=True, **loadout)
        PlayerBuild.objects.filter(pk=build.pk).update(defends_at=rating)
    User.objects.filter(username="Banned").update(banned_at=timezone.now())
    update("weapon", "maul", price=1)
    assert [build.name for build in ladder_field(release().catalogue).values()] == [
        "House Blade",
        "House Duellist",
        "High",
    ]


def test_a_build_says_what_it_beats_and_forgets_a_rival_made_private(player, rival, client, game):
    build_for(player, "Frail", shared=True, **LOSER)
    strong, blade = build_for(rival, "Strong", shared=True, **WINNER), house("House Blade")
    assert edges(client, blade) == {"Frail": "beats", "House Duellist": "close", "Strong": "loses"}
    replay = f"/build/{blade.pk}/against/{strong.pk}/replay.json"
    assert replay in client.get(f"/build/{blade.pk}/field/").text
    assert client.get(replay).json()["winner"] == 1
    share_build(rival, game, strong, False)
    assert "Strong" not in client.get(f"/build/{blade.pk}/field/").text
    assert client.get(replay).status_code == field_of(client, strong).status_code == 404


def test_every_map_counts_and_the_replay_is_a_duel_that_was_counted(client):
    create("map", "small", arena_radius=6)
    release()
    blade, duellist = house("House Blade"), house("House Duellist")
    both_maps = field_of(client, blade).json()["score"]["value"]
    replay = client.get(f"/build/{blade.pk}/against/{duellist.pk}/replay.json").json()
    assert both_maps == 0.5 or replay["winner"] in (None, int(both_maps < 0.5))
    update("map", "small", arena_radius=24)
    release()
    assert field_of(client, blade).json()["score"]["value"] != both_maps


def test_only_new_duels_count_against_the_limit(client, monkeypatch):
    monkeypatch.setattr(limits, "VISITORS", limits.RateLimit("test", f"{sparring.SLICE_COST}/100 days"))
    names = ("House Blade", "House Blade", "House Duellist")
    assert [field_of(client, house(name)).status_code for name in names] == [200, 200, 429]


@pytest.mark.parametrize("path", ["builds/{}/field", "me/advice/spell/ember"])
def test_an_answer_reached_in_slices_is_the_same(player, api_of, monkeypatch, path):
    create("map", "small", arena_radius=6)
    release()
    build, api = build_for(player, core_id="plain"), api_of(player)
    address = "/api/v1/" + path.format(build.pk)
    whole = api.get(address).json()
    sparring.KEPT.clear()
    monkeypatch.setattr(sparring, "SLICE_SECONDS", -1)
    monkeypatch.setattr(sparring, "DUELS_A_STEP", 400)
    answers = [api.get(address) for _ in range(10)]
    assert [answer.status_code for answer in answers[:2]] == [202, 202] and answers[-1].json() == whole


def test_duels_that_take_too_long_are_given_up(client, monkeypatch):
    monkeypatch.setattr(sparring, "MOST_CPU_SECONDS", -1)
    assert "too long" in field_of(client, house("House Blade")).json()["detail"]


def test_advice_gives_the_scores_that_the_builds_own_pages_would(player, advice, client_of):
    frail = build_for(player, **LOSER)
    found = advice("wheel/default_top")
    assert (found["verdict"], found["refit"]["removed"]) == ("better", ["wheel.brittle"])
    refitted = build_for(player, **{**found["refit"]["loadout"], "core_id": "plain"})
    assert found["refit"]["before"] == field_of(client_of(player), frail).json()["score"]
    assert found["refit"]["after"] == field_of(client_of(player), refitted).json()["score"]
    assert (advice("wheel/brittle")["verdict"], advice("shaft/veteran")["verdict"]) == ("worse", "unclear")


@pytest.mark.parametrize("deck, slot", [(["meteor", "dud"], 2), (["dud", "meteor"], 1)])
def test_a_card_takes_the_place_where_it_does_best(player, advice, client_of, deck, slot):
    create("spell", "meteor", damage=1000, radius=5, homing=360, lifetime=5)
    create("spell", "dud", damage=0)
    release()
    build = build_for(player, core_id="plain", deck=deck)
    refit = advice("spell/ember")["refit"]
    assert (refit["slot"], refit["removed"]) == (slot, ["spell.dud"])
    link = f"/builds/{build.pk}/edit/?with=spell.ember&place=over-{slot}"
    assert link.replace("&", "&amp;") in client_of(player).get("/shop/spell/ember/advice/").text
    assert list(client_of(player).get(link).context["loadout"].loadout.deck) == refit["loadout"]["deck"]


def test_a_card_may_go_before_between_after_or_over_the_others():
    update("core", "plain", slots=4)
    catalogue = release().catalogue
    loadout = Loadout.of(catalogue.entry("build", "duellist"))._replace(core="plain", deck=("a", None, "b"))
    found = placements(loadout, catalogue, item_at(catalogue, "spell.ember"))
    assert {place: "".join((card or "-")[0] for card in it.deck) for place, it in found.items()} == {
        "in-1": "eab",
        "in-2": "aeb",
        "in-3": "a-eb",
        "in-4": "a-be",
        "over-1": "e-b",
        "over-3": "a-e",
    }


def test_advice_says_why_an_item_cannot_be_tried(player, advice):
    assert advice("weapon/sabre")["verdict"] == "no_fighter"
    build_for(player, **WINNER)
    assert (advice("weapon/maul")["verdict"], advice("spell/ember")["verdict"]) == ("fitted", "no_slot")
    points = advice("wheel/gilded")
    assert (points["verdict"], points["refit"]) == ("over_budget", None) and "over the budget" in points["detail"]
    close_house()
    assert advice("weapon/sabre")["verdict"] == "no_field"
    delete("weapon", "maul")
    release()
    assert "Mend" in advice("weapon/sabre")["detail"]
