import random

import pytest
from django.db import connection

from accounts.models import Standing, Tally, User
from accounts.players.boards.listing import View, listing
from accounts.players.boards.ranks import MAX_SCORE, board_size, rank_of, set_score
from accounts.players.phrases import phrase
from accounts.players.progress import record_gauntlet
from accounts.players.wallet import pay
from tests.accounts.standings import recount, set_rating
from tests.benchmarks.seed_players import seed_players


def walk(board, view, viewer, limit):
    """Every (rank, name) from the view's start to the board's end."""
    places, after = [], ""
    while after is not None:
        found = listing(board, view, viewer, after, limit)
        places += [(place.rank, place.player.username) for place in found.places]
        after = found.next
    return places


def test_rank_2_above_30_ties_sees_the_leader_and_paging_repeats_nobody(api_of, player, new_player):
    pay(new_player("leader"), "a", phrase("Gift"), {}, 500)
    pay(player, "a", phrase("Gift"), {}, 400)
    tied = [(3, new_player(f"tied{number}").username) for number in range(30)]
    game, seen, after = api_of(player), [], ""
    while after is not None:
        page = game.get("/api/v1/leaderboards/level", {"view": "around", "limit": 7, "after": after}).json()
        seen += [(item["rank"], item["username"]) for item in page["items"]]
        after = page["next"]
    assert seen == [(1, "leader"), (2, "player"), *tied]
    assert page["players"] == 32


def test_ranks_equal_a_plain_count_after_any_moves_and_departures(db):
    dice = random.Random(1)
    users = list(User.objects.filter(pk__in=seed_players(40)))
    edges = [0, 1, 15, 16, 17, 255, 256, 4096, MAX_SCORE - 1, MAX_SCORE]
    for _ in range(150):
        set_score("level", dice.choice(users), dice.choice([*edges, dice.getrandbits(dice.randint(1, 40))]))
    for _ in range(5):
        users.pop().delete()
    rows = list(Standing.objects.filter(board="level").order_by("-score", "id"))
    expected = [(1 + sum(other.score > row.score for other in rows), row.user.username) for row in rows]
    assert walk("level", View.TOP, None, 4) == expected
    for index, row in enumerate(rows):
        assert rank_of(row) == expected[index][0]
        assert walk("level", View.AROUND, row.user, 20) == expected[max(index - 5, 0) :]
    kept = set(Tally.objects.filter(board="level").exclude(players=0).values_list("node", "players"))
    recount("level")
    assert (kept, board_size("level")) == (set(Tally.objects.filter(board="level").values_list("node", "players")), 35)


def test_friends_are_ranked_among_themselves(player, friend, stranger):
    for user, points in ((player, 900), (friend, 1000), (stranger, 1100)):
        set_rating(user, points, points / 40, 3)
    assert walk("rating", View.FRIENDS, player, 1) == [(1, "friend"), (2, "player")]


def test_the_gauntlet_keeps_the_best_by_waves_then_time(player, friend, stranger):
    runs = [(0, 5), (3, 90), (3, 90), (2, 10), (3, 80)]
    assert [record_gauntlet(player, *run) for run in runs] == [False, True, False, False, True]
    record_gauntlet(friend, 3, 80.01)
    record_gauntlet(stranger, 4, 900)
    assert walk("gauntlet", View.TOP, None, 5) == [(1, "stranger"), (2, "player"), (3, "friend")]


def test_visitors_see_the_top_and_the_unranked_are_told_how_to_join(client, client_of, player):
    assert client.get("/api/v1/leaderboards/rating").json() == {"players": 0, "items": [], "next": None}
    assert client.get("/api/v1/leaderboards/level?view=around").status_code == 401
    assert client.get("/rankings/level/?view=friends").status_code == 302
    assert "Play a ladder match" in client_of(player).get("/rankings/rating/?view=around").text


@pytest.mark.sqlite  # It counts the steps of SQLite's virtual machine.
def test_ten_times_the_players_is_under_twice_the_databases_work(client_of, player, friend):
    client = client_of(player)
    set_rating(player, 900, 22, 3)
    paths = [f"/rankings/{board}/?view={view}" for board in ("level", "rating") for view in View]
    paths += ["/players/player/", "/friends/?q=fri", "/friends/?q=风小", "/friends/?q=nobody"]

    def work(path):
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 10)
        assert client.get(path).status_code == 200
        connection.connection.set_progress_handler(None, 0)
        return len(steps)

    seed_players(500)
    few = {path: work(path) for path in paths}
    seed_players(4500)
    assert not [path for path in paths if work(path) > 2 * few[path]]
