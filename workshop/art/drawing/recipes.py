"""A recipe is a painter's name and a few small numbers, as in `wheel-3-1-6-0`.

Saved replays hold recipes. To change what a painter's numbers mean, add a painter under a new name.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from workshop.art.drawing.canvas import Canvas
from workshop.art.drawing.colours import BLACK, HUES, PALETTE, WHITE
from workshop.art.drawing.ground import Ground
from workshop.art.drawing.tinting import Tintable
from workshop.art.images import Png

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

    def png(self, *traits: int) -> bytes:
        return Png.of(self.paint(*traits).finished(), effort=2).data


class TintingPainter(Painter):
    """Its first trait is a hue, and `paint` takes a colour in that place. All hues share one drawing."""

    def png(self, *traits: int) -> bytes:
        return _tintable(self.paint, *traits[1:]).png(PALETTE[traits[0]])


@lru_cache(maxsize=8)
def _tintable(paint: Paint, *form: int) -> Tintable:
    return Tintable.between(paint(BLACK, *form).finished(), paint(WHITE, *form).finished())


PAINTERS: dict[str, Painter] = {}


def painter(*ranges: range, sort: type[Painter] = Painter) -> Callable[[Paint], Painter]:
    def register(paint: Paint) -> Painter:
        PAINTERS[paint.__name__] = sort(paint, ranges)
        return PAINTERS[paint.__name__]

    return register


def tinting_painter(*ranges: range) -> Callable[[Paint], Painter]:
    return painter(HUES, *ranges, sort=TintingPainter)


def form_of(recipe: str) -> tuple[str, ...]:
    """The recipe without its first trait, which is mostly a hue. Recipes of one form are quickest drawn together."""
    name, *steps = recipe.split("-")
    return name, *steps[1:]


def read_recipe(recipe: str) -> tuple[Painter, list[int]]:
    name, *steps = recipe.split("-")
    try:
        found, traits = PAINTERS[name], [int(step) for step in steps]
        if found.recipe(*traits) == recipe:
            return found, traits
    except (KeyError, ValueError):
        pass
    raise UnknownRecipe(recipe)
