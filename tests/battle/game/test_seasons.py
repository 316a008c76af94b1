import json
import re
from functools import partial
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import Sum
from django.utils import timezone

from accounts.models import AdminAct, Notice, Payment, PlayerStats, Season, SeasonPlace, Standing, Tally, User
from accounts.players import season_closing
from accounts.players.export import everything_about
from accounts.players.friends import befriend
from accounts.players.membership import delete_account
from accounts.players.progress import record_gauntlet
from accounts.players.refusals import NotAllowed
from accounts.players.season_closing import Overtaken, close_season, take_step
from accounts.players.seasons import current_season
from accounts.players.wallet import balances
from battle.game.builds.ratings import Skill
from battle.game.seasons.ending import end_season
from tests.accounts.standings import recount, set_rating
from tests.battle.game.game import (
    WINNER,
    at_once,
    build_for,
    close_house,
    fight,
    give,
    ledger_adds_up,
    release,
    send,
    stats,
)
from tests.benchmarks.seed_players import seed_players
from tests.helpers import one_line, update
from workshop.store.releases.current import ReleasedContent

RATINGS = {"ann": 2000, "bob": 1600, "cat": 1600, "dan": 1200, "eve": 1000, "fay": 400}


def rate(user, points):
    set_rating(user, points, Skill(sigma=3).moved_to(points).mu, 3)
    return user


def end(number=1):
    return end_season(None, number, ReleasedContent.current().catalogue.tuning)


def acorns(users):
    return [balances(user)["eikels"] for user in users]


def archived(client, board="rating", number=1, **query):
    places, after = [], ""
    while after is not None:
        page = client.get(
            f"/api/v1/seasons/{number}/leaderboards/{board}", {**query, "after": after, "limit": 2}
        ).json()
        places += [(item["rank"], item["username"]) for item in page["items"]]
        after = page["next"]
    return places


def tallies_are_exact():
    def tallies():
        return set(Tally.objects.exclude(players=0).values_list("board", "node", "players"))

    kept = tallies()
    for board in ("level", "rating", "gauntlet"):
        recount(board)
    return kept == tallies()


@pytest.fixture
def field(new_player):
    """Their average is 1300. The prizes are for place 1, place 2, the top two thirds and the rest."""
    update("tuning", "tuning", season_top_places=2, season_share_percent=66)
    release()
    return [rate(new_player(name), points) for name, points in RATINGS.items()]


@pytest.fixture
def short_steps(monkeypatch):
    """So that a handful of players is closed like a crowd, in many steps after the request."""
    monkeypatch.setattr(season_closing, "PLAYERS_A_STEP", 2)
    monkeypatch.setattr("accounts.players.locking.PAUSE_SECONDS", 0)


def test_an_end_does_what_its_preview_said(field, admin, api_of, client):
    preview = api_of(admin).get("/api/v1/seasons/preview").json()
    assert (preview["number"], preview["middle"], preview["winners"]) == (1, 1300, [1, 2, 1, 2])
    assert send(api_of(admin), "seasons/1/end").json()["closed"]
    assert acorns(field) == [500, 250, 250, 100, 30, 30]
    assert preview["totals"] == {"eikels": sum(acorns(field))}
    assert sorted(archived(client)) == [(1, "ann"), (2, "bob"), (2, "cat"), (4, "dan"), (5, "eve"), (6, "fay")]
    live = [item["stats"]["rating"] for item in client.get("/api/v1/leaderboards/rating").json()["items"]]
    assert live == [Skill.of(stats(user)).points for user in field] == [1650, 1450, 1450, 1250, 1150, 850]
    assert stats(admin).rating is None and acorns([admin]) == [0]
    assert tallies_are_exact() and all(map(ledger_adds_up, field))
    assert (client.get("/api/v1/seasons").json()["current"], AdminAct.objects.get().admin) == (2, admin)


def test_an_archive_keeps_the_figures_of_its_day(field, client):
    ann = field[0]
    give(ann, xp=350)
    record_gauntlet(ann, 3, 80.25)
    end()
    give(ann, xp=5000)
    record_gauntlet(ann, 4, 10)
    end(2)
    assert [(place["season"], place["stats"]) for place in everything_about(ann)["seasons"][2:]] == [
        (2, {"rating": 1650}),
        (1, {"gauntlet_waves": 3, "gauntlet_seconds": 80.25}),
        (1, {"level": 3, "total_experience": 350}),
        (1, {"rating": 2000}),
    ]
    assert "80.25 s" in client.get("/rankings/seasons/1/gauntlet/").text
    assert (acorns([ann]), stats(ann).rating) == ([500], 1475)
    assert [client.get(f"/rankings/seasons/{number}/rating/").status_code for number in (0, 3, 10**30)] == [404] * 3


