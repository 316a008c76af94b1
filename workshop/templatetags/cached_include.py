"""`{% cached_include "name.html" a=b %}` is `{% include "name.html" with a=b only %}`, drawn once for equal arguments.

The template sees nothing but its arguments, and they are the key. So a forgotten or misspelt argument leaves a gap for
every reader alike, and never shows one reader another's page. The template's own tags must not ask the database.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from django import template
from django.urls import get_script_prefix
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from workshop.content.kinds import Kind
from workshop.specs import Spec

register = template.Library()
# What can never change. A model or a request can, while it stays equal to itself.
CONSTANT = (str, int, type(None), Kind, Spec)


@register.simple_tag(takes_context=True)
def cached_include(context: template.Context, name: str, /, **arguments: Any) -> SafeString:
    assert context.template
    fragment = context.template.engine.get_template(name)
    return _drawn(fragment, get_language(), get_script_prefix(), _types(tuple(arguments.values())), **arguments)


def _types(value: object) -> Hashable:
    """Part of the key, since 1 equals True, and text that needs escaping equals text that does not."""
    if isinstance(value, CONSTANT):
        return type(value)
    if type(value) is tuple:
        return tuple(map(_types, value))
    raise TypeError(f"cached_include takes texts, whole numbers, kinds, specs and tuples of them, not {type(value)}")


@lru_cache(maxsize=4096)
def _drawn(fragment: template.Template, language: str, prefix: str, types: Hashable, /, **arguments: Any) -> SafeString:
    return fragment.render(template.Context(arguments))
