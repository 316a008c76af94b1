from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


def page_of(request: HttpRequest, items: Any, size: int) -> Page[Any]:
    """The page that `?page=` asks for, or the nearest. patch_notes/pages.html links to the others."""
    return Paginator(items, size).get_page(request.GET.get("page"))
