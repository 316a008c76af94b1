"""A recipe is a painter's name and a few small numbers, as in `wheel-3-1-6-0`.

Saved replays hold recipes. To change what a painter's numbers mean, add a painter under a new name.
"""

from collections.abc import Callable
from dataclasses import dataclass

from workshop.art.drawing.canvas import Canvas
from workshop.art.drawing.ground import Ground

Paint = Callable[..., Canvas | Ground]


class UnknownRecipe(LookupError):
    pass


@dataclass(frozen=True)
class Painter:
    paint: Paint
    ranges: tuple[range, ...]

    def recipe(self, *traits: float) -> str:
        """Each trait is rounded into its range."""
        steps = (min(max(round(trait), span[0]), span[-1]) for trait, span in zip(traits, self.ranges, strict=True))
        return "-".join([self.paint.__name__, *map(str, steps)])


PAINTERS: dict[str, Painter] = {}


def painter(*ranges: range) -> Callable[[Paint], Painter]:
    def register(paint: Paint) -> Painter:
        PAINTERS[paint.__name__] = Painter(paint, ranges)
        return PAINTERS[paint.__name__]

    return register


def read_recipe(recipe: str) -> tuple[Painter, list[int]]:
    name, *steps = recipe.split("-")
    try:
        found, traits = PAINTERS[name], [int(step) for step in steps]
        if found.recipe(*traits) == recipe:
            return found, traits
    except (KeyError, ValueError):
        pass
    raise UnknownRecipe(recipe)
