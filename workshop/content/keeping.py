"""An edit changes one kind, so what was worked out from the others still holds."""

from collections.abc import Callable
from typing import Generic, TypeVar

from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS

Answer = TypeVar("Answer")


class KeptByKind(Generic[Answer]):
    """Decorates a function of a kind, its entries and some words. It is then called with a library, the kind's key and
    those words, and keeps its last answer while the entries stay equal. Callers share that answer.
    """

    def __init__(self, work: Callable[..., Answer]) -> None:
        self._work = work
        self._last: dict[tuple[str, ...], tuple[list[Entry], Answer]] = {}

    def __call__(self, library: Library, kind: str, *words: str) -> Answer:
        entries, last = library.every(kind), self._last.get((kind, *words))
        answer = last[1] if last and last[0] == entries else self._work(KINDS[kind], entries, *words)
        self._last[kind, *words] = entries, answer
        return answer
