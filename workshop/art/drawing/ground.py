"""Paints what is too large for a sprite's canvas: a floor or a rim. Both axes run from -1 to 1."""

import random
from collections.abc import Iterator

from PIL import Image, ImageDraw

from workshop.art.drawing.colours import Colour
from workshop.art.drawing.shapes import Shape, placed, polygon

SIDES = (128, 1024)
"""For a thumbnail, and in full."""
OVERSAMPLING = 2
STRIP = 128
ROUND = polygon(180, 1)


def hoop(radius: float, at: complex = 0) -> Shape:
    """A closed circle that stays smooth when it is large."""
    return placed([*ROUND, *ROUND[:2]], at, radius)


class Ground:
    def __init__(self, side: int) -> None:
        self._side = side * OVERSAMPLING
        self._image = Image.new("RGB", (self._side, self._side))
        self._pen = ImageDraw.Draw(self._image, "RGBA")
        self._kept = 0.0, 1.0
        self.chance = random.Random(7)

    def wash(self, *colours: Colour) -> None:
        """Covers everything, from the first colour at the centre to the last at the edge."""
        ramp = Image.new("RGB", (len(colours), 1))
        ramp.putdata(colours)
        # Pillow's gradient reaches 255 in the corners, and so 181 at the edge.
        palette = ramp.resize((181, 1), Image.Resampling.BILINEAR, (0.5, 0, len(colours) - 0.5, 1)).tobytes()
        distance = Image.radial_gradient("L").resize(self._image.size, Image.Resampling.BILINEAR)
        distance.putpalette(palette + palette[-3:] * 75)
        # Pasted whole, it would first be copied in full colour.
        for top in range(0, self._side, STRIP):
            self._image.paste(distance.crop((0, top, self._side, top + STRIP)), (0, top))

    def fill(self, colour: Colour, opacity: float, *shapes: Shape) -> None:
        for shape in shapes:
            self._pen.polygon(self._pixels(shape), (*colour, round(255 * opacity)))

    def line(self, colour: Colour, opacity: float, width: float, *paths: Shape) -> None:
        pixels = width * self._side / 2
        # A line thinner than a pixel is drawn fainter instead.
        ink = (*colour, round(255 * opacity * min(1, pixels)))
        for path in paths:
            self._pen.line(self._pixels(path), ink, max(1, round(pixels)))

    def hoop(self, colour: Colour, opacity: float, inner: float, outer: float) -> None:
        half = self._side / 2
        width = max(1, round((outer - inner) * half))
        self._pen.circle((half, half), outer * half, outline=(*colour, round(255 * opacity)), width=width)

    def scattered(self, count: int, near: float = 0, far: float = 1) -> Iterator[complex]:
        """Points spread evenly between two distances from the centre."""
        for _ in range(count):
            yield self.chance.uniform(near**2, far**2) ** 0.5 * 1j ** self.chance.uniform(0, 4)

    def cut(self, inner: float, outer: float) -> None:
        """Keeps what lies between two distances from the centre."""
        self._kept = inner, outer

    def _shape(self) -> Image.Image:
        shape, half, (inner, outer) = Image.new("L", self._image.size), self._side / 2, self._kept
        pen = ImageDraw.Draw(shape)
        pen.circle((half, half), outer * half, 255)
        if inner:
            pen.circle((half, half), inner * half, 0)
        return shape.reduce(OVERSAMPLING)

    def finished(self) -> Image.Image:
        shape, image = self._shape(), self._image.reduce(OVERSAMPLING)
        # What cannot be seen is made black, which costs a PNG nothing.
        image.paste((0, 0, 0), mask=shape.point([255] + [0] * 255))
        image.putalpha(shape)
        return image

    def _pixels(self, shape: Shape) -> list[tuple[float, float]]:
        half = self._side / 2
        return [(half + point.real * half, half + point.imag * half) for point in shape]
