"""Stacks lit, outlined shapes. Each layer is drawn larger than needed, then shrunk for smooth edges."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from threading import Event
from typing import Any

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from workshop.art.drawing.colours import INK, WHITE, Colour, shade
from workshop.art.drawing.shapes import Shape, circle

WORKING_WIDTH = 512
OUTLINE = 5
BEVEL = 4

Path = tuple[tuple[float, float], ...]
_sharing = Event()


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
        if not _sharing.is_set():
            _forget_layers()


@dataclass(frozen=True)
class Patch:
    """No more of a frame than some shapes need, and their outlines in its pixels."""

    size: tuple[int, int]
    shrink: int
    paths: tuple[Path, ...]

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


@contextmanager
def sharing_layers() -> Iterator[None]:
    """For drawing many sprites. They have most of their layers in common, but keeping those takes up to 50 MB."""
    _sharing.set()
    try:
        yield
    finally:
        _sharing.clear()
        _forget_layers()


def _forget_layers() -> None:
    _layer.cache_clear()
    _relief.cache_clear()


@lru_cache(maxsize=256)
def _layer(
    frame: Frame, shapes: tuple[Shape, ...], margin: int, brush: Callable[..., Image.Image], *settings: Any
) -> tuple[Image.Image, tuple[int, int]]:
    """A finished layer and its corner."""
    unit, shrink, centre = frame.unit, frame.shrink, complex(WORKING_WIDTH, frame.height) / 2
    outlines = [[centre + point * unit for point in shape] for shape in shapes]
    xs, ys = zip(*((point.real, point.imag) for outline in outlines for point in outline), strict=True)
    left, top = (max(0, int(min(axis)) - margin) // shrink * shrink for axis in (xs, ys))
    right, bottom = ((int(max(axis)) + margin) // shrink * shrink + shrink for axis in (xs, ys))
    paths = tuple(tuple((point.real - left, point.imag - top) for point in outline) for outline in outlines)
    return brush(Patch((right - left, bottom - top), shrink, paths), *settings), (left // shrink, top // shrink)


@lru_cache(maxsize=16)
def _relief(patch: Patch) -> tuple[Image.Image, Image.Image, list[Image.Image]]:
    """What a solid has in any colour: its inked outline, its mask, and those of its lower and upper edges."""
    outline, mask = Image.new("RGBa", patch.size), patch.mask("1")
    _stroke(outline, (*INK, 255), 2 * OUTLINE, [path + path[:2] for path in patch.paths])
    moved = (mask.crop((-step // 2, -step, mask.width - step // 2, mask.height - step)) for step in (-BEVEL, BEVEL))
    return outline, mask, [ImageChops.logical_xor(mask, ImageChops.logical_and(mask, each)) for each in moved]


def _solid(patch: Patch, colour: Colour, sunken: bool) -> Image.Image:
    outline, mask, edges = _relief(patch)
    ramp = Image.new("RGBa", (1, 3))
    ramp.putdata([(*shade(colour, amount), 255) for amount in ((-0.45, -0.2, 0) if sunken else (0.24, 0, -0.3))])
    face = ramp.resize((1, mask.height), Image.Resampling.BILINEAR).resize(mask.size, Image.Resampling.NEAREST)
    for edge, amount in zip(edges, (-0.45, 0.55), strict=True):
        face.paste((*shade(colour, -amount / 2 if sunken else amount), 255), mask=edge)
    layer = outline.copy()
    layer.paste(face, mask=mask)
    # A pixel is still either solid or all zero, so it is premultiplied already, and Pillow need not convert it.
    return layer.reduce(patch.shrink).convert("RGBA")


def _flat(patch: Patch, colour: Colour, opacity: float) -> Image.Image:
    return patch.tinted(colour, patch.mask("L", round(255 * opacity)).reduce(patch.shrink))


def _line(patch: Patch, colour: Colour, width: int) -> Image.Image:
    mask = Image.new("L", patch.size)
    _stroke(mask, 255, width, patch.paths)
    return patch.tinted(colour, mask.reduce(patch.shrink))


def _glow(patch: Patch, colour: Colour, spread: float) -> Image.Image:
    return patch.tinted(colour, patch.mask("L").reduce(4).filter(ImageFilter.GaussianBlur(spread / 4)))


def _stroke(image: Image.Image, ink: tuple[int, ...] | int, width: int, paths: Sequence[Path]) -> None:
    draw, reach = ImageDraw.Draw(image), width / 2 - 0.5
    for path in paths:
        draw.line(path, ink, width)
        for x, y in path:
            draw.ellipse((x - reach, y - reach, x + reach, y + reach), ink)
