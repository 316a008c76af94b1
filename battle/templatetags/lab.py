"""Scores and their intervals, as the lab's reports show them."""

from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from battle.previews.notation import points

register = template.Library()
register.filter(points)


@register.simple_tag
def interval(estimate: dict[str, Any], reach: float | None = None) -> SafeString:
    """A bar from the middle to the value, with whiskers: on 0 to 1, or on `reach` either side of 0."""
    start, width = (0, 1) if reach is None else (-reach, 2 * reach)
    value, low, high = (f"{min(1, max(0, (estimate[end] - start) / width)):.2%}" for end in ("value", "low", "high"))
    side = "up" if estimate["value"] >= start + width / 2 else "down"
    style = f"--value: {value}; --low: {low}; --high: {high}"
    return format_html('<span class="interval {}" data-style="{}" aria-hidden="true"></span>', side, style)
