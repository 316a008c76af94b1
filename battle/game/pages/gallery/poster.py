"""The picture that a link to a build unfurls with. It holds no words, so it suits every language."""

import io

from PIL import Image, ImageDraw

from battle.game.builds.details import LoadoutDetails
from workshop.art import has_picture, sprite_png, top_image

WIDTH, HEIGHT = 1200, 630
BACKGROUND, FLOOR, TILE_COLOUR, ACCENT = "#0f1218", "#161a23", "#1e2430", "#f5b544"
STAGE = (35, 35, 595, 595)
TOP_SIZE = 500
TILE, GAP, COLUMNS, ROWS = 116, 16, 4, 4
TILES_LEFT = 650
MARGIN = 12


def poster_png(details: LoadoutDetails) -> bytes:
    poster = Image.new("RGB", (WIDTH, HEIGHT), BACKGROUND)
    pen = ImageDraw.Draw(poster)
    pen.rounded_rectangle(STAGE, 28, FLOOR)
    pen.rectangle((0, HEIGHT - 8, WIDTH, HEIGHT), ACCENT)
    _centre(poster, top_image(details.parts, TOP_SIZE), HEIGHT // 2, HEIGHT // 2)
    items = [item for item in details.items if has_picture(item.kind_key)][: COLUMNS * ROWS]
    rows = -(-len(items) // COLUMNS)
    top = (HEIGHT - rows * (TILE + GAP) + GAP) // 2
    for place, item in enumerate(items):
        x, y = TILES_LEFT + place % COLUMNS * (TILE + GAP), top + place // COLUMNS * (TILE + GAP)
        pen.rounded_rectangle((x, y, x + TILE, y + TILE), 14, TILE_COLOUR)
        sprite = Image.open(io.BytesIO(sprite_png(item.kind_key, item.entry))).convert("RGBA")
        scale = (TILE - 2 * MARGIN) / max(sprite.size)
        size = max(1, round(sprite.width * scale)), max(1, round(sprite.height * scale))
        scaling = Image.Resampling.NEAREST if item.entry.get("pixel_art") else Image.Resampling.LANCZOS
        _centre(poster, sprite.resize(size, scaling), x + TILE // 2, y + TILE // 2)
    output = io.BytesIO()
    poster.save(output, "PNG", compress_level=2)
    return output.getvalue()


def _centre(poster: Image.Image, picture: Image.Image, x: int, y: int) -> None:
    poster.paste(picture, (x - picture.width // 2, y - picture.height // 2), picture)
