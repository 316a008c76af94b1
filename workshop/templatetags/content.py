"""Tags and filters that every template has."""

from functools import cache
from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template import Context
from django.urls import reverse
from django.utils.encoding import iri_to_uri
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django_stubs_ext import StrOrPromise

from workshop.content.kinds import KINDS
from workshop.pages import times
from workshop.pages.branch_links import link_in
from workshop.specs.base import local_digits
from workshop.specs.enums import ENUMS
from workshop.specs.player_words import choice_words
from workshop.specs.text import text_in, title

register = template.Library()
register.filter("titled", title)
register.filter("text", text_in)
register.filter("moment", times.moment)
register.filter("day", times.day)
register.filter("clock", times.clock)


@register.filter
def figure(number: float) -> str:
    """Up to four significant digits."""
    return f"{number:.0f}" if abs(number) >= 1000 else local_digits(f"{number:.4g}")


@register.filter
def in_own_words(key: object, enum: str) -> str:
    """An enum's key as players read it. The enum goes by its name in the API."""
    return choice_words(ENUMS[enum], key)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}img/icons.svg#{}"/></svg>', settings.STATIC_URL, name
    )


@register.simple_tag
def script_translations_url() -> str:
    return reverse("script_translations", args=[settings.LOCALE_PATHS[0].name, get_language()])


def _link(href: str, icon_name: str, label: StrOrPromise, current: bool) -> SafeString:
    mark = SafeString(' aria-current="page"' if current else "")
    return format_html('<a href="{}"{}>{}{}</a>', href, mark, icon(icon_name), label)


@register.filter
def in_branch(url: str, branch_name: str | None) -> str:
    return link_in(branch_name, url)


@register.filter
def route(request: HttpRequest) -> str:
    """The path with its variable parts left open, so that pages of one pattern share their menus."""
    return iri_to_uri(f"/{request.resolver_match.route}") if request.resolver_match else request.path[:80]


@register.simple_tag(takes_context=True)
def nav_link(context: Context, url_name: str, icon_name: str, label: str, under: str = "") -> SafeString:
    """Current when the context's `route` lies under the link's address, or under the one that `under` names."""
    address = reverse(url_name)
    return _link(address, icon_name, label, context["route"].startswith((address, reverse(under or url_name))))


@register.simple_tag(takes_context=True)
def kind_links(context: Context, *keys: str) -> SafeString:
    current: Any = context.get("kind")
    links = (_link(reverse("record_list", args=[key]), key, KINDS[key].plural, current is KINDS[key]) for key in keys)
    return format_html_join("", "{}", ((link,) for link in links))
