"""The figures that anyone may see, in order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from battle.game.ladder.usage.figures import Rates, Usage
from battle.game.ladder.usage.subjects import UsageSubject
from workshop.content.catalogue import Catalogue

ChartOrder = Literal["picks", "wins"]


@dataclass(frozen=True)
class Charted:
    subject: UsageSubject
    rates: Rates
    lean: float


def chart(catalogue: Catalogue, usage: Usage, kinds: Iterable[str], order: ChartOrder) -> Iterator[Charted]:
    """Wins are ranked by the low end of their interval, so that a lucky few do not lead."""
    rated = [(kind, key, use.rates) for kind in kinds for key, use in usage.uses.get(kind, {}).items() if use.rates]
    rated.sort(key=lambda row: (-(row[2].win_rate.low if order == "wins" else row[2].pick_rate.value), row[1]))
    for kind, key, rates in rated:
        if subject := UsageSubject.at(catalogue, kind, key):
            yield Charted(subject, rates, usage.lean(rates))
