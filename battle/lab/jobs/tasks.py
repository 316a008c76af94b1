"""A task is work described as plain data, so that any process can do it and get the same answer."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar

import orjson
from pydantic import TypeAdapter

from battle.simulator.roster import Fought
from workshop.content.catalogue import Catalogue, Entry

SECONDS_BETWEEN_CHECKS = 1


class Abandoned(Exception):
    """Nobody wants the answer any more."""


@dataclass(frozen=True)
class Content:
    draft: Catalogue
    baseline: Catalogue = field(default_factory=lambda: Catalogue({}))
    """What it is compared with, if anything: a release, a branch, or without either's number the draft."""
    release_number: int | None = None
    baseline_branch: int | None = None

    def only_in_baseline(self, kind: str) -> list[Entry]:
        return [entry for entry in self.baseline.every(kind) if not self.draft.get(kind, entry["uid"], "uid")]


class Meter:
    """Counts a task's duels, and those that the work budget stopped."""

    def __init__(self, is_wanted: Callable[[], bool] = lambda: True) -> None:
        self.duels = self.stopped = 0
        self._is_wanted, self._asked_at = is_wanted, time.monotonic()

    def count(self, fought: Fought) -> Fought:
        self.duels += fought.size
        self.stopped += int(fought["stopped"].sum())
        return fought

    def check(self, _duels: int = 0) -> None:
        """Call it often. Raises Abandoned."""
        if time.monotonic() - self._asked_at > SECONDS_BETWEEN_CHECKS:
            if not self._is_wanted():
                raise Abandoned
            self._asked_at = time.monotonic()


class Task(ABC):
    """Each kind is a dataclass that derives straight from this."""

    is_mostly_python: ClassVar[bool] = False

    @property
    @abstractmethod
    def size(self) -> int:
        """About how many duels it fights."""

    @abstractmethod
    def answer(self, content: Content, meter: Meter) -> bytes:
        """Must depend on nothing but the task and the content."""


def pack_task(task: Task) -> bytes:
    return orjson.dumps([type(task).__name__, _adapter(type(task).__name__).dump_python(task, mode="json")])


def unpack_task(packed: bytes | memoryview) -> Task:
    name, values = orjson.loads(packed)
    return _adapter(name).validate_python(values)


@cache
def _adapter(name: str) -> TypeAdapter[Task]:
    kinds: dict[str, Any] = {kind.__name__: kind for kind in Task.__subclasses__()}
    return TypeAdapter(kinds[name])
