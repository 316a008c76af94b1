from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection
from django.db.models import Sum
from django.utils.translation import get_language, gettext_lazy

from accounts.models import LedgerEntry, Role, User
from accounts.players.boards.ranks import ahead_and_tied
from accounts.players.daily import claim, next_reset, todays_login
from accounts.players.membership import change_role
from accounts.players.phrases import phrase
from accounts.players.progress import bump, fresh_stats, record_achievement
from accounts.players.refusals import NotAllowed
from accounts.players.wallet import CannotAfford, balances, charge, exchange, pay

GIFT = phrase("Gift")


def at_once(count, action):
    """What each call returned, or False where the rules refused it."""
    barrier = Barrier(count)

    def run(number):
        barrier.wait()
        try:
            return action(number)
        except NotAllowed:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


@pytest.mark.parametrize(("xp", "level", "over"), [(109, 1, 109), (110, 2, 0), (350, 3, 0), (741, 4, 1)])
def test_levels_follow_the_formula(player, xp, level, over):
    assert pay(player, "a", GIFT, {}, xp).levels_gained == level - 1
    stats = fresh_stats(player)
    assert (stats.level, stats.experience, stats.total_experience) == (level, over, xp)
    assert player.notices.count() == (level > 1)


def test_a_key_pays_once(player, stranger):
    assert pay(player, "key", GIFT, {"eikels": 5}, 10)
    assert pay(player, "key", GIFT, {"eikels": 5}, 10) is None
    assert pay(stranger, "key", GIFT, {"eikels": 5})
    assert (balances(player)["eikels"], fresh_stats(player).total_experience) == (5, 10)


def test_a_price_is_taken_whole_or_not_at_all(player):
    pay(player, "a", GIFT, {"eikels": 5, "hout": 1})
    with pytest.raises(CannotAfford, match="Wood: you need 2 more"):
        charge(player, "b", GIFT, {"eikels": 5, "hout": 3})
    assert (balances(player)["eikels"], player.payments.count()) == (5, 1)


def test_counters_and_achievements(player):
    bump(player, quests_completed=1)
    bump(player, quests_completed=1, items_collected=3)
    assert (fresh_stats(player).quests_completed, player.stats.items_collected) == (2, 3)
    assert [record_achievement(player, "first") for _ in range(2)] == [True, False]


def test_two_80_coin_purchases_at_once_from_100_leave_20(transactional_db, player):
    pay(player, "start", GIFT, {"eikels": 100})
    receipts = at_once(2, lambda number: charge(player, f"buy:{number}", GIFT, {"eikels": 80}))
    assert (sum(map(bool, receipts)), balances(player)["eikels"]) == (1, 20)


def test_in_parallel_balances_equal_the_ledger_and_a_day_pays_once(transactional_db, player):
    def play(number):
        user = User.objects.get(pk=player.pk)
        claim(todays_login(user), {"eikels": 7})
        for turn in range(4):
            pay(user, f"{number}:{turn}", GIFT, {"beukenootjes": 15}, 10)
            exchange(user, f"{number}:{turn}", 1)

    at_once(8, play)
    summed = dict(LedgerEntry.objects.order_by().values_list("resource_type").annotate(Sum("change")))
    assert summed == {"eikels": 39, "beukenootjes": 160}
    assert summed.items() <= balances(player).items()
    assert (fresh_stats(player).total_experience, ahead_and_tied("level", 320)) == (320, (0, 1))


def test_two_admins_stepping_down_at_once_leave_one(transactional_db, new_player):
    admins = [new_player(name, role=Role.ADMIN) for name in ("one", "two")]
    at_once(2, lambda number: change_role(admins[number], Role.PLAYER))
    assert User.objects.filter(role=Role.ADMIN).count() == 1


def test_the_exchange_goes_both_ways_and_a_resent_form_counts_once(client_of, player):
    pay(player, "a", GIFT, {"beukenootjes": 35})
    client, order = client_of(player), {"acorns": 3, "direction": 1, "key": uuid4()}
    for _ in range(2):
        client.post("/wallet/", order)
    assert "you need 25 more" in client.post("/wallet/", order | {"key": uuid4()}).text
    client.post("/wallet/", {"acorns": 1, "direction": -1, "key": uuid4()})
    assert list(balances(player).values()) == [2, 15, 0, 0, 0, 0]


def test_the_ledger_pages_and_reads_in_the_readers_language(client_of, api_of, player):
    for day in range(22):
        pay(player, str(day), phrase(gettext_lazy("Level %(level)s"), level=get_language), {"mest": 1})
    client = client_of(player)
    first = client.get("/wallet/", headers={"Accept-Language": "zh-hans"})
    rest = client.get(f"/wallet/?before={first.context['older']}")
    assert (first.text.count("zh-hans 级"), rest.text.count("Level en")) == (20, 2)
    [latest] = api_of(player).get("/api/v1/me/ledger?limit=1").json()
    assert latest["entries"] == [{"resource_type": "mest", "change": 1, "balance": 22}]


def test_claims_at_2359_and_0001_make_a_streak_of_two_and_no_third(clock, settings, new_player):
    settings.TIME_ZONE = "Asia/Shanghai"
    clock.now = datetime(2030, 3, 1, 15, 59, tzinfo=UTC)
    user = new_player("owl")
    assert next_reset() == datetime(2030, 3, 1, 16, tzinfo=UTC)
    assert claim(todays_login(user), {"eikels": 1})
    clock.skip(minutes=2)
    assert claim(todays_login(user), {"eikels": 1})
    clock.skip(hours=9)  # Past midnight in UTC, but not on the site.
    assert claim(todays_login(user), {"eikels": 1}) is None
    assert (todays_login(user).streak, balances(user)["eikels"]) == (2, 2)


def test_any_visit_continues_the_streak_and_a_missed_day_ends_it(clock, client_of, player):
    client = client_of(player)
    for days in (1, 1, 2):
        clock.skip(days=days)
        client.get("/rankings/")
    assert list(player.logins.order_by("date").values_list("streak", flat=True)) == [1, 2, 3, 1]


def test_a_game_client_exchanges_once_a_key_and_never_into_debt(api_of, player):
    pay(player, "a", GIFT, {"beukenootjes": 25})
    game = api_of(player)
    replies = [
        game.post("/api/v1/me/exchange", {"acorns": 2, "key": key}, content_type="application/json") for key in "aab"
    ]
    assert [reply.status_code for reply in replies] == [200, 200, 409]
    assert (replies[1].json()["eikels"], balances(player)["beukenootjes"]) == (2, 5)
