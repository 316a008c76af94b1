"""Figures in reports."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

import orjson
from django import template
from django_stubs_ext import StrOrPromise

from battle.previews.notation import bounds, change_bounds, percent, signed
from battle.previews.subjects import VIEW_LABELS, VIEWS
from workshop.content.loadouts import LOADOUT_SPECS
from workshop.specs.base import local_digits

register = template.Library()
register.filter(percent)
register.filter(signed)
register.filter(bounds)
register.filter(change_bounds)


@register.filter
def fixed(value: float, digits: int = 1) -> str:
    return local_digits(f"{value:.{digits}f}")


@register.filter
def css_share(share: float) -> str:
    """A style needs a decimal point in every language."""
    return f"{share:.1%}"


@register.filter
def noticeable(value: float | str, digits: int = 1) -> str:
    """Signed, or nothing if it rounds to zero or is absent."""
    return signed(float(value), digits) if value and round(float(value), digits) else ""


@register.filter
def as_json(value: Any) -> str:
    return orjson.dumps(value).decode()


@register.filter
def loadout_query(loadout: Mapping[str, Any] | None) -> str:
    return urlencode({spec.name: spec.as_text(loadout[spec.name]) for spec in LOADOUT_SPECS}) if loadout else ""


@register.simple_tag
def preview_tabs(topic: str) -> list[tuple[str, StrOrPromise]]:
    return [(view, VIEW_LABELS[view]) for view in VIEWS.get(topic, VIEWS["build"])]
