"""What players pick on the ladder and how it does, beside what the last meta predicts."""

from dataclasses import asdict, astuple, dataclass

from django.shortcuts import get_object_or_404
from pydantic import BaseModel, Field

from battle.game.ladder.usage.census import ladder_usage
from battle.game.ladder.usage.figures import Rates, SubjectUse
from battle.game.ladder.usage.subjects import ARCHETYPE, UsageSubject
from battle.game.shop.items import Item
from battle.lab.reports.prediction import Predicted, Surprise, Twist, prediction_for, surprises
from battle.simulator.scores import Estimate, score
from workshop.content.loadouts import ITEM_KINDS
from workshop.models import Release
from workshop.store.draft import Draft
from workshop.store.releases.current import catalogue_of, released_catalogue


@dataclass(frozen=True)
class UsageRow:
    subject: UsageSubject
    use: SubjectUse
    predicted: Predicted | None


class UsageBesideMeta:
    def __init__(self, draft: Draft, number: int | None) -> None:
        self.released = catalogue_of(get_object_or_404(Release, number=number)) if number else released_catalogue()
        self.usage, self.prediction = ladder_usage(number), prediction_for(draft)

    def rows(self, kind: str) -> list[UsageRow]:
        """Every released item of the kind, or the archetypes that either side names. The most played come first."""
        if kind == ARCHETYPE:
            keys = [*self.usage.uses.get(kind, ()), *(key for of, key in self.prediction.subjects if of == kind)]
            subjects = [*filter(None, (UsageSubject.at(self.released, kind, key) for key in dict.fromkeys(keys)))]
        else:
            subjects = [UsageSubject(kind, (Item(kind, entry),)) for entry in self.released.every(kind)]
        rows = [UsageRow(one, self.usage.of(kind, one.key), self.prediction.of(one)) for one in subjects]
        return sorted(rows, key=_popularity, reverse=True)

    def surprises(self) -> list[Surprise]:
        return surprises(self.released, self.usage, self.prediction)


def _popularity(row: UsageRow) -> tuple[float, ...]:
    rates, predicted = row.use.rates, row.predicted
    return rates.pick_rate.value if rates else 0, predicted.share if predicted else 0, row.use.record.picks


class BesideMeta(BaseModel):
    rates: Rates | None = Field(description="By player, as the public sees them. Null with too few players.")
    predicted: Predicted | None


class UsedItem(BesideMeta):
    """Outside `rates` every match counts alike, whoever played it."""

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


class UsedArchetype(BesideMeta):
    items: list[str] = Field(description="As KIND.ID.")


class NamedSurprise(UsedArchetype):
    kind: str = Field(description="The item's, or `archetype`.")
    twist: Twist


class UsageReport(BaseModel):
    sides: int = Field(description="How many times a player's build took part in a rated match.")
    players: int
    items: list[UsedItem]
    archetypes: list[UsedArchetype]
    meta: int | None = Field(description="The job that `predicted` comes from.")
    surprises: list[NamedSurprise]


def usage_report(both: UsageBesideMeta) -> UsageReport:
    sides = both.usage.total.record.picks
    items = [_used_item(row, sides) for kind in ITEM_KINDS for row in both.rows(kind)]
    return UsageReport(
        sides=sides,
        players=both.usage.players,
        items=sorted(items, key=lambda item: -item.picks),
        archetypes=[
            UsedArchetype(items=row.subject.paths, rates=row.use.rates, predicted=row.predicted)
            for row in both.rows(ARCHETYPE)
        ],
        meta=both.prediction.job.pk if both.prediction.job else None,
        surprises=[
            NamedSurprise(
                kind=one.subject.kind,
                items=one.subject.paths,
                twist=one.twist,
                rates=one.rates,
                predicted=one.predicted,
            )
            for one in both.surprises()
        ],
    )


def _used_item(row: UsageRow, sides: int) -> UsedItem:
    [item], record = row.subject.items, row.use.record
    return UsedItem(
        kind=item.kind_key,
        **{name: item.entry[name] for name in ("id", "name", "name_zh")},
        **asdict(record),
        picks=record.picks,
        pick_rate=record.picks / max(sides, 1),
        score=score(*astuple(record)) if record.picks else None,
        rates=row.use.rates,
        predicted=row.predicted,
    )
