from collections import Counter

import pytest

from accounts.players.wallet import balances
from battle.game.builds.details import LoadoutDetails
from battle.game.builds.keeping import save_build
from battle.game.ladder import fighting, retention
from battle.models import Match, MatchReplay, PlayerBuild, Replay
from battle.simulator import Matchup
from tests.battle.game.game import (
    FIERY,
    LOSER,
    WINNER,
    at_once,
    build_for,
    close_house,
    fight,
    house,
    ledger_adds_up,
    release,
    send,
    stats,
)
from tests.helpers import create, delete, update


def test_a_win_moves_both_ratings_and_pays(player, rival):
    close_house()
    build_for(player, **WINNER)
    build_for(rival, shared=True)
    side = fight(player)
    assert (side.result, side.score, side.gains["xp"], balances(player)["eikels"]) == ("win", 5, 40, 8)
    # Two new players in openskill's Plackett-Luce model end at mu 27.635 and 22.365, both with sigma 8.066.
    assert (stats(player).rating, stats(rival).rating, side.rating_change) == (1086, 954, 86)
    assert rival.builds.get().defends_at == 954 and rival.notices.count() == 1 and not rival.payments.exists()


def test_a_successful_defence_pays_the_defender(player, rival):
    close_house()
    build_for(player, **LOSER)
    build_for(rival, shared=True, **WINNER)
    assert fight(player).gains["resources"] == {"beukenootjes": 30}
    assert balances(rival)["beukenootjes"] == 40


def test_fifty_challenges_of_a_second_account_count_three_times(clock, player, rival, browser_of):
    close_house()
    build_for(player, shared=True, **WINNER)
    build_for(rival, shared=True)
    counted = [fight(player).match.counted for _ in range(3)]
    before = balances(player), stats(player).rating, stats(player).total_experience, stats(rival).rating
    counted += [fight(player).match.counted for _ in range(46)]
    page = browser_of(player).press("/play/ladder/")
    assert counted == [True] * 3 + [False] * 46 and "counts 3 times a day" in page
    assert not fight(rival).match.counted
    assert before == (balances(player), stats(player).rating, stats(player).total_experience, stats(rival).rating)
    assert player.match_sides.count() == 51
    clock.skip(days=1)
    assert fight(player).match.counted


def test_fresh_opponents_come_before_spent_ones_and_never_ones_own_build(player, rival):
    build_for(player, shared=True)
    build_for(rival, shared=True, **LOSER)
    sides = [fight(player) for _ in range(7)]
    assert Counter(side.rival for side in sides[:6]) == {rival.pk: 3, house("House Duellist").house_uid: 3}
    assert not sides[6].match.counted


def test_house_builds_step_aside_for_players_near_in_rating(player, new_player):
    build_for(player, **WINNER)
    others = [new_player(f"other{number}") for number in range(7)]
    for other in others:
        build_for(other, shared=True)
    PlayerBuild.objects.filter(owner__in=others[:2]).update(defends_at=3000)
    assert {fight(player).rival for _ in range(3)} <= {other.pk for other in others[2:]}


@pytest.mark.django_db(transaction=True)
def test_parallel_matches_keep_the_cap_and_the_ledger(player, rival):
    close_house()
    for user in (player, rival):
        build_for(user, shared=True)
    sides = at_once(*(lambda user=user: fight(user) for user in [player, rival] * 4))
    assert sum(side.match.counted for side in sides) == 3
    assert ledger_adds_up(player) and ledger_adds_up(rival) and player.builds.get().matches == 3


@pytest.mark.parametrize("field", ["seed", "xp", "result", "opponent", "map_id"])
def test_a_request_cannot_choose_anything(player, api_of, field):
    build_for(player)
    assert send(api_of(player), "me/matches", **{field: 1}).status_code == 422
    assert not Match.objects.exists()


def test_the_seed_repeats_the_match(player, game):
    build_for(player, **FIERY)
    match = fight(player).match
    a, b = (
        {"id": str(side.pk), **LoadoutDetails(game.catalogue, side.lineup.loadout).loadout.values}
        for side in match.sides.order_by("pk")
    )
    again = Matchup(game.catalogue, a, b, map_id=match.map_id).run(duels=5, seed=match.seed)
    assert again.ticks.tolist() == [duel["ticks"] for duel in match.duels]


def test_a_build_edited_during_its_match_settles_nothing(player, game, api_of, monkeypatch):
    build, settle = build_for(player, **WINNER), fighting.settle_ladder

    def edit_first(user, fought):
        save_build(user, game, build, "Mine", "", {**LoadoutDetails.of(build, game).loadout.values, **LOSER})
        return settle(user, fought)

    monkeypatch.setattr(fighting, "settle_ladder", edit_first)
    assert send(api_of(player), "me/matches").status_code == 409
    assert not Match.objects.exists() and not Replay.objects.exists()


