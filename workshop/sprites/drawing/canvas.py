"""Draws lit, outlined shapes larger than needed, then shrinks the result for smooth edges."""

from collections.abc import Sequence

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from workshop.sprites.drawing.colours import INK, WHITE, Colour, shade
from workshop.sprites.drawing.shapes import Shape, circle

WORKING_WIDTH = 512
OUTLINE = 5
BEVEL = 4


class Canvas:
    """Y runs from -1 to 1 and x from -aspect to aspect, with a margin for the outline."""

    def __init__(self, width: int = 256, aspect: float = 1) -> None:
        self.shrink = WORKING_WIDTH // width
        self.image = Image.new("RGBA", (WORKING_WIDTH, round(width / aspect) * self.shrink))
        self.unit = self.image.height / 2 - OUTLINE

    def solid(self, colour: Colour, *shapes: Shape, sunken: bool = False) -> None:
        """Raised, with light from above."""
        self._stroke(ImageDraw.Draw(self.image), INK, 2 * OUTLINE, [shape + shape[:2] for shape in shapes])
        mask, corner = self._mask(shapes)
        ramp = Image.new("RGB", (1, 3))
        ramp.putdata([shade(colour, amount) for amount in ((-0.45, -0.2, 0) if sunken else (0.24, 0, -0.3))])
        face = ramp.resize((1, mask.height), Image.Resampling.BILINEAR).resize(mask.size, Image.Resampling.NEAREST)
        for step, amount in ((-BEVEL, -0.45), (BEVEL, 0.55)):
            moved = mask.crop((-step // 2, -step, mask.width - step // 2, mask.height - step))
            face.paste(shade(colour, -amount / 2 if sunken else amount), mask=ImageChops.subtract(mask, moved))
        self.image.paste(face, corner, mask)

    def flat(self, colour: Colour, *shapes: Shape, opacity: float = 1) -> None:
        mask, corner = self._mask(shapes, round(255 * opacity))
        self._tint(colour, mask, corner)

    def line(self, colour: Colour, width: float, *paths: Shape) -> None:
        self._stroke(ImageDraw.Draw(self.image), colour, round(width * self.unit), paths)

    def glow(self, colour: Colour, *shapes: Shape, spread: float = 0.08) -> None:
        mask, corner = self._mask(shapes, margin=round(3 * spread * self.unit))
        blurred = mask.reduce(4).filter(ImageFilter.GaussianBlur(spread * self.unit / 4))
        self._tint(colour, blurred.resize(mask.size, Image.Resampling.BILINEAR), corner)

    def gem(self, colour: Colour, radius: float, *centres: complex) -> None:
        self.solid(colour, *(circle(radius, centre) for centre in centres))
        glints = (circle(radius * 0.3, centre - radius * (0.25 + 0.32j)) for centre in centres)
        self.flat(WHITE, *glints, opacity=0.8)

    def finished(self) -> Image.Image:
        return self.image.reduce(self.shrink)

    def _pixels(self, shape: Shape, left: int = 0, top: int = 0) -> list[tuple[float, float]]:
        x, y = self.image.width / 2 - left, self.image.height / 2 - top
        return [(x + point.real * self.unit, y + point.imag * self.unit) for point in shape]

    def _stroke(self, draw: ImageDraw.ImageDraw, colour: Colour, width: int, paths: Sequence[Shape]) -> None:
        for path in map(self._pixels, paths):
            draw.line(path, colour, width)
            for point in path:
                draw.circle(point, width / 2 - 0.5, colour)

    def _mask(self, shapes: Sequence[Shape], level: int = 255, margin: int = 1) -> tuple[Image.Image, tuple[int, int]]:
        """No larger than the shapes need, and where its corner lies."""
        xs, ys = zip(*(point for shape in shapes for point in self._pixels(shape)), strict=True)
        left, top = max(0, int(min(xs)) - margin), max(0, int(min(ys)) - margin)
        mask = Image.new("L", (int(max(xs)) + margin + 1 - left, int(max(ys)) + margin + 1 - top))
        draw = ImageDraw.Draw(mask)
        for shape in shapes:
            draw.polygon(self._pixels(shape, left, top), level)
        return mask, (left, top)

    def _tint(self, colour: Colour, mask: Image.Image, corner: tuple[int, int]) -> None:
        layer = Image.new("RGBA", mask.size, colour)
        layer.putalpha(mask)
        self.image.alpha_composite(layer, corner)
