import json

from accounts.players.wallet import balances
from battle.models.matches import Mode
from tests.battle.game.game import LOSER, WINNER, build_for, close_house, fight, ledger_adds_up, release, send, stats
from tests.helpers import create, update
from workshop.content.catalogue import Catalogue


def left(api):
    limits = api.get("/api/v1/me/daily-limits").json()
    return [limits[name]["left"] for name in ("ladder", "defences", "gauntlet")]


def test_challenges_past_the_limit_are_rated_but_pay_nothing_until_the_next_day(clock, player, api_of):
    update("tuning", "tuning", paid_ladder_matches=2)
    release()
    build_for(player, **WINNER)
    api = api_of(player)
    assert left(api) == [2, 10, 3]
    matches = [send(api, "me/matches").json() for _ in range(3)]
    assert [(match["capped"], match["earned"]["xp"]) for match in matches] == [(False, 40), (False, 40), (True, 0)]
    assert matches[2]["rating_change"] > 0 and "Paid ladder matches a day: 2." in matches[2]["why_unpaid"]
    assert (left(api), balances(player)["eikels"], stats(player).total_experience) == ([0, 10, 3], 16, 80)
    clock.skip(days=1)
    assert left(api) == [2, 10, 3] and fight(player).gains["xp"] == 40 and ledger_adds_up(player)


def test_unpaid_fights_count_for_quests_but_not_for_achievements(player, api_of):
    update("tuning", "tuning", paid_ladder_matches=1, paid_gauntlet_runs=1)
    for counter in ("ladder_wins", "gauntlet_runs"):
        create("quest", counter, counter=counter, threshold=2)
    for counter in ("ladder_wins", "gauntlet_runs", "win_streak"):
        create("achievement", counter, counter=counter, threshold=2)
    release()
    build_for(player, **WINNER)
    for mode in (Mode.LADDER, Mode.GAUNTLET) * 2:
        fight(player, mode)
    goals = api_of(player).get("/api/v1/me/goals").json()
    assert sorted((goal["kind"], goal["progress"]) for goal in goals) == [("achievement", 1)] * 3 + [("quest", 2)] * 2


def test_defences_have_a_limit_of_their_own(player, rival, api_of, client_of):
    update("tuning", "tuning", paid_defences=1)
    release()
    close_house()
    build_for(player, **LOSER)
    build_for(rival, shared=True, **WINNER)
    last = [fight(player) for _ in range(2)][-1]
    assert (balances(rival)["beukenootjes"], balances(player)["beukenootjes"]) == (40, 60)
    assert (left(api_of(rival)), left(api_of(player))) == ([30, 0, 3], [28, 1, 3])
    assert "Paid defences a day: 1." in client_of(rival).get(last.get_absolute_url()).text


def test_a_release_from_before_the_limits_has_them(game):
    document = json.loads(game.catalogue.to_json())
    for name in ("paid_ladder_matches", "paid_defences"):
        del document["content"]["tuning"]["tuning"][name]
    tuning = Catalogue.from_json(json.dumps({**document, "format_version": 7}).encode()).tuning
    assert (tuning["paid_ladder_matches"], tuning["paid_defences"]) == (30, 10)
