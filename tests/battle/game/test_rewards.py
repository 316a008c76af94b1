from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from accounts.models import PlayerStats
from accounts.players.friends import befriend
from accounts.players.wallet import balances
from battle.game.rewards.daily import claim_daily_reward
from battle.game.rewards.goals import quests_on, task_of
from tests.battle.game.game import LOSER, WINNER, at_once, build_for, fight, ledger_adds_up, release, send, stats
from tests.helpers import create, update
from workshop.specs.enums import Counter
from workshop.store.writing import Refused


def test_claims_either_side_of_midnight_make_a_streak_of_two_and_no_third_reward(clock, settings, new_player, api_of):
    settings.TIME_ZONE = "Asia/Shanghai"
    clock.now = datetime(2030, 3, 1, 15, 59, tzinfo=UTC)
    user = new_player("night_owl")
    api = api_of(user)
    first = send(api, "me/daily-reward").json()
    clock.skip(minutes=2)
    second = send(api, "me/daily-reward").json()
    assert [(claim["streak"], claim["amount"]) for claim in (first, second)] == [(1, 50), (2, 60)]
    assert datetime.fromisoformat(second["resets_at"]) == datetime(2030, 3, 2, 16, tzinfo=UTC)
    assert send(api, "me/daily-reward", date="2030-03-03", time_zone="Pacific/Kiritimati").status_code == 409
    assert balances(user)["eikels"] == 110


def test_the_daily_reward_stops_growing_and_restarts_after_a_gap(clock, new_player):
    update("tuning", "tuning", daily_streak_days=3, daily_xp=0)
    catalogue, user, paid = release().catalogue, new_player("regular"), []
    for days in (0, 1, 1, 1, 2):
        clock.skip(days=days)
        paid.append(claim_daily_reward(user, catalogue)["resources"]["eikels"])
    assert paid == [50, 60, 70, 70, 50]


@pytest.mark.django_db(transaction=True)
def test_parallel_claims_pay_once(player, api_of):
    clients = [api_of(player) for _ in range(4)]
    answers = at_once(*(lambda api=api: send(api, "me/daily-reward").status_code for api in clients))
    assert sorted(answers) == [200, 409, 409, 409]
    assert balances(player)["eikels"] == 50 and ledger_adds_up(player)


def test_the_home_page_shows_the_streak_and_the_reset_time(clock, new_player, browser_of):
    page = browser_of(new_player("early_bird")).press("/play/daily-reward/")
    assert "1-day streak" in page and "The next day starts in 12\xa0hours" in page and "00:00 UTC" in page
    assert "/play/daily-reward/" not in page


def test_unreleased_rewards_pay_nothing(player, api_of):
    update("tuning", "tuning", daily_reward=9999)
    create("achievement", "secret", counter="daily_rewards")
    assert send(api_of(player), "me/daily-reward").json()["earned"] == {
        "xp": 40,
        "resources": {"eikels": 50},
        "level": None,
        "goals": [],
    }


def test_a_quest_pays_once_a_day_and_counts_afresh(clock, player):
    create("quest", "twice", counter="ladder_matches", threshold=2, reward=7, reward_resource="mest")
    release()
    build_for(player, **WINNER)
    paid = []
    for days in (0, 0, 0, 1, 0):
        clock.skip(days=days)
        paid.append(fight(player).gains["resources"].get("mest", 0))
    assert paid == [0, 7, 0, 0, 7]
    assert stats(player).quests_completed == 2


def test_one_reward_may_lead_to_a_level_and_another_achievement(player, api_of):
    create("achievement", "claimer", name="Claimer", counter="daily_rewards", reward_xp=310, reward=0)
    create("achievement", "third", name="Third", counter="level", threshold=3, reward_xp=0, reward_resource="steen")
    release()
    assert send(api_of(player), "me/daily-reward").json()["earned"] == {
        "xp": 350,
        "resources": {"eikels": 50 + 2 * 25, "steen": 10},
        "level": 3,
        "goals": ["Achievement earned: Claimer", "Achievement earned: Third"],
    }
    assert ledger_adds_up(player)


def test_a_flood_of_achievements_is_paid_as_one(player, api_of):
    for number in range(8):
        create("achievement", f"a{number}", counter="daily_rewards", reward_xp=1, reward_resource="mest")
    release()
    earned = send(api_of(player), "me/daily-reward").json()["earned"]
    assert (earned["goals"], earned["xp"], earned["resources"]["mest"]) == (["Achievements earned: 8"], 48, 80)
    assert (player.achievements.count(), player.notices.count()) == (8, 1) and ledger_adds_up(player)


def test_a_renamed_achievement_is_not_earned_again(player, api_of):
    create("achievement", "winner", counter="ladder_wins")
    release()
    build_for(player, **WINNER)
    assert len(fight(player).gains["goals"]) == 1
    update("achievement", "winner", id="victor")
    release()
    assert fight(player).gains["goals"] == []
    [goal] = api_of(player).get("/api/v1/me/goals").json()
    assert (goal["id"], goal["done"]) == ("victor", True)


def test_a_loss_ends_a_win_streak(player):
    create("achievement", "pair", counter="win_streak", threshold=2)
    release()
    earned = []
    for loadout in (WINNER, LOSER, WINNER, WINNER):
        build_for(player, **loadout)
        earned.append(len(fight(player).gains["goals"]))
    assert earned == [0, 0, 0, 1]


def test_goals_met_without_a_deed_are_paid(player, rival, client_of):
    create("achievement", "social", counter="friends")
    create("achievement", "patient", name="Patient", counter="play_minutes", threshold=30)
    release()
    befriend(rival, player)
    befriend(player, rival)
    assert player.achievements.count() == rival.achievements.count() == 1
    PlayerStats.objects.filter(user=player).update(play_time_minutes=30)
    assert "Achievement earned: Patient" in client_of(player).get("/play/achievements/").text


def test_quests_are_drawn_by_lot(clock):
    update("tuning", "tuning", daily_quests=2)
    for number in range(4):
        create("quest", f"q{number}")
    catalogue = release().catalogue
    days = [quests_on(catalogue, clock.now.date() + timedelta(days=day)) for day in range(60)]
    assert {len(quests) for quests in days} == {2}
    assert len({quest["id"] for quests in days for quest in quests}) == 4
    assert any(quest in next_day for quests, next_day in pairwise(days) for quest in quests)


def test_a_quest_cannot_use_a_lifetime_counter():
    with pytest.raises(Refused, match="only an achievement"):
        create("quest", "endless", counter="level")


def test_every_counter_has_its_own_wording():
    assert len({task_of(counter, 2) for counter in Counter}) == len(Counter)