def test_replays_stay_for_the_last_twenty_matches_and_saved_ones(player, api_of):
    build_for(player, **WINNER)
    api, saved, dropped = api_of(player), fight(player), fight(player)
    assert send(api, f"me/matches/{saved.match_id}", "patch", saved=True).json()["saved"]
    latest = [fight(player).match_id for _ in range(retention.LATEST_KEPT)]
    assert set(MatchReplay.objects.values_list("match", flat=True)) == {saved.match_id, *latest}
    old = api.get(f"/api/v1/me/matches/{dropped.match_id}").json()
    assert (old["seed"], old["result"], old["watchable_duels"]) == (dropped.match.seed, "win", [])
    assert send(api, f"me/matches/{dropped.match_id}", "patch", saved=True).status_code == 409
    send(api, f"me/matches/{saved.match_id}", "patch", saved=False)
    assert Replay.objects.count() == retention.LATEST_KEPT


def test_every_duel_replays_as_fought_after_its_weapon_is_gone(player, api_of, client):
    build_for(player, **WINNER)
    match, api = fight(player).match, api_of(player)
    delete("weapon", "maul")
    release()
    for index, duel in enumerate(match.duels):
        links = api.get(f"/api/v1/me/matches/{match.pk}/duels/{index}").json()
        replay = client.get(links["data"]).json()
        assert (replay["ticks"], replay["winner"]) == (duel["ticks"], 0)
    assert api.get(f"/api/v1/me/matches/{match.pk}/duels/5").status_code == 404


def test_another_engine_version_leaves_only_the_stored_replay(player, api_of):
    build_for(player)
    key = fight(player).match_id
    Match.objects.update(engine_version=0)
    assert api_of(player).get(f"/api/v1/me/matches/{key}").json()["watchable_duels"] == [MatchReplay.objects.get().duel]


def test_why_you_lost_names_what_hurt_most(player, rival, browser_of):
    close_house()
    build_for(player)
    build_for(rival, shared=True, **WINNER)
    page = browser_of(player).press("/play/ladder/")
    assert "Why you lost" in page and "What hurt most: Maul" in page and "without spells" in page


def test_the_gauntlet_pays_for_its_first_runs_and_always_keeps_the_best(player, api_of):
    update("tuning", "tuning", paid_gauntlet_runs=1)
    create("enemy", "titan", hp=100_000, contact_damage=1000, speed=30, radius=3)
    create("wave", "last", name="The End", number=2, groups=[{"enemy": "titan", "count": 3, "interval": 0}])
    release()
    build_for(player, **WINNER)
    first, second = (send(api_of(player), "me/matches", mode="gauntlet").json() for _ in range(2))
    assert (first["score"], first["earned"]["resources"], second["earned"]["resources"]) == (1, {"hout": 1}, {})
    assert first["why_lost"][0] == "You fell in wave 2, The End." and "Only the first" in second["why_unpaid"]
    assert (stats(player).gauntlet_waves, stats(player).rating) == (1, None)
    assert stats(player).gauntlet_seconds == min(run["duels"][0]["seconds"] for run in (first, second))


def test_the_endless_run_raises_the_best_but_not_the_pay(player, api_of, client_of):
    update("tuning", "tuning", endless_waves=1, endless_growth=3)
    update("enemy", "mite", speed=20)
    release()
    build_for(player, **WINNER)
    run = send(api_of(player), "me/matches", mode="gauntlet").json()
    [duel] = run["duels"]
    assert (run["result"], run["earned"]["resources"], duel["own_hp"]) == ("win", {"hout": 1}, 0)
    assert stats(player).gauntlet_waves == run["score"] == 1 + duel["endless_waves"] > 3
    words = f"wave {run['score'] + 1}, First Wave, with enemies {100 * (3 ** run['score'] - 1)}% stronger."
    assert run["why_lost"][0] == f"The endless run ended in {words}"
    replay = MatchReplay.objects.get().replay.document
    assert [wave.get("strength") for wave in replay["waves"]] == [None, *(3**n for n in range(1, run["score"] + 1))]
    assert replay["waves_cleared"] == run["score"] and not replay["truncated"]
    page = client_of(player).get(player.match_sides.get().get_absolute_url()).text
    assert f"Endless waves cleared: {duel['endless_waves']}" in page and "How the run ended" in page


def test_a_house_build_that_left_the_game_keeps_its_name_in_a_match(player, client_of):
    build_for(player)
    side = fight(player)
    delete("build", "duellist")
    release()
    page = client_of(player).get(side.get_absolute_url()).text
    assert "House Duellist" in page and "A private build" not in page