def test_only_those_who_began_a_match_in_a_season_win_its_prizes(field, admin, api_of, client_of):
    ann, bob, cat = field[:3]
    end()
    build_for(bob, shared=True)
    build_for(cat, **WINNER)
    close_house()
    fight(cat)
    urged = ["this season to win a prize" in client_of(user).get("/rankings/seasons/").text for user in (ann, bob, cat)]
    assert urged == [True, True, False]
    preview = api_of(admin).get("/api/v1/seasons/preview").json()
    assert (preview["winners"], preview["totals"]) == ([0, 1, 0, 0], {"eikels": 250})
    end(2)
    assert [payment.user for payment in Payment.objects.filter(key="season:2")] == [cat]
    first = api_of(ann).get("/api/v1/me/seasons").json()[1]
    assert (first["season"], first["board"], first["rank"], first["prize"]) == (2, "rating", 1, None)
    assert "Season 2 is over. You came in place 1." in client_of(ann).get("/notices/").text


def test_players_are_told_what_they_won_in_their_language(field, client_of, clock):
    ann, bob = field[:2]
    bob.settings.notifications = False
    bob.settings.save()
    end()
    assert "Season 1 is over. You came in place 1 and won 500 Acorns." in client_of(ann).get("/notices/").text
    assert "500 橡果" in client_of(ann).get("/notices/", headers={"Accept-Language": "zh-hans"}).text
    assert "Season 1, place 2" in client_of(bob).get("/wallet/").text and not bob.notices.exists()
    assert "You came in place 2." in client_of(bob).get("/play/").text
    clock.skip(days=8)
    assert "You came in place" not in client_of(bob).get("/play/").text
    assert "+250" in client_of(bob).get("/rankings/seasons/").text


def test_the_released_terms_hold_and_an_empty_prize_leaves_its_places_to_the_next(field):
    update("tuning", "tuning", season_champion_reward=0, season_rated_reward=0, season_pull=100)
    release()
    update("tuning", "tuning", season_top_reward=9999)
    end()
    assert acorns(field) == [250, 250, 250, 100, 0, 0]
    assert {stats(user).rating for user in field} == {1300}
    assert Notice.objects.count() == 6


def test_the_button_ends_only_the_season_and_terms_that_its_page_showed(field, admin, browser_of):
    tab, shown = browser_of(admin), ReleasedContent.current().number
    assert "from 2000 to 1650, and the lowest from 400 to 850" in one_line(tab.get("/workshop/seasons/"))
    assert "A release was published since" in tab.press("/workshop/seasons/1/end/", release=shown - 1)
    assert "Season 2 has not begun" in tab.press("/workshop/seasons/2/end/", release=shown)
    assert "Season 1 is over" in tab.press("/workshop/seasons/1/end/", release=shown)
    assert "Season 1 has already ended" in browser_of(admin).press("/workshop/seasons/1/end/", release=shown)
    assert (current_season(), acorns(field[:1])) == (2, [500])


@pytest.mark.django_db(transaction=True)
def test_of_several_ends_at_once_one_happens(field, admin, api_of):
    calls = [partial(send, api_of(admin), "seasons/1/end") for _ in range(4)]
    assert sorted(reply.status_code for reply in at_once(*calls)) == [200, 409, 409, 409]
    assert (current_season(), acorns(field[:1]), stats(field[0]).rating) == (2, [500], 1650)


def test_a_season_with_no_rated_player_ends_too(admin, client_of):
    assert "Nobody has a rating yet" in client_of(admin).get("/workshop/seasons/").text
    assert end().closed
    assert "Nobody was rated" in client_of(admin).get("/rankings/seasons/").text


