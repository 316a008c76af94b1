"""Stacks lit, outlined shapes. Each layer is drawn larger than needed, then shrunk for smooth edges."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from workshop.art.drawing.colours import INK, WHITE, Colour, shade
from workshop.art.drawing.shapes import Shape, circle

WORKING_WIDTH = 512
OUTLINE = 5
BEVEL = 4

Path = list[tuple[float, float]]


@dataclass(frozen=True)
class Frame:
    """A canvas at the size at which it is drawn."""

    height: int
    shrink: int

    @property
    def unit(self) -> float:
        return self.height / 2 - OUTLINE


class Canvas:
    """Y runs from -1 to 1 and x from -aspect to aspect, with a margin for the outline."""

    def __init__(self, width: int = 256, aspect: float = 1) -> None:
        self.image, shrink = Image.new("RGBA", (width, round(width / aspect))), WORKING_WIDTH // width
        self.frame = Frame(self.image.height * shrink, shrink)

    def solid(self, colour: Colour, *shapes: Shape, sunken: bool = False) -> None:
        """Raised, with light from above."""
        self._add(shapes, OUTLINE + 1, _solid, colour, sunken)

    def flat(self, colour: Colour, *shapes: Shape, opacity: float = 1) -> None:
        self._add(shapes, 1, _flat, colour, opacity)

    def line(self, colour: Colour, width: float, *paths: Shape) -> None:
        pixels = round(width * self.frame.unit)
        self._add(paths, pixels, _line, colour, pixels)

    def glow(self, colour: Colour, *shapes: Shape, spread: float = 0.08) -> None:
        self._add(shapes, round(3 * spread * self.frame.unit), _glow, colour, spread * self.frame.unit)

    def gem(self, colour: Colour, radius: float, *centres: complex) -> None:
        self.solid(colour, *(circle(radius, centre) for centre in centres))
        glints = (circle(radius * 0.3, centre - radius * (0.25 + 0.32j)) for centre in centres)
        self.flat(WHITE, *glints, opacity=0.8)

    def finished(self) -> Image.Image:
        return self.image

    def _add(self, shapes: Sequence[Shape], margin: int, *brush: Any) -> None:
        self.image.alpha_composite(*_layer(self.frame, tuple(map(tuple, shapes)), margin, *brush))


@dataclass
class Patch:
    """No more of a frame than some shapes need, and their outlines in its pixels."""

    size: tuple[int, int]
    shrink: int
    paths: list[Path]

    def mask(self, mode: str, level: int = 255) -> Image.Image:
        mask = Image.new(mode, self.size)
        for path in self.paths:
            ImageDraw.Draw(mask).polygon(path, level)
        return mask

    def tinted(self, colour: Colour, mask: Image.Image) -> Image.Image:
        width, height = self.size
        layer = Image.new("RGBA", (width // self.shrink, height // self.shrink), colour)
        layer.putalpha(mask.resize(layer.size, Image.Resampling.BILINEAR))
        return layer


@lru_cache(maxsize=256)
def _layer(
    frame: Frame, shapes: tuple[Shape, ...], margin: int, brush: Callable[..., Image.Image], *settings: Any
) -> tuple[Image.Image, tuple[int, int]]:
    """A finished layer and its corner. Sprites have most of their layers in common."""
    unit, shrink, centre = frame.unit, frame.shrink, complex(WORKING_WIDTH, frame.height) / 2
    outlines = [[centre + point * unit for point in shape] for shape in shapes]
    xs, ys = zip(*((point.real, point.imag) for outline in outlines for point in outline), strict=True)
    left, top = (max(0, int(min(axis)) - margin) // shrink * shrink for axis in (xs, ys))
    right, bottom = ((int(max(axis)) + margin) // shrink * shrink + shrink for axis in (xs, ys))
    paths = [[(point.real - left, point.imag - top) for point in outline] for outline in outlines]
    return brush(Patch((right - left, bottom - top), shrink, paths), *settings), (left // shrink, top // shrink)


def _solid(patch: Patch, colour: Colour, sunken: bool) -> Image.Image:
    layer, mask = Image.new("RGBA", patch.size), patch.mask("1")
    _stroke(layer, INK, 2 * OUTLINE, [path + path[:2] for path in patch.paths])
    ramp = Image.new("RGBA", (1, 3))
    ramp.putdata([shade(colour, amount) for amount in ((-0.45, -0.2, 0) if sunken else (0.24, 0, -0.3))])
    face = ramp.resize((1, mask.height), Image.Resampling.BILINEAR).resize(mask.size, Image.Resampling.NEAREST)
    for step, amount in ((-BEVEL, -0.45), (BEVEL, 0.55)):
        moved = mask.crop((-step // 2, -step, mask.width - step // 2, mask.height - step))
        face.paste(shade(colour, -amount / 2 if sunken else amount), mask=ImageChops.subtract(mask, moved))
    layer.paste(face, mask=mask)
    return layer.reduce(patch.shrink)


def _flat(patch: Patch, colour: Colour, opacity: float) -> Image.Image:
    return patch.tinted(colour, patch.mask("L", round(255 * opacity)).reduce(patch.shrink))


def _line(patch: Patch, colour: Colour, width: int) -> Image.Image:
    mask = Image.new("L", patch.size)
    _stroke(mask, 255, width, patch.paths)
    return patch.tinted(colour, mask.reduce(patch.shrink))


def _glow(patch: Patch, colour: Colour, spread: float) -> Image.Image:
    return patch.tinted(colour, patch.mask("L").reduce(4).filter(ImageFilter.GaussianBlur(spread / 4)))


def _stroke(image: Image.Image, ink: Colour | int, width: int, paths: Sequence[Path]) -> None:
    draw = ImageDraw.Draw(image)
    for path in paths:
        draw.line(path, ink, width)
        for point in path:
            draw.circle(point, width / 2 - 0.5, ink)
