"""Many players at once. Only on PostgreSQL do their transactions overlap."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest
from django.db import connection
from django.db.models import Sum

from accounts.models import Payment, Season, User
from accounts.players import season_closing
from accounts.players.boards.ranks import set_score
from accounts.players.friends import befriend, part
from accounts.players.locking import players_locked
from accounts.players.refusals import NotAllowed
from accounts.players.wallet import exchange
from battle.game.builds.keeping import copy_build
from battle.game.ladder import retention
from battle.game.shop.buying import buy
from battle.game.shop.items import item_at
from battle.models import MatchReplay, MatchSide, PlayerBuild
from tests.battle.game.game import FIERY, LOSER, WINNER, at_once, build_for, fight, give, ledger_adds_up, stats
from tests.battle.game.test_opening import listings_are_exact, tag_ember
from tests.battle.game.test_seasons import end, rate, tallies_are_exact

PLAYERS, ROUNDS = 8, 5


def test_locking_more_players_while_holding_some_is_refused(player, rival):
    for more in ([rival.pk], [player.pk, rival.pk], []):
        with pytest.raises(RuntimeError, match="deadlock"), players_locked(player.pk), players_locked(*more):
            pass


def test_a_nested_change_that_fails_undoes_the_outer_one_and_its_tallies(player):
    with pytest.raises(NotAllowed), players_locked(player.pk):
        set_score("level", player, 17)
        with players_locked(player.pk):
            set_score("level", player, 4096)
            raise NotAllowed
    set_score("rating", player, 5)
    assert player.standings.get(board="level").score == 0 and tallies_are_exact()


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_locked_player_holds_up_only_changes_to_them_or_to_everybody(player, rival):
    build_for(rival)

    def goes_through(action):
        try:
            connection.cursor().execute("SET lock_timeout = 200")
            action()
        except Exception as error:
            assert "lock timeout" in str(error)
            return False
        finally:
            connection.close()
        return True

    with players_locked(player.pk), ThreadPoolExecutor(1) as elsewhere:
        give(player, xp=40)
        actions = partial(fight, rival), partial(befriend, rival, player), end
        assert list(elsewhere.map(goes_through, actions)) == [True, False, False]


@pytest.mark.django_db(transaction=True)
def test_matches_purchases_a_release_and_a_seasons_end_at_once_keep_every_ledger_exact(game, new_player, monkeypatch):
    monkeypatch.setattr(season_closing, "PLAYERS_A_STEP", 3)
    monkeypatch.setattr(season_closing, "SECONDS_GIVING_WAY", 0.1)
    monkeypatch.setattr(retention, "LATEST_KEPT", 2)
    users = [rate(new_player(f"player{number}"), 1200 + 10 * number) for number in range(PLAYERS)]
    builds = [build_for(user, shared=True, **(WINNER, LOSER, FIERY)[n % 3]) for n, user in enumerate(users)]
    for user in users:
        give(user, eikels=200, beukenootjes=100)
    first_ratings = {user: stats(user).rating for user in users}

    def play(user):
        for _ in range(ROUNDS):
            fight(user)

    def shop(number):
        user, other = (User.objects.get(pk=users[place].pk) for place in (number, number ^ 1))
        for turn in range(ROUNDS):
            with suppress(NotAllowed):
                buy(user, game.catalogue, item_at(game.catalogue, ("wheel.gilded", "weapon.sabre")[turn % 2]))
            exchange(user, f"turn{turn}", 1)
            copy_build(user, game, builds[number ^ 1])
            (part if turn % 2 else befriend)(user, other)

    def end_and_close():
        fight(users[0])
        with suppress(NotAllowed):
            end()
        season_closing.close_season()

    # A deadlock would raise in one of them.
    players = [*(partial(play, user) for user in users), *(partial(shop, number) for number in range(PLAYERS))]
    at_once(*players, end_and_close, end_and_close, tag_ember, partial(new_player, "newcomer"))

    season = Season.objects.get()
    assert season.closed and tallies_are_exact() and listings_are_exact() and all(map(ledger_adds_up, users))
    assert MatchSide.objects.filter(challenger=True).count() == PLAYERS * ROUNDS + 2
    kinds = Counter(key.partition(":")[0] for key in Payment.objects.values_list("key", flat=True))
    assert (kinds["season"], kinds["item"], kinds["exchange"]) == (PLAYERS, 2 * PLAYERS, ROUNDS * PLAYERS)
    for user in users:
        archived = season.places.get(user=user, board="rating").score
        changes = list(user.match_sides.order_by("id").values_list("rating_change", flat=True))
        # Its first matches led to the archived rating, and the rest to today's.
        assert (archived, stats(user).rating) in [
            (first_ratings[user] + sum(changes[:played]), season.drawn_in(archived) + sum(changes[played:]))
            for played in range(len(changes) + 1)
        ]
        assert stats(user).friends_count == user.friendships.count()
    rated = PlayerBuild.objects.aggregate(matches=Sum("matches"), copies=Sum("copies"))
    assert rated == {"matches": MatchSide.objects.filter(match__counted=True).count(), "copies": PLAYERS * ROUNDS}
    kept = MatchSide.objects.filter(keeps_replay=True).values_list("match", flat=True)
    assert set(MatchReplay.objects.values_list("match", flat=True)) == set(kept)
