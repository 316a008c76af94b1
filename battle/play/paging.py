from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.http import HttpRequest
from ninja import Schema
from pydantic import Field

Row = TypeVar("Row")
MOST_DIGITS = 6


class Slice(Schema):
    limit: int = Field(default=20, ge=1, le=100)
    offset: int = Field(default=0, ge=0, le=1_000_000)


@dataclass(frozen=True)
class Page(Generic[Row]):
    """Knows only whether another follows, because counting a long list costs more than showing a page of it."""

    rows: Sequence[Row]
    number: int
    has_next: bool


def page_of(request: HttpRequest, size: int, fetch: Callable[[int, int], Sequence[Row]]) -> Page[Row]:
    """`fetch(start, count)` gives the rows. A page number that makes no sense means the first."""
    asked = request.GET.get("page", "")
    number = max(1, int(asked)) if asked.isdecimal() and len(asked) <= MOST_DIGITS else 1
    rows = fetch((number - 1) * size, size + 1)
    return Page(rows[:size], number, len(rows) > size)
