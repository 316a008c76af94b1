"""The picture that a replay's link unfurls with. Names travel in the page's tags, since no CJK font is shipped."""

import io
from typing import Any

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

from battle.replays.curves import values_at
from battle.replays.document import Document, entry_of
from battle.simulator import TICKS_PER_SECOND
from workshop.art import sprite_png, top_image
from workshop.art.drawing.arenas import ITEM_COLOURS, RIM_HOLE
from workshop.models.maps import CELL

WIDTH, HEIGHT = 1200, 630
ARENA_SIDE, PORTRAIT_SIDE, OVERSAMPLING = 520, 290, 2
TRAIL_TICKS = 5 * TICKS_PER_SECOND
SIDE_COLOURS = ("#56b6ff", "#ff8266")
BACKGROUND, ACCENT, MUTED = "#0f1218", "#f5b544", "#9ba6ba"


def _sprite(document: Document, place: int, side: int) -> Image.Image:
    picture = document["pictures"][place]
    image = Image.open(io.BytesIO(sprite_png(picture["kind"], entry_of(picture), picture["field"])))
    return image.resize((side, side), Image.Resampling.BILINEAR)


def _arena(document: Document) -> Image.Image:
    """The last moment, with the way that the tops came."""
    side, radius = ARENA_SIDE * OVERSAMPLING, document["arena"]["arena_radius"]
    scale, image = side * RIM_HOLE / (2 * radius), Image.new("RGB", (side, side), BACKGROUND)
    pen = ImageDraw.Draw(image, "RGBA")

    def place(x: float, y: float) -> tuple[float, float]:
        return side / 2 + x * scale, side / 2 - y * scale

    pen.circle(place(0, 0), radius * 1.04 * scale, "#2b3548")
    pen.circle(place(0, 0), radius * scale, "#172031", "#8cc2ff", 3)
    for distance in range(3, int(radius), 3):
        pen.circle(place(0, 0), distance * scale, outline="#7fa8e824", width=2)
    if art := document["arena"].get("art"):
        floor = _sprite(document, art["floor"], round(side * RIM_HOLE))
        ImageDraw.Draw(disc := Image.new("L", floor.size)).ellipse((0, 0, *floor.size), 255)
        image.paste(floor, ((side - floor.width) // 2,) * 2, ImageChops.multiply(disc, floor.getchannel("A")))
        image.paste(rim := _sprite(document, art["rim"], side), mask=rim)
    for cell in document["arena"]["placements"]:
        pen.circle(place(cell["grid_x"] * CELL, cell["grid_y"] * CELL), CELL / 2 * scale, ITEM_COLOURS[cell["item"]])
    ticks = np.arange(max(0, document["ticks"] - TRAIL_TICKS), document["ticks"] + 1)
    for actor in document["actors"]:
        if sum(actor["x"][::2]) < document["ticks"]:
            continue
        colour = SIDE_COLOURS[document["sources"][actor["source"]]["side"]]
        path = list(map(place, values_at(actor, "x", ticks), values_at(actor, "y", ticks)))
        if actor["type"] == "top":
            for step in range(1, len(path)):
                pen.line(path[step - 1 : step + 1], f"{colour}{230 * step // len(path):02x}", 9)
        fill = f"{colour}30" if actor["type"] == "zone" else colour
        pen.circle(path[-1], max(3, actor["radius"] * scale), fill, "#ffffffb0", 3)
    return image.reduce(OVERSAMPLING)


def _portrait(document: Document, top: dict[str, Any]) -> Image.Image:
    parts = {kind: entry_of(document["pictures"][place]) for kind, place in top["parts"].items()}
    return top_image(parts, PORTRAIT_SIDE)


def poster_png(document: Document) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), BACKGROUND)
    image.paste(_arena(document), ((WIDTH - ARENA_SIDE) // 2, 30))
    pen = ImageDraw.Draw(image)
    for actor in document["actors"]:
        top = document["sources"][actor["source"]]
        if top["kind"] != "build":
            continue
        left = WIDTH - PORTRAIT_SIDE - 30 if top["side"] else 30
        portrait = ImageOps.mirror(_portrait(document, top)) if top["side"] else _portrait(document, top)
        image.paste(portrait, (left, 110), portrait)
        hp, gained = (values_at(actor, name, np.array([document["ticks"]]))[0] for name in ("hp", "hp_max_change"))
        share = min(1, hp / (actor["hp_max"] + gained or 1))
        border = ACCENT if document["winner"] == top["side"] else None
        pen.rounded_rectangle((left, 430, left + PORTRAIT_SIDE, 458), 8, "#293040", border, 3)
        if share > 0:
            right = left + 6 + (PORTRAIT_SIDE - 12) * share
            pen.rectangle((left + 6, 436, right, 452), SIDE_COLOURS[top["side"]])
    if document["mode"] == "gauntlet":
        done, total = document["waves_cleared"], sum("strength" not in wave for wave in document["waves"])
        cleared = f"{total} + {done - total}" if done > total else f"{done} / {total}"
        pen.text((WIDTH - 30 - PORTRAIT_SIDE / 2, 290), cleared, SIDE_COLOURS[1], ImageFont.load_default(76), "mm")
    footer = f"SPINFORGE  ·  {document['ticks'] / TICKS_PER_SECOND:.1f} s"
    pen.text((WIDTH / 2, 587), footer, MUTED, ImageFont.load_default(30), "mm")
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()
