"""Pages of a list, chosen by `?page=`. site/shell/pager.html links to the others, for either kind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, QueryDict

Row = TypeVar("Row")
MOST_DIGITS = 6


def page_of(request: HttpRequest, items: Any, size: int) -> Page[Any]:
    return Paginator(items, size).get_page(request.GET.get("page"))


@dataclass(frozen=True)
class UncountedPage(Generic[Row]):
    """Knows only whether another follows, because counting a long list costs more than showing a page of it."""

    rows: Sequence[Row]
    number: int
    has_next: bool


def page_number(query: QueryDict) -> int:
    """One that makes no sense means the first."""
    asked = query.get("page", "")
    return max(1, int(asked)) if asked.isdecimal() and len(asked) <= MOST_DIGITS else 1


def uncounted_page(request: HttpRequest, size: int, fetch: Callable[[int, int], Sequence[Row]]) -> UncountedPage[Row]:
    """`fetch(start, count)` gives the rows."""
    number = page_number(request.GET)
    rows = fetch((number - 1) * size, size + 1)
    return UncountedPage(rows[:size], number, len(rows) > size)
