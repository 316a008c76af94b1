"""Stock avatars: a little top with a face."""

from workshop.art.drawing.canvas import Canvas
from workshop.art.drawing.colours import GOLD, INK, PALETTE, PINK, STEEL, STONE, WHITE, shade
from workshop.art.drawing.recipes import painter
from workshop.art.drawing.shapes import Shape, arc, around, band, box, circle, oval, placed, rounded, star, stretched

CRESTS: tuple[Shape, ...] = (
    rounded(box(-0.1, 0.1, 0.22, -0.56), 0.15),
    [-0.3 - 0.35j, -0.36 - 0.74j, -0.15 - 0.58j, -0.82j, 0.15 - 0.58j, 0.36 - 0.74j, 0.3 - 0.35j],
    placed(star(5, 0.27, 0.13, -0.25), -0.6j),
    [-0.56 - 0.2j, -0.52 - 0.7j, -0.2 - 0.4j, 0.2 - 0.4j, 0.52 - 0.7j, 0.56 - 0.2j],
)
BODY = rounded([-0.5 - 0.46j, 0.5 - 0.46j, 0.85 + 0.05j, 0.35 + 0.48j, 0.72j, -0.35 + 0.48j, -0.85 + 0.05j])


@painter(range(132))
def mascot(number: int) -> Canvas:
    """The cycles of colour, crest and face have no common factor, so no two numbers look alike."""
    canvas, colour, face = Canvas(), PALETTE[number % STONE], number % 3
    backdrop = PALETTE[(number + 4 + number // STONE) % STONE]
    canvas.flat(shade(backdrop, -0.62), box(-1.1, 1.1, 1.1))
    canvas.flat(shade(backdrop, -0.5), *around(8, band(0, 1.02, 0, 1 / 16)))
    canvas.solid(GOLD, CRESTS[number % len(CRESTS)])
    canvas.solid(STEEL, [-0.14 + 0.55j, 0.14 + 0.55j, 0.86j])
    canvas.solid(colour, BODY)
    canvas.flat(shade(PALETTE[PINK], 0.4), oval(0.11, 0.06, 0.47 + 0.14j), oval(0.11, 0.06, -0.47 + 0.14j), opacity=0.7)
    if face == 0:
        canvas.flat(INK, oval(0.09, 0.13, 0.27 - 0.05j), oval(0.09, 0.13, -0.27 - 0.05j))
        canvas.flat(WHITE, circle(0.04, 0.25 - 0.1j), circle(0.04, -0.29 - 0.1j))
    elif face == 1:
        canvas.line(INK, 0.065, *(placed(arc(0.11, 0.5, 1), x) for x in (-0.27, 0.27)))
    else:
        lens = placed(band(0, 0.22, 0, 0.5), 0.26 - 0.15j)
        canvas.flat(INK, lens, stretched(lens, -1, 1), box(-0.56, 0.56, 0.03, -0.15))
    canvas.flat(INK, placed(band(0 if face == 1 else 0.08, 0.14, 0, 0.5), 0.16j))
    return canvas
