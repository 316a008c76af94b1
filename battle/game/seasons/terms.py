"""What the season being played would come to, if it ended now."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from django.db.models import Avg, Count, Q

from accounts.models import Board, Season, Standing
from accounts.models.seasons import Prize
from accounts.players.boards.ranks import board_size
from accounts.players.seasons import current_season, taking_part
from workshop.content.catalogue import Entry


def prizes_of(tuning: Entry) -> list[Prize]:
    """A player gets the first that they reach. One with no amount leaves its places to the next."""
    last_ranks = {
        "champion": 1,
        "top": tuning["season_top_places"],
        "share": ceil(board_size(Board.RATING) * tuning["season_share_percent"] / 100),
        "rated": None,
    }
    prizes, first = [], 1
    for tier, last in last_ranks.items():
        if (amount := tuning[f"season_{tier}_reward"]) and (last is None or last >= first):
            prizes.append(Prize(first=first, last=last, resource=tuning[f"season_{tier}_resource"], amount=amount))
            first = (last or 0) + 1
    return prizes


def season_if_ended(tuning: Entry) -> Season:
    """Not saved."""
    middle = Standing.objects.filter(board=Board.RATING).aggregate(middle=Avg("score", default=0))["middle"]
    return Season(
        number=current_season(),
        prizes=prizes_of(tuning),
        middle=round(middle),
        pull=tuning["season_pull"],
        # Each player is carried over, and has a place on the level board.
        rows_expected=board_size(Board.LEVEL) + sum(map(board_size, Board.values)),
    )


@dataclass(frozen=True)
class SeasonOutlook:
    season: Season
    sizes: dict[str, int]
    winners: list[tuple[Prize, int]]
    """Each prize, with how many players would get it."""
    ratings: list[tuple[int, int]]
    """The highest and the lowest, before and after."""

    @property
    def totals(self) -> dict[str, int]:
        totals: Counter[str] = Counter()
        for prize, players in self.winners:
            totals[prize["resource"]] += players * prize["amount"]
        return dict(+totals)

    @property
    def summary(self) -> dict[str, object]:
        """As the API and the command give it."""
        return {
            **{name: getattr(self.season, name) for name in ("number", "prizes", "middle", "pull")},
            "players": self.sizes,
            "winners": [players for _prize, players in self.winners],
            "totals": self.totals,
        }


def outlook_of(tuning: Entry) -> SeasonOutlook:
    season, sizes = season_if_ended(tuning), {board: board_size(board) for board in Board.values}
    scores = Standing.objects.filter(board=Board.RATING).order_by("-score").values_list("score", flat=True)

    def reaching(rank: int | None) -> Count:
        """Those who tie for a prize's last place all get it."""
        at_the_edge = scores[rank - 1 :].first() if rank else None
        return Count("rating", filter=Q(rating__gte=at_the_edge or 0))

    reached = taking_part().aggregate(**{f"to_{prize['last']}": reaching(prize["last"]) for prize in season.prizes})
    counts = [more - fewer for fewer, more in pairwise([0, *reached.values()])]
    winners = list(zip(season.prizes, counts, strict=True))
    ratings = [(score, season.drawn_in(score)) for score in (scores.first(), scores.last()) if score is not None]
    return SeasonOutlook(season, sizes, winners, ratings)
