from dataclasses import astuple
from datetime import datetime
from itertools import islice
from typing import Self

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts.access.guards import ANYONE_API
from battle.game.api.schemas import Slice
from battle.game.ladder.usage.census import ladder_usage
from battle.game.ladder.usage.charts import Charted, ChartOrder, chart
from battle.game.ladder.usage.figures import FEWEST_PLAYERS, Rates
from battle.game.ladder.usage.subjects import ARCHETYPE
from battle.simulator.scores import Estimate
from workshop.content.loadouts import ITEM_KINDS
from workshop.models import Release
from workshop.store.releases.current import released_catalogue

router = Router(tags=["play"], auth=ANYONE_API)


class UsageQuery(Slice):
    release: int | None = Field(None, ge=1, le=2**31 - 1, description="Without it, every release counts.")
    sort: ChartOrder = "picks"


class PlayedSubject(Rates):
    items: list[str] = Field(description="As KIND.ID. An archetype is a core and its main action, or a weapon alone.")
    name: str

    @classmethod
    def of(cls, row: Charted) -> Self:
        rates = {name: _rounded(getattr(row.rates, name)) for name in ("pick_rate", "win_rate")}
        return cls(items=row.subject.paths, name=row.subject.title, players=row.rates.players, **rates)


class PublicUsage(BaseModel):
    counted_at: datetime
    players: int
    fewest_players: int = Field(description="What fewer players than this have played is left out.")
    win_rate: Estimate | None = Field(description="Of all players, against each other and house builds.")
    archetypes: list[PlayedSubject]
    items: list[PlayedSubject]


def _rounded(estimate: Estimate) -> Estimate:
    """More digits would only tell what one match added."""
    return Estimate(*(round(end, 2) for end in astuple(estimate)))


@router.get("usage", response=PublicUsage)
def what_people_play(request: HttpRequest, query: Query[UsageQuery]) -> PublicUsage:
    """Pick and win rates on the ladder, with 95% intervals. `limit` and `offset` apply to each list."""
    if query.release:
        get_object_or_404(Release, number=query.release)
    catalogue, usage = released_catalogue(), ladder_usage(query.release)

    def listed(*kinds: str) -> list[PlayedSubject]:
        rows = islice(chart(catalogue, usage, kinds, query.sort), query.offset, query.offset + query.limit)
        return [*map(PlayedSubject.of, rows)]

    return PublicUsage(
        counted_at=usage.counted_at or timezone.now(),
        players=usage.players,
        fewest_players=FEWEST_PLAYERS,
        win_rate=_rounded(usage.total.rates.win_rate) if usage.total.rates else None,
        archetypes=listed(ARCHETYPE),
        items=listed(*ITEM_KINDS),
    )
