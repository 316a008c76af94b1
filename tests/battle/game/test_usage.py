"""What people play."""

import random

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from battle.game.ladder.usage import census
from battle.game.ladder.usage.census import census_is_due, ladder_usage, take_census
from battle.game.ladder.usage.figures import WinRecord
from battle.game.ladder.usage.votes import Votes
from battle.models import Census
from battle.models.matches import Mode
from tests.battle.game.game import LOSER, WINNER, build_for, fight, release
from tests.battle.game.rated_sides import crowd, played
from tests.helpers import create, delete, update

EMBERS = {"core_id": "plain", "deck": ["ember", "ember"]}


@pytest.fixture
def public(client):
    def rows(name="items", **query):
        return {" ".join(row["items"]): row for row in client.get("/api/v1/usage", query).json()[name]}

    return rows


def ban(user):
    User.objects.filter(pk=user.pk).update(banned_at=timezone.now())


def test_only_players_sides_of_rated_matches_count_by_release(player, game):
    build_for(player, **EMBERS, **WINNER)
    fight(player)
    fight(player, Mode.GAUNTLET)
    update("tuning", "tuning", win_xp=1)
    release()
    build_for(player, **LOSER)
    fight(player)
    usage = ladder_usage()

    def record(kind, key):
        return usage.of(kind, game.catalogue.entry(kind, key)["uid"]).record

    assert usage.total.record == record("shaft", "standard_shaft") == WinRecord(1, 0, 1)
    assert record("weapon", "maul") == record("spell", "ember") == WinRecord(1, 0, 0)
    assert record("weapon", "sabre") == WinRecord()
    assert ladder_usage(2).total.record == WinRecord(0, 0, 1)


def test_one_players_many_matches_weigh_as_ten(public):
    played(crowd("blade", 5), "l" * 10)
    played(crowd("maul", 4), "l" * 10, weapon_id="maul")
    played(crowd("grinder", 1), "w" * 800, weapon_id="maul")
    maul = public()["weapon.maul"]
    assert (maul["players"], maul["pick_rate"]["value"], maul["win_rate"]["value"]) == (5, 0.5, 0.2)
    assert maul["win_rate"]["low"] < 0.05 and maul["win_rate"]["high"] > 0.6


def test_a_player_who_switches_shares_out_one_vote_and_a_draw_counts_half(public):
    players = crowd("both", 5)
    played(players, "wdd", weapon_id="maul")
    played(players, "l")
    rows = public()
    assert [rows[f"weapon.{key}"]["pick_rate"]["value"] for key in ("maul", "basic_blade")] == [0.75, 0.25]
    assert rows["weapon.maul"]["win_rate"]["value"] == 0.67


@pytest.mark.parametrize(("players", "skill"), [(5, (1, 1)), (12, (0.3, 0.9)), (60, (8, 2))])
def test_intervals_hold_the_truth_however_unlike_the_players_are(players, skill):
    dice, held = random.Random(1), 0
    for _ in range(400):
        votes = Votes()
        for _ in range(players):
            chance, matches = dice.betavariate(*skill), dice.choice([1, 1, 2, 5, 40])
            votes.add(sum(dice.random() < chance for _ in range(matches)) / matches, matches)
        held += not votes.estimate().excludes(skill[0] / sum(skill))
    assert held >= 0.93 * 400


def test_what_few_people_play_shows_nowhere(public, client):
    def pages():
        return "".join(client.get(reverse("usage"), {"kind": kind}).text for kind in ("archetype", "weapon", "spell"))

    played(crowd("plain", 5), "wl")
    item_page = client.get("/shop/weapon/maul/").text
    played(crowd("secret", 4), "w" * 50, weapon_id="maul", **EMBERS)
    assert not {"weapon.maul", "spell.ember", "core.plain"} & set(public())
    assert list(public("archetypes")) == ["weapon.basic_blade"]
    assert "Maul" not in pages() and "Ember" not in pages()
    assert "Rates show once 5" in item_page and "Rates show once 5" in client.get("/shop/weapon/maul/").text
    played(crowd("fifth", 1), "w", weapon_id="maul", **EMBERS)
    assert "Maul" in pages() and "core.plain spell.ember" in public("archetypes")
    assert "Played by 5 people" in client.get("/shop/weapon/maul/").text


