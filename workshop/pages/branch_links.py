"""A page in a branch has its usual path behind /b/NAME.

A request in a branch gets a URLconf of its own, in which only the pages marked `in_branches` have that prefix. So
`reverse` keeps those in the branch, and gives any other address, such as a sprite's or a replay's, as it does anywhere.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from django.conf import settings
from django.urls import Resolver404, URLPattern, URLResolver, get_resolver, include, path, resolve
from django.urls.resolvers import RoutePattern

Pattern = URLPattern | URLResolver
PREFIXED = re.compile(r"/b/(?P<name>[^/]+)(?P<rest>/.*)?", re.DOTALL)


class BranchPages(URLResolver):
    pass


def in_branches(*pages: URLPattern) -> URLResolver:
    """Marks, in a URLconf, the pages that work in a branch as they do in the draft."""
    return BranchPages(RoutePattern(""), pages)


@dataclass(frozen=True)
class BranchUrls:
    """The URLconf of one branch. Django builds one resolver for equal ones, and keeps it."""

    name: str

    @property
    def urlpatterns(self) -> list[Pattern]:
        return [
            path(f"b/{self.name}/", include(list(found.url_patterns))) if isinstance(found, BranchPages) else found
            for found in _unwrapped(get_resolver().url_patterns)
        ]

    def __getattr__(self, name: str) -> Any:
        """The error handlers are the site's."""
        return getattr(get_resolver().urlconf_module, name)


def _unwrapped(patterns: Iterable[Pattern]) -> Iterator[Pattern]:
    for found in patterns:
        if type(found) is URLResolver and not str(found.pattern):
            yield from _unwrapped(found.url_patterns)
        else:
            yield found


@cache
def _marked_routes() -> set[str]:
    groups = (found for found in _unwrapped(get_resolver().url_patterns) if isinstance(found, BranchPages))
    return {str(page.pattern) for group in groups for page in group.url_patterns}


def works_in_branches(plain_path: str) -> bool:
    try:
        return resolve(plain_path, settings.ROOT_URLCONF).route in _marked_routes()
    except Resolver404:
        return False


def split_branch(url_path: str) -> tuple[str | None, str]:
    """The branch that a path names, and the path without it."""
    found = PREFIXED.fullmatch(url_path)
    return (found["name"], found["rest"] or "/") if found else (None, url_path)


def link_in(branch_name: str | None, url: str) -> str:
    """The same page in that branch, or in the draft. A page that does not work in branches keeps its plain address."""
    parts = urlsplit(url)
    plain_path = "/" + split_branch(parts.path)[1].lstrip("/\\")
    is_inside = branch_name and works_in_branches(unquote(plain_path))
    prefix = f"/b/{quote(branch_name or '', safe='')}" if is_inside else ""
    return parts._replace(path=prefix + plain_path).geturl()
