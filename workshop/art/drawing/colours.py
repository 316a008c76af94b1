"""The palette, and how an id picks from it."""

import re
import zlib
from typing import cast

from PIL import ImageColor

Colour = tuple[int, int, int]


def rgb(code: str) -> Colour:
    return cast(Colour, ImageColor.getrgb(code))


WHITE, INK, DARK, IRON, STEEL, GOLD = map(rgb, ("#fff", "#0c0e18", "#283044", "#5a667f", "#b9c4d6", "#f3bd4e"))
BLACK = rgb("#000")

# An id with one of these words takes that colour; any other takes one by its hash.
THEMES = {
    "#e8434f": "red blood berserker rage rust crimson ruby",
    "#ff7d33": "fire flame ember cinder blaze lava magma furnace meteor comet orange",
    "#ffcf3f": "gold sun amber spark thunder lightning tesla hornet yellow",
    "#93d945": "poison venom toxic acid spore seed viper lime",
    "#35b36b": "green moss leaf thorn forest garden jade",
    "#27cdbd": "wind gale swallow feather teal",
    "#84dcff": "ice frost rime glacier snow winter",
    "#3d8dff": "blue water tide ocean default standard basic",
    "#7570ff": "storm night falcon indigo",
    "#bb72ff": "arcane hex void star echo purple",
    "#ff74b1": "lotus rose bloom pink",
    "#a39c90": "stone granite rock flint anvil quake pebble",
    "#b97d48": "wood oak tar oil acorn bronze copper",
    "#d5def2": "moon silver white ghost",
}
PALETTE = [rgb(code) for code in THEMES]
HUES = range(len(PALETTE))
RED, ORANGE, YELLOW, LIME, GREEN, TEAL, ICE, BLUE, INDIGO, VIOLET, PINK, STONE, WOOD, SILVER = HUES
HUE_OF_WORD = {word: hue for hue, words in enumerate(THEMES.values()) for word in words.split()}


def pick(text: str, count: int) -> int:
    return zlib.crc32(text.encode()) % count


def hue_of(record_id: str) -> int:
    words = re.findall("[a-z]+", record_id.lower())
    return next((HUE_OF_WORD[word] for word in words if word in HUE_OF_WORD), pick(record_id, STONE))


def shade(colour: Colour, amount: float) -> Colour:
    """Lighter above 0, darker below."""
    towards = WHITE if amount > 0 else INK
    return cast(Colour, tuple(round(a + (b - a) * abs(amount)) for a, b in zip(colour, towards, strict=True)))
