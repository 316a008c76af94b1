"""What players pick on the ladder, and how it does."""

from dataclasses import asdict, astuple

from django.shortcuts import get_object_or_404
from pydantic import BaseModel, Field

from battle.game.ladder.usage import WinRecord, ladder_usage
from battle.simulator.scores import Estimate, score
from workshop.content.catalogue import Catalogue
from workshop.content.loadouts import ITEM_KINDS
from workshop.models import Release
from workshop.store.releases.current import catalogue_of, released_catalogue


class UsedItem(BaseModel):
    kind: str
    id: str
    name: str
    name_zh: str
    picks: int
    pick_rate: float
    wins: int
    draws: int
    losses: int
    score: Estimate | None


class UsageReport(BaseModel):
    sides: int = Field(description="How many times a player's build took part in a rated match.")
    items: list[UsedItem]


def released_in(number: int | None) -> Catalogue:
    return catalogue_of(get_object_or_404(Release, number=number)) if number else released_catalogue()


def usage_report(number: int | None, kinds: tuple[str, ...] = ITEM_KINDS) -> UsageReport:
    catalogue, usage, items = released_in(number), ladder_usage(number), []
    for kind in kinds:
        for entry in catalogue.every(kind):
            used = usage.items.get(entry["uid"], WinRecord())
            items.append(
                UsedItem(
                    kind=kind,
                    **{name: entry[name] for name in ("id", "name", "name_zh")},
                    **asdict(used),
                    picks=used.picks,
                    pick_rate=used.picks / max(usage.total.picks, 1),
                    score=score(*astuple(used)) if used.picks else None,
                )
            )
    return UsageReport(sides=usage.total.picks, items=sorted(items, key=lambda item: -item.picks))
