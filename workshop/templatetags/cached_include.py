"""`{% cached_include "name.html" a=b %}` is `{% include "name.html" with a=b only %}`, drawn once for equal arguments.

The template sees nothing but its arguments, and they are the key. So a forgotten or misspelt argument leaves a gap for
every reader alike, and never shows one reader another's page. Its tags may read stored data only through a draft that
is among the arguments.
"""

from typing import Any

from django import template
from django.urls import get_script_prefix, get_urlconf
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from workshop.content.kinds import Kind
from workshop.specs import Spec
from workshop.store.draft import Draft

register = template.Library()
MOST_KEPT = 4000
# What can never change. A model or a request can, while it stays equal to itself.
CONSTANT = (str, int, type(None), Kind, Spec)
# Not an lru_cache, which would keep every old draft alive as an argument.
_drawn: dict[object, SafeString] = {}


@register.simple_tag(takes_context=True)
def cached_include(context: template.Context, name: str, /, **arguments: Any) -> SafeString:
    assert context.template
    fragment = context.template.engine.get_template(name)
    key = (fragment, get_language(), get_script_prefix(), get_urlconf(), *arguments, *map(_key, arguments.values()))
    if (html := _drawn.get(key)) is None:
        if len(_drawn) >= MOST_KEPT:
            _drawn.clear()
        html = _drawn[key] = fragment.render(template.Context(arguments))
    return html


def _key(value: object) -> object:
    """Holds the type too, since 1 equals True, and text that needs escaping equals text that does not."""
    if isinstance(value, CONSTANT):
        return type(value), value
    if type(value) is tuple:
        return tuple(map(_key, value))
    if isinstance(value, Draft):
        return type(value), value.stamp
    raise TypeError(f"cached_include takes texts, whole numbers, kinds, specs, drafts and tuples, not {type(value)}")
