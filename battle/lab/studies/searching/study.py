"""What the studies that search have in common."""

from abc import ABC
from collections.abc import Iterable
from itertools import count
from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import Field

from battle.lab.jobs.rounds import Result
from battle.lab.studies.base import MOST_MAPS, BadSetting, Study, bounded, read_share
from battle.lab.studies.searching.expedition import Expedition
from battle.lab.studies.searching.stock import Conditions, Stock
from battle.lab.studies.tools.showing import Showing
from workshop.content.catalogue import Catalogue, Library
from workshop.content.loadouts import ITEM_KINDS, Loadout
from workshop.specs.numbers import read_whole

Level = Annotated[int, bounded(read_whole, 1, 999), Field(description="Only what is unlocked by this level.")]
Budget = Annotated[int, bounded(read_whole, 0, 100_000)]
Effort = Annotated[float, bounded(read_share, 0.01, 5), Field(description="How long to search. 2 is twice as long.")]


class SearchingStudy(Study, ABC):
    budget: Budget | None = Field(default=None, description="Empty means Tuning's.")
    level: Level = 999

    @property
    def conditions(self) -> Conditions:
        return Conditions(self.maps, self.level, self.budget)

    def freeze_stock(self, library: Library, *roots: tuple[str, str]) -> Catalogue:
        """Raises Invalid."""
        catalogue = library.gather(*roots, *self.chosen_maps(library), whole=ITEM_KINDS)
        if not Stock(catalogue, self.conditions).makes_a_build():
            raise BadSetting("budget", _("No build fits this budget at this level."))
        return catalogue


def expedition_of(study: Study, stock: Stock, purpose: str = "", effort: float = 1, duels: int = 0) -> Expedition:
    return Expedition(stock, (study.seed_for(f"{purpose} {number}") for number in count()), effort, duels)


def ladder_maps(library: Library) -> list[str]:
    """A match is on any map. Of very many, some stand for the rest."""
    ids = [entry["id"] for entry in library.every("map")]
    return ids if len(ids) <= MOST_MAPS else [ids[place * len(ids) // MOST_MAPS] for place in range(MOST_MAPS)]


def scored(loadout: Loadout, standing: Showing, stock: Stock) -> Result:
    estimate = standing.estimate
    return {
        "loadout": loadout.values,
        "cost": loadout.points(stock.library),
        "score": estimate["value"],
        "low": estimate["low"],
        "high": estimate["high"],
        "seconds": standing.seconds,
        "duels": standing.duels,
        "stopped": standing.stopped,
    }


def stored_finds(library: Library, loadouts: Iterable[Loadout]) -> list[Result]:
    """By uid, for a later search to start from."""
    return [loadout.stored(library) for loadout in loadouts]
