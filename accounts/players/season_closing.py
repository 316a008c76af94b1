"""The work that follows a season's end: carrying every player over, then ranking each board and paying the prizes.

It goes in short steps. Each is one transaction that also notes how far it came, so after a crash any process can go on.
"""

import time
from collections.abc import Callable
from functools import cache, partial

from django.db.models import F
from django.utils.translation import gettext_lazy as _

from accounts.models import Board, PlayerStats, Season, SeasonPlace
from accounts.models.resources import RESOURCE_NAMES
from accounts.models.seasons import CARRYING, STAGES
from accounts.players.boards.listing import rows_below
from accounts.players.boards.ranks import MAX_SCORE
from accounts.players.locking import giving_way, players_locked
from accounts.players.notices import notify_each
from accounts.players.phrases import Phrase, phrase
from accounts.players.seasons import carry_over, season_being_closed
from accounts.players.wallet import Payable, pay_each

PLAYERS_A_STEP = 100
# Ranking a place that wins nothing is far less work than carrying or paying a player.
PLAIN_PLACES_A_PLAYER = 4
SECONDS_GIVING_WAY = 2


class Overtaken(Exception):
    """Another process took this step first."""


def close_season(report: Callable[[Season], None] = lambda season: None) -> None:
    """Returns once no season is left to close, whichever process did the work."""
    while season := season_being_closed():
        try:
            while not season.closed:
                with giving_way():
                    take_step(season)
                report(season)
        except Overtaken:
            # Two processes would fill each other's pauses.
            time.sleep(SECONDS_GIVING_WAY)


def take_step(season: Season) -> None:
    if season.stage == CARRYING:
        _carry_some(season)
    else:
        _rank_some(season, season.stage)


def _carry_some(season: Season) -> None:
    rest = PlayerStats.objects.filter(user__gt=season.cursor) if season.cursor else PlayerStats.objects.all()
    players = list(rest.order_by("user").values_list("user", flat=True)[:PLAYERS_A_STEP])
    with players_locked(*players):
        _claim_step(season)
        carry_over(season, players)
        _note_progress(season, len(players), str(players[-1]) if len(players) == PLAYERS_A_STEP else None)


def _rank_some(season: Season, board: str) -> None:
    score, last_id, rank = season.cursor or (MAX_SCORE + 1, 0, 0)
    count = PLAYERS_A_STEP * (1 if board == Board.RATING else PLAIN_PLACES_A_PLAYER)
    found = rows_below(SeasonPlace.objects.filter(season=season, board=board), score, last_id, count)
    ranked = season.sizes.get(board, 0)
    # Before the lock, because a process's first link imports every page.
    link = f"{season.get_absolute_url()}?view=around"
    with players_locked(*(place.user_id for place in found)):
        _claim_step(season)
        # A player may have left or been banned since the end.
        rows = SeasonPlace.objects.filter(pk__in=[place.pk for place in found])
        allowed = dict(rows.values_list("pk", "user__banned_at"))
        places = [place for place in found if place.pk in allowed and not allowed[place.pk]]
        SeasonPlace.objects.filter(pk__in=[pk for pk, banned in allowed.items() if banned]).delete()
        for position, place in enumerate(places, ranked + 1):
            place.rank = rank = rank if place.score == score and rank else position
            score = place.score
        SeasonPlace.objects.bulk_create(places, update_conflicts=True, unique_fields=["id"], update_fields=["rank"])
        if board == Board.RATING:
            _reward(season, places, link)
        season.sizes[board] = ranked + len(places)
        cursor = None
        if len(found) == count:
            cursor = [found[-1].score, found[-1].pk, rank if found[-1].score == score else 0]
        _note_progress(season, len(found), cursor)


def _reward(season: Season, places: list[SeasonPlace], link: str) -> None:
    payables, notices = [], {}
    for place in places:
        values = {"season": season.number, "rank": place.rank}
        text = _text(None)
        if place.took_part and (prize := season.prize_for(place.rank)):
            reason = phrase(_("Season %(season)s, place %(rank)s"), **values)
            payables.append(Payable(place.user_id, reason, {prize["resource"]: prize["amount"]}))
            text, values = _text(prize["resource"]), values | {"amount": prize["amount"]}
        notices[place.user_id] = Phrase(message=text["message"], values={**text.get("values", {}), **values})
    pay_each(f"season:{season.number}", payables)
    notify_each(notices, link, "trophy")


@cache
def _text(resource: str | None) -> Phrase:
    """Made once, since naming a resource in every language is slow."""
    if resource is None:
        return phrase(_("Season %(season)s is over. You came in place %(rank)s."))
    message = _("Season %(season)s is over. You came in place %(rank)s and won %(amount)s %(resource)s.")
    return phrase(message, resource=partial(str, RESOURCE_NAMES[resource]))


def _claim_step(season: Season) -> None:
    if not Season.objects.filter(pk=season.pk, steps=season.steps).update(steps=F("steps") + 1):
        raise Overtaken
    season.steps += 1


def _note_progress(season: Season, rows: int, cursor: object) -> None:
    """Without a cursor, the stage is done."""
    season.rows_done, season.cursor = season.rows_done + rows, cursor
    if cursor is None:
        season.stage = STAGES[STAGES.index(season.stage) + 1]
    season.save(update_fields=["rows_done", "cursor", "stage", "sizes"])
