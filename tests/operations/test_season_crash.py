from tests.operations.homes import Api, wait_for

# The process dies with a step's payments written and not yet committed.
KILLED_WHILE_PAYING = """
import os, signal
from django.core.management import call_command
from accounts.players import season_closing
from tests.benchmarks.seed_players import seed_players

seed_players(300)
notify_each = season_closing.notify_each

def notify_or_die(*arguments):
    if Notice.objects.exists():
        os.kill(os.getpid(), signal.SIGKILL)
    notify_each(*arguments)

season_closing.notify_each = notify_or_die
call_command("season", "end", 1)
"""
STATE = """
    from django.db.models import Sum
    season = Season.objects.get()
    places = list(season.places.filter(board="rating").select_related("season", "user__stats"))
    ratings = [place.user.stats.rating - season.drawn_in(place.score) for place in places]
    paid = [PlayerResource.objects.aggregate(n=Sum("amount"))["n"], LedgerEntry.objects.aggregate(n=Sum("change"))["n"]]
    counts = [Payment.objects.count(), Notice.objects.count(), len(places)]
    [season.closed, any(ratings), counts, paid, sum(place.prize["amount"] for place in places if place.rank)]
"""


def test_a_closing_that_was_killed_goes_on_by_itself_and_pays_once(ready_home):
    home = ready_home()
    assert home.attempt("shell", "-c", KILLED_WHILE_PAYING).returncode == -9
    closed, _, (payments, _, rated), _, _ = home.evaluate(STATE)
    assert not closed and 0 < payments < rated

    api = Api(home.serve("--no-worker").url, home.token)
    wait_for(lambda: api.get("seasons").json()["ended"][0]["closed"])
    closed, any_rating_is_off, counts, paid, due = home.evaluate(STATE)
    assert (closed, any_rating_is_off, counts, paid) == (True, False, [rated] * 3, [due] * 2)
