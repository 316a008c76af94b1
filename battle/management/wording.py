"""Estimates and warnings as commands print them."""

from collections.abc import Mapping


def worded(estimate: Mapping[str, float]) -> str:
    return f"{estimate['value']:6.1%} ({estimate['low']:.1%} to {estimate['high']:.1%})"


def worded_change(change: Mapping[str, float]) -> str:
    return f"{change['value'] * 100:+5.1f} points ({change['low'] * 100:+.1f} to {change['high'] * 100:+.1f})"


def stopped_warning(stopped: int, duels: int) -> str:
    return (
        f"Warning: The work budget stopped {stopped} of {duels} duels. They decided nothing, and are scored as draws."
    )


def illegal_warning(name: str, why: str) -> str:
    return f"Warning: “{name}” is illegal, so no player could field it. {why}"
