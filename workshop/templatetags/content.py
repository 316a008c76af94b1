"""Tags and filters that every template has."""

from functools import cache
from typing import Any

from django import template
from django.conf import settings
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django_stubs_ext import StrOrPromise

from workshop.content.kinds import KINDS
from workshop.pages import times
from workshop.specs.text import title

register = template.Library()
register.filter("titled", title)
register.filter("moment", times.moment)
register.filter("day", times.day)
register.filter("clock", times.clock)


@register.filter
def figure(number: float) -> str:
    """Up to four significant digits, with a point in every language, as the forms take it."""
    return f"{number:.0f}" if abs(number) >= 1000 else f"{number:.4g}"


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


@register.simple_tag(takes_context=True)
def nav_link(context: RequestContext, url_name: str, icon_name: str, label: str, under: str = "") -> SafeString:
    href = reverse(url_name)
    return _link(href, icon_name, label, context["request"].path.startswith(under or href))


@register.simple_tag(takes_context=True)
def kind_links(context: RequestContext, *keys: str) -> SafeString:
    current: Any = context.get("kind")
    links = (_link(reverse("record_list", args=[key]), key, KINDS[key].plural, current is KINDS[key]) for key in keys)
    return format_html_join("", "{}", ((link,) for link in links))
