import io
import json
from datetime import datetime

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts.players.wallet import balances
from battle.models import Job
from tests.accounts.conftest import clock, new_player  # noqa: F401
from tests.battle.game.game import CONTENT, release, send, stats
from tests.battle.lab.work import exported, finished, report_page, result_of, work
from tests.helpers import create, delete, update
from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.opening import open_draft
from workshop.store.starter import starter_uid
from workshop.store.writing import Change, write


@pytest.fixture
def game(db):
    """The maul is free and always wins. The sabre and the gilded wheel cost 80 acorns each."""
    write(Draft(), None, [Change(kind, values) for kind, values in CONTENT], Origin.API)
    release()


def command(*arguments):
    out = io.StringIO()
    call_command("forecast", *arguments, stdout=out, stderr=io.StringIO())
    return out.getvalue()


def goal(kind, counter, **values):
    """With a fixed uid, since that draws a quest's lot."""
    change = Change(kind, {"id": counter, "counter": counter, **values}, starter_uid(f"{kind}.{counter}"))
    write(Draft(), None, [change], Origin.STARTER)


def every_sort_of_reward():
    update("tuning", "tuning", paid_ladder_matches=4, paid_gauntlet_runs=1, daily_quests=3, daily_streak_days=3)
    for counter, threshold, resource in [
        ("ladder_wins", 5, "steen"),
        ("duels_won", 12, "mest"),
        ("clean_sweeps", 2, "steen"),
        ("gauntlet_runs", 2, "potgrond"),
        ("items_bought", 1, "mest"),
    ]:
        goal("quest", counter, threshold=threshold, reward_resource=resource)
    for counter, threshold in [
        ("ladder_matches", 10),
        ("win_streak", 9),
        ("waves_cleared", 3),
        ("best_wave", 1),
        ("login_streak", 3),
        ("level", 4),
        ("quests_completed", 6),
        ("items_bought", 3),
    ]:
        goal("achievement", counter, threshold=threshold, reward_xp=33, reward_resource="hout")
    create("screw", "stone", price=25, price_resource="steen")
    create("screw", "wooden", price=45, price_resource="hout")
    create("screw", "late", price=300, unlock_level=5)
    create("screw", "dear", price=5000)


def test_it_equals_a_player_who_really_plays_through_the_api(game, clock, new_player, api_of):  # noqa: F811
    every_sort_of_reward()
    release()
    forecast = result_of("forecast", days=6, matches=5, gauntlet_runs=2)
    clock.now = datetime.fromisoformat(forecast["habits"]["regular"]["first_day"] + "T12:00Z")
    user = new_player("regular")
    api, held = api_of(user), balances(user)
    assert send(api, "me/builds", name="Mine", loadout={"weapon_id": "maul"}).status_code == 201
    # A house build holds the sabre, so it is bought first.
    for_sale = [item.split(".") for item in sorted(forecast["unlocks"], key=lambda item: item != "weapon.sabre")]
    unlocks = dict.fromkeys(forecast["unlocks"])
    for day in forecast["days"]:
        send(api, "me/daily-reward")
        matches = [send(api, "me/matches", mode=mode).json() for mode in ["ladder"] * 5 + ["gauntlet"] * 2]
        while any(send(api, "me/items", kind=kind, id=key).status_code == 201 for kind, key in for_sale):
            pass
        owned = api.get("/api/v1/me/items").json()
        unlocks |= {
            f"{kind}.{key}": unlocks[f"{kind}.{key}"] or day["day"] for kind, key in for_sale if key in owned[kind]
        }
        held = {name: amount + day["income"][name] - day["spending"][name] for name, amount in held.items()}
        wins = sum(match["result"] == "win" for match in matches[:5])
        really = stats(user).level, stats(user).total_experience, sum(map(len, owned.values())), wins, balances(user)
        assert really == (day["level"], day["xp"], day["owned"], day["wins"], held), day["day"]
        clock.skip(days=1)
    assert unlocks == forecast["unlocks"] and len(set(unlocks.values())) >= 4
    assert user.achievements.count() == 8


def test_players_field_what_they_buy_and_win_more_with_it(game):
    update("weapon", "maul", price=400)
    create("build", "bully", weapon_id="sabre", top_id="gilded")
    update("weapon", "sabre", base_damage=40, price=100_000)
    life = result_of("forecast", days=12, matches=6)["habits"]["regular"]
    bought = life["unlocks"]["weapon.maul"]
    assert 1 < bought < 10
    fielded = [fighter["day"] for fighter in life["fighters"] if fighter["loadout"]["weapon_id"] == "maul"]
    assert fielded[0] == bought + 1
    assert life["days"][0]["wins"] < 3 and life["days"][-1]["wins"] == 6


