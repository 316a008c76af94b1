"""All that the runner knows of a study: a generator that yields rounds of bouts and is sent their results."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, TypeVar

from battle.lab.jobs.bouts import Bout, Content, Fought
from workshop.content.catalogue import Entry, Library

Result = dict[str, Any]
"""Plain JSON data."""


@dataclass(frozen=True)
class Round:
    """Bouts that can be fought in any order."""

    bouts: list[Bout]
    so_far: Result | None
    later: int
    """About how many duels may follow."""

    @property
    def duels_left(self) -> int:
        return sum(bout.duels for bout in self.bouts) + self.later


T = TypeVar("T")
Run = Generator[Round, list[Fought], T]


class Runnable(Protocol):
    key: ClassVar[str]

    def prepare(self, library: Library) -> Content: ...

    def stored_settings(self) -> dict[str, Any]: ...

    def subject(self, content: Content) -> Entry | None: ...

    def run(self, content: Content) -> Run[Result]: ...


RUNNABLES: dict[str, Callable[[dict[str, Any]], Runnable]] = {}
"""By key, what makes one again from its stored settings. The studies enter themselves when the app starts."""
