"""Figures in reports. They keep a decimal point in every language, so they also serve in styles."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

import orjson
from django import template
from django.utils.translation import gettext as _

from battle.previews.subjects import VIEWS
from battle.simulator.scores import Estimate
from workshop.content.loadouts import LOADOUT_SPECS

register = template.Library()


@register.filter
def fixed(value: float, digits: int = 1) -> str:
    return f"{value:.{digits}f}"


@register.filter
def percent(share: float, digits: int = 1) -> str:
    return f"{share:.{digits}%}"


@register.filter
def signed(value: float, digits: int = 1) -> str:
    return f"{value:+z.{digits}f}".replace("-", "−")


@register.filter
def noticeable(value: float | str, digits: int = 1) -> str:
    """Signed, or nothing if it rounds to zero or is absent."""
    return signed(float(value), digits) if value and round(float(value), digits) else ""


def _ends(estimate: Estimate | Mapping[str, float]) -> tuple[float, float]:
    """A stored report holds its estimates as plain data."""
    return (estimate.low, estimate.high) if isinstance(estimate, Estimate) else (estimate["low"], estimate["high"])


@register.filter
def bounds(share: Estimate | Mapping[str, float], digits: int = 1) -> str:
    """Both ends of an interval. One that is near 0 or 100% is lopsided, so a ± would misstate it."""
    low, high = _ends(share)
    return f"{100 * low:.{digits}f}–{percent(high, digits)}"


@register.filter
def change_bounds(change: Estimate | Mapping[str, float], scale: int = 100) -> str:
    """Both ends of a change's interval; by default that of a share, in points."""
    low, high = (signed(scale * end) for end in _ends(change))
    return _("%(low)s to %(high)s") % {"low": low, "high": high}


@register.filter
def as_json(value: Any) -> str:
    return orjson.dumps(value).decode()


@register.filter
def loadout_query(loadout: Mapping[str, Any] | None) -> str:
    return urlencode({spec.name: spec.as_text(loadout[spec.name]) for spec in LOADOUT_SPECS}) if loadout else ""


@register.simple_tag
def preview_tabs(topic: str) -> list[tuple[str, str]]:
    labels = {
        "duels": _("Win rate"),
        "aim": _("Aim a duel"),
        "dummy": _("Dummy"),
        "gauntlet": _("Gauntlet"),
        "wave": _("By itself"),
    }
    return [(view, labels[view]) for view in VIEWS.get(topic, VIEWS["build"])]
