"""Pictures that sum up a wave, or all the recipes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from workshop.content.catalogue import Entry, Library
from workshop.content.waves import Arrival, arrivals_of
from workshop.specs.enums import Element
from workshop.specs.text import title

RECIPES_IN_A_CELL = 3


@dataclass
class Lane:
    label: str
    count: int
    marks: str
    """An SVG path with a stroke at each spawn, over a width of 100."""
    is_boss: bool


def timelines(library: Library, waves: list[Entry]) -> tuple[float, list[list[Lane]]]:
    """The time of the last spawn in any of the waves, and each wave's lanes on that scale."""
    arrivals = [arrivals_of(wave) for wave in waves]
    span = max((wave[-1].seconds for wave in arrivals if wave), default=0)

    def lanes(wave: list[Arrival]) -> Iterator[Lane]:
        times = defaultdict(list)
        for arrival in wave:
            times[arrival.enemy, arrival.is_boss].append(arrival.seconds)
        for (enemy, is_boss), seconds in times.items():
            marks = "".join(dict.fromkeys(f"M{1 + 98 * time / (span or 1):.1f} 1v8" for time in seconds))
            yield Lane(title(library.get("enemy", enemy) or {"id": enemy}), len(seconds), marks, is_boss)

    return span, [list(lanes(wave)) for wave in arrivals]


def recipe_chart(library: Library) -> list[dict[str, Any]]:
    """A row for each element, with the recipes that it has with each other one."""
    by_pair = defaultdict(list)
    for recipe in library.recipes_among(Element.values):
        if len(recipe["pattern"]) == 2:
            by_pair[frozenset(recipe["pattern"])].append(recipe)

    def cell(first: str, second: str) -> dict[str, Any]:
        recipes = by_pair[frozenset((first, second))]
        return {
            "pattern": f"{first},{second}",
            "recipes": recipes[:RECIPES_IN_A_CELL],
            "more": max(0, len(recipes) - RECIPES_IN_A_CELL),
        }

    return [
        {"label": label, "tone": tag.removeprefix("tag:"), "cells": [cell(tag, other) for other in Element.values]}
        for tag, label in Element.choices
    ]
