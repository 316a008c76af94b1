"""Estimates as commands print them."""

from collections.abc import Mapping


def worded(estimate: Mapping[str, float]) -> str:
    return f"{estimate['value']:6.1%} ({estimate['low']:.1%} to {estimate['high']:.1%})"


def worded_change(change: Mapping[str, float]) -> str:
    return f"{change['value'] * 100:+5.1f} points ({change['low'] * 100:+.1f} to {change['high'] * 100:+.1f})"
