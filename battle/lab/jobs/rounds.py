"""All that the runner knows of a study: a generator that yields rounds of tasks and is sent their answers."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, TypeVar

from battle.lab.jobs.tasks import Content, Task
from workshop.content.catalogue import Entry, Library

Result = dict[str, Any]
"""Plain JSON data."""


@dataclass(frozen=True)
class Round:
    """Tasks that can be done in any order."""

    tasks: Sequence[Task]
    so_far: Result | None
    later: int
    """About how many duels may follow."""

    @property
    def duels_left(self) -> int:
        return sum(task.size for task in self.tasks) + self.later


T = TypeVar("T")
Run = Generator[Round, list[bytes], T]


class Runnable(Protocol):
    key: ClassVar[str]

    def prepare(self, library: Library) -> Content: ...

    def stored_settings(self) -> dict[str, Any]: ...

    def subject(self, content: Content) -> Entry | None: ...

    def run(self, content: Content) -> Run[Result]: ...


RUNNABLES: dict[str, Callable[[dict[str, Any]], Runnable]] = {}
"""By key, what makes one again from its stored settings. The studies enter themselves when the app starts."""