def test_a_match_during_the_closing_counts_once_and_in_the_new_season(field, short_steps, new_player, client):
    ann, bob = field[:2]
    build_for(ann, **WINNER)
    defender = build_for(bob, shared=True)
    close_house()
    season = end()
    assert client.get("/api/v1/seasons/1/leaderboards/rating").status_code == 409
    assert "being counted" in client.get("/rankings/seasons/1/rating/").text
    with pytest.raises(NotAllowed, match="still being closed"):
        end(2)
    newcomer = rate(new_player("newcomer"), 3000)
    sides = []
    while not season.closed:
        sides += [fight(ann)] if season.steps in (0, 2, 6) else []
        take_step(season)
    assert len(sides) == 3 and all(side.rating_change for side in sides)
    assert stats(ann).rating == 1650 + sum(side.rating_change for side in sides)
    defender.refresh_from_db()
    assert defender.defends_at == stats(bob).rating == 1450 + bob.match_sides.aggregate(all=Sum("rating_change"))["all"]
    assert dict(season.places.filter(board="rating").values_list("user__username", "score")) == RATINGS
    assert season.places.get(user=ann, board="level").score == 0 < stats(ann).total_experience
    assert (stats(newcomer).rating, newcomer.season_places.count()) == (3000, 0)
    assert tallies_are_exact() and all(map(ledger_adds_up, field))


def test_a_defender_is_matched_at_their_new_rating(field):
    build = build_for(field[0], shared=True)
    end()
    build.refresh_from_db()
    assert build.defends_at == 1650


def test_ranks_equal_a_plain_count_whichever_step_a_tie_or_a_ban_falls_in(short_steps):
    seeded = seed_players(40)
    for number, user in enumerate(User.objects.filter(pk__in=seeded)):
        rate(user, 1000 + number % 5)
    standings = list(Standing.objects.exclude(user__in=seeded[::3]).values_list("board", "user", "score"))
    season = end()
    User.objects.filter(pk__in=seeded[::3]).update(banned_at=timezone.now())
    close_season()
    expected = {
        (board, user, score, 1 + sum(other == board and more > score for other, _, more in standings))
        for board, user, score in standings
    }
    assert set(season.places.values_list("board", "user", "score", "rank")) == expected
    assert set(Payment.objects.values_list("user", flat=True)) == set(seeded) - set(seeded[::3])


def test_an_archive_names_nobody_who_left_or_was_banned_and_keeps_the_other_ranks(field, client):
    end()
    delete_account(field[0])
    User.objects.filter(username="bob").update(banned_at=timezone.now())
    assert archived(client) == [(2, "cat"), (4, "dan"), (5, "eve"), (6, "fay")]
    for path in ("/rankings/seasons/", "/rankings/seasons/1/rating/", "/rankings/seasons/1/level/"):
        assert set(re.findall(r"@(\w{3})\b", client.get(path).text)) & {"ann", "bob", "cat"} == {"cat"}


def test_a_step_that_fails_leaves_nothing_and_a_stale_one_is_refused(field, short_steps, monkeypatch):
    stale = end()
    with monkeypatch.context() as broken:
        broken.setattr(season_closing, "notify_each", lambda *arguments: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            close_season()
    assert (Season.objects.get().stage, Payment.objects.count()) == ("rating", 0)
    with pytest.raises(Overtaken):
        take_step(stale)
    call_command("season", "end", 1, stdout=StringIO(), stderr=StringIO())
    assert acorns(field) == [500, 250, 250, 100, 30, 30]
    assert (Notice.objects.count(), SeasonPlace.objects.count(), stats(field[0]).rating) == (6, 12, 1650)
    assert set(PlayerStats.objects.values_list("season", flat=True)) == {2}


def test_the_command_previews_and_ends_once(field):
    def run(*arguments):
        call_command("season", *arguments, stdout=(output := StringIO()))
        return output.getvalue()

    assert "pay 250 eikels for places 2 to 2: 2 players" in run("preview")
    assert json.loads(run("preview", "--json"))["totals"] == {"eikels": 1160}
    assert (current_season(), run("end", 1)) == (1, "Season 1 is closed.\n")
    with pytest.raises(CommandError, match="already ended"):
        run("end", 1)


def test_the_friends_tab_ranks_among_friends_now_and_in_the_past(field, client_of, api_of):
    dan, eve = field[3:5]
    befriend(dan, eve)
    befriend(eve, dan)
    end()
    assert archived(api_of(eve), view="friends") == [(1, "dan"), (2, "eve")]
    for path in ("/rankings/rating/", "/rankings/seasons/1/rating/"):
        own = [
            re.search(r">#(\d).*?/ (\d)", client_of(eve).get(path, {"view": view}).text) for view in ("top", "friends")
        ]
        assert [found.groups() for found in own] == [("5", "6"), ("2", "2")]
