"""Who did what: the names behind the kernel's source numbers."""

from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from numpy.typing import NDArray

from battle.engine import constants as c
from battle.engine.constants import Budget
from workshop.content.catalogue import Library
from workshop.specs.text import title

A, B = 0, 1
PLAIN_KINDS = {
    "wall": gettext_lazy("Wall"),
    "obstacle": gettext_lazy("Obstacles"),
    "drain": gettext_lazy("Idle drain"),
    "dummy": gettext_lazy("Dummy"),
    "other": gettext_lazy("Others"),
}
BUDGET_LABELS = {
    Budget.PAYLOAD_DEPTH: gettext_lazy("payloads nest four deep at most"),
    Budget.LOOP_COUNT: gettext_lazy("loops repeat eight times at most"),
    Budget.SPAWNS: gettext_lazy("a cast spawns 64 things at most"),
    Budget.SUMMONS: gettext_lazy("a top keeps eight summons at most"),
    Budget.POOL: gettext_lazy("the arena is full"),
    Budget.STATUSES: gettext_lazy("a body holds 64 status timers at most"),
    Budget.RESONANCES: gettext_lazy("a deck casts with 64 resonances at most"),
    Budget.WORK: gettext_lazy("the battle was too much work and was stopped"),
    Budget.TRAIT_CHAIN: gettext_lazy("traits set each other off four deep at most"),
    Budget.TRAIT_ROOM: gettext_lazy("there is no room for more traits or their effects"),
}


class Source(NamedTuple):
    """Something that acts for `side` (A or B); any damage that it deals falls on the other side.

    So the wall that hurts A is a source of side B. `kind` is a content kind, or one of PLAIN_KINDS with an
    empty id. A "build" stands for the top itself, and its damage is that of clashes.
    """

    side: int
    kind: str
    id: str

    def name(self, library: Library) -> str:
        """In the current language."""
        if self.kind in PLAIN_KINDS:
            return str(PLAIN_KINDS[self.kind])
        return title(library.entry(self.kind, self.id))

    def damage_label(self, library: Library) -> str:
        return _("Clashes") if self.kind == "build" else self.name(library)


class Sources:
    """Numbers sources as packing meets them."""

    def __init__(self) -> None:
        self.numbers: dict[Source, int] = {}

    def number(self, side: int, kind: str, key: str = "") -> int:
        if (known := self.numbers.get(cast(Source, (side, kind, key)))) is not None:
            return known
        source = Source(side, kind, key)
        # Only a gauntlet of a thousand kinds of enemy gets this far.
        if len(self.numbers) >= c.SOURCES - 1:
            source = Source(B, "other", "")
        return self.numbers.setdefault(source, len(self.numbers))


@dataclass(frozen=True)
class BudgetOverrun:
    budget: Budget
    source: Source
    times: int

    def describe(self, library: Library) -> str:
        return _("%(name)s met a budget %(times)d times: %(budget)s.") % {
            "name": self.source.name(library),
            "times": self.times,
            "budget": BUDGET_LABELS[self.budget],
        }

    def as_json(self) -> dict[str, Any]:
        side, kind, key = self.source
        return {"budget": self.budget.name.lower(), "side": "ab"[side], "kind": kind, "id": key, "times": self.times}


def budgets_met(sources: tuple[Source, ...], counts: NDArray[np.int64]) -> tuple[BudgetOverrun, ...]:
    return tuple(
        BudgetOverrun(Budget(place % len(Budget)), sources[place // len(Budget)], int(counts[place]))
        for place in counts.nonzero()[0].tolist()
    )