def test_an_archetype_is_a_core_and_its_main_action_through_a_rename(public):
    create("core", "wide", slots=4)
    create("spell", "frost")
    release()
    played(crowd("aaa", 3), "w", core_id="wide", deck=["frost", "ember", "frost"])
    played(crowd("bbb", 2), "l", core_id="wide", deck=["frost"], weapon_id="sabre")
    played(crowd("ccc", 5), "w", core_id="wide", weapon_id="sabre")
    update("spell", "frost", id="rime")
    release()
    shares = {key: row["pick_rate"]["value"] for key, row in public("archetypes").items()}
    assert shares == {"core.wide spell.rime": 0.5, "weapon.sabre": 0.5}
    delete("spell", "rime")
    release()
    assert list(public("archetypes")) == ["weapon.sabre"] and public()["core.wide"]["players"] == 10


def test_a_banned_players_matches_go_with_the_wins_that_they_gave(public):
    [cheat], honest = crowd("cheat", 1), crowd("honest", 5)
    played([cheat], "w" * 20)
    played(honest, "wl")
    played(honest, "www", rival=cheat.pk)
    assert public()["weapon.basic_blade"]["win_rate"]["value"] > 0.8
    ban(cheat)
    blade = public()["weapon.basic_blade"]
    assert (blade["players"], blade["win_rate"]["value"]) == (5, 0.5)


def test_deleted_accounts_are_no_voters():
    played([*crowd("here", 4), None, None], "w")
    usage = ladder_usage()
    assert (usage.players, usage.total.record.picks, usage.total.rates) == (4, 6, None)


def test_a_lucky_few_do_not_lead_and_a_patch_starts_afresh(public, client):
    played(crowd("lucky", 5), "w", weapon_id="maul")
    played(crowd("many", 30), "wwww" * 2 + "l", weapon_id="sabre")
    played(crowd("most", 40), "wll")
    assert list(public("archetypes", sort="wins")) == ["weapon.sabre", "weapon.maul", "weapon.basic_blade"]
    assert list(public("archetypes", limit=1, offset=1)) == ["weapon.basic_blade"]
    page = client.get(reverse("usage"), {"sort": "wins", "kind": "nonsense", "page": "x"}).text
    assert page.index("Sabre") < page.index("Maul")
    assert page.count("Wins more than most") == page.count("Wins less than most") == 1
    update("tuning", "tuning", win_xp=1)
    release()
    assert "Too early to tell" in client.get(reverse("usage"), {"release": "latest"}).text
    assert public(release=2) == {} != public(release=1)
    assert client.get("/api/v1/usage", {"release": 3}).status_code == 404


class TestALongLadder:
    @pytest.fixture(autouse=True)
    def players(self, monkeypatch, game):
        players = crowd("old", 6)
        played(players, "wwl", **EMBERS)
        self.on_the_spot = ladder_usage()
        monkeypatch.setattr(census, "SIDES_COUNTED_ON_THE_SPOT", 10)
        return players

    def test_it_gives_the_same_figures_without_counting_again(self, clock):
        assert census_is_due()
        assert ladder_usage() == ladder_usage(1) == self.on_the_spot.model_copy(update={"counted_at": clock.now})
        with CaptureQueriesContext(connection) as queries:
            ladder_usage()
        assert len(queries) == 2 and ladder_usage(7).players == 0

    def test_it_is_counted_again_soon_after_a_match_or_a_ban_and_else_hourly(self, clock, players):
        def due_after(minutes):
            Census.objects.update(seconds=0)
            clock.skip(minutes=minutes)
            return census_is_due()

        take_census()
        assert not due_after(59) and due_after(1)
        take_census()
        played(players, "w")
        assert not due_after(1) and due_after(1) and ladder_usage(1).total.record.picks == 18
        call_command("count_usage", verbosity=0)
        assert ladder_usage(1).total.record.picks == 24
        ban(players[0])
        assert due_after(2)
        take_census()
        assert ladder_usage().players == 5
