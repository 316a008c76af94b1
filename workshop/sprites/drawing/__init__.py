"""Procedural sprites."""

import zlib
from functools import lru_cache

from PIL import Image, ImageDraw

from workshop.catalogue import Entry
from workshop.sprites.assets import SLOT_AT
from workshop.sprites.images import Png

TRAITS = {*SLOT_AT, ("core", "sprite")}


def recipe_for(kind: str, entry: Entry, field: str = "sprite") -> str:
    return f"{kind}-{zlib.crc32(entry['id'].encode()) % 360}"


@lru_cache(maxsize=1024)
def drawn_png(recipe: str) -> bytes:
    image = Image.new("RGBA", (128, 128))
    ImageDraw.Draw(image).ellipse((0, 0, 127, 127), f"hsl({recipe.split('-')[1]}, 60%, 55%)")
    return Png.of(image).data