def test_it_names_what_is_out_of_reach_or_of_no_use(game, designer, client_of):
    create("screw", "late", name="Late Screw", unlock_level=99)
    create("screw", "stony", name="Stony Screw", price=1, price_resource="steen")
    create("achievement", "far", name="Far Goal", counter="best_wave", threshold=50)
    create("achievement", "social", counter="friends")
    job = finished("forecast", days=5)
    assert job.result["out_of_reach"] == {
        "items": {"screw.late": "level", "screw.stony": "price"},
        "goals": ["achievement.far"],
        "resources": ["steen"],
    }
    assert job.result["no_use"] == ["hout"] and job.result["habits"]["regular"]["owns_all_on"] is None
    delete("screw", "late")
    page = report_page(client_of(designer), job).text
    for words in ("Late Screw", "Far Goal", "Stone: the shop asks", "Wood: players earn it", "at most 6 matches"):
        assert words in page


def test_coins_that_buy_nothing_at_this_level_are_exchanged(game):
    update("weapon", "sabre", price=500, price_resource="beukenootjes")
    create("screw", "late", price=5000, unlock_level=50)
    found = result_of("forecast", days=4, matches=0)
    # Day 3 brings the acorns to 50 + 60 + 70 and a level's 25. The wheel took 80, and 50 more make 500 beechnuts.
    assert (found["unlocks"]["wheel.gilded"], found["unlocks"]["weapon.sabre"]) == (2, 3)
    assert found["out_of_reach"]["resources"] == []


def test_the_command_follows_the_habit_and_repeats_itself(game):
    first, again = (json.loads(command("--days=8", "--matches=2", "--seed=3", "--json")) for _ in range(2))
    assert first["days"] == again["days"] and [day["day"] for day in first["days"]] == [*range(1, 9)]
    assert first["unlocks"].keys() == {"wheel.gilded", "weapon.sabre", "shaft.veteran"}
    played = {name: sum(day["matches"] for day in life["days"]) for name, life in first["habits"].items()}
    assert 0 < played["casual"] < 8 and (played["regular"], played["keen"]) == (16, 48)
    assert "Earned but of no use: hout" in command("--days=2")
    with pytest.raises(CommandError, match=r"days: .*365"):
        command("--days=366")


def test_a_branch_is_compared_with_the_draft_through_a_rename(game, designer, client_of):
    call_command("branch", "create", "dearer", stdout=io.StringIO())
    sabre = Draft().entry("weapon", "sabre")
    write(open_draft("dearer"), None, [Change("weapon", {"id": "sword", "price": 600}, uid=sabre["uid"])], Origin.API)
    found = json.loads(command("--branch=dearer", "--days=10", "--json"))
    delay = found["unlocks"]["weapon.sword"] - found["before"]["unlocks"]["weapon.sabre"]
    assert delay > 0 and found["before"]["days"] == result_of("forecast", days=10)["days"]
    client, form = client_of(designer), "/b/dearer" + reverse("lab_new", args=["forecast"])
    assert '<option value="draft" selected>' in client.get(form).text
    report = client.post(form, {"against": "draft", "days": 10}).url
    work()
    assert f"(+{delay})" in client.get(report).text
    rows = exported(client, Job.objects.latest("pk"))
    assert len(rows) == 2 * 3 * 10 and "weapon.sword" in " ".join(row["unlocks"] for row in rows).split()


def test_a_game_with_nobody_to_fight_or_nothing_to_fight_with_still_pays_its_daily_reward(game):
    delete("wave", "first")
    for build in ("default_blade", "duellist"):
        delete("build", build)
    alone = result_of("forecast", days=3)["days"]
    update("chassis", "standard_chassis", price=100_000)
    unarmed = result_of("forecast", days=3)["days"]
    assert [(day["matches"], day["xp"]) for day in alone + unarmed] == [(0, 40), (0, 80), (0, 120)] * 2


def test_with_the_starter_ten_matches_a_day_buy_something_at_once_and_everything_in_30_to_60_days(shipped_starter):
    found = result_of("forecast", days=60)
    regular = found["habits"]["regular"]
    assert regular["first_purchase_on"] == 1 and 30 <= regular["last_level_on"] <= regular["owns_all_on"] <= 60
    assert found["habits"]["keen"]["days"][0]["level"] < 6 < found["last_level"] / 2
    assert found["no_use"] == found["out_of_reach"]["resources"] == []
