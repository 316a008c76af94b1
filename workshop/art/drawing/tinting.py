"""One drawing in any colour.

Every shade is a mix of its colour with white or ink, so a drawing in black and one in white tell all the others.
"""

import struct
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image

from workshop.art.chunks import PNG_SIGNATURE, chunk
from workshop.art.drawing.colours import Colour

RGBA_8_BIT = bytes([8, 6, 0, 0, 0])


@dataclass(frozen=True)
class Tintable:
    black: NDArray[np.uint8]
    """Rows of RGBA bytes."""
    shares: NDArray[np.uint8]
    """How much of the colour each pixel takes, out of 255."""

    @classmethod
    def between(cls, in_black: Image.Image, in_white: Image.Image) -> "Tintable":
        black, white = np.asarray(in_black), np.asarray(in_white)
        rise = np.maximum(white, black) - black
        # The channels differ only by rounding, and the least rise can overflow none of them.
        shares = np.minimum(np.minimum(rise[..., 0], rise[..., 1]), rise[..., 2])
        return cls(black.reshape(in_black.height, -1), shares)

    def png(self, colour: Colour) -> bytes:
        """Pillow tries each row filter in turn, which takes five times as long and packs flat art no better."""
        height, width = self.shares.shape
        rows = np.zeros((height, 1 + 4 * width), np.uint8)
        np.add(self.black, _ramp(colour).take(self.shares).view(np.uint8), out=rows[:, 1:])
        header = chunk(b"IHDR", struct.pack(">II", width, height) + RGBA_8_BIT)
        return PNG_SIGNATURE + header + chunk(b"IDAT", isal_zlib.compress(rows.data, 1)) + chunk(b"IEND")


@lru_cache
def _ramp(colour: Colour) -> NDArray[np.uint32]:
    """For each share, the four bytes to add."""
    return np.outer(np.arange(256) / 255, (*colour, 0)).round().astype(np.uint8).view(np.uint32).ravel()
