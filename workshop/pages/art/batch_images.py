"""Reads the sprites of a batch."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from threading import Lock

from django.utils import translation
from django.utils.translation import gettext as _

from workshop.art.cutting import ProposedCut, propose_cut
from workshop.art.images import Png, read_animation
from workshop.art.layouts import LONGEST_SIDE
from workshop.art.sources import BadSourceFile, SourceFile, read_sprite
from workshop.exchange.bundle import Bundle
from workshop.pages.art.grouping import SpriteFiles, bytes_of
from workshop.specs import Invalid

MOST_PIXELS = 16 * LONGEST_SIDE**2
READERS = 2
"""Packing a PNG takes most of the time and frees the GIL. More readers would only raise the peak of memory."""


@dataclass
class BatchSprite:
    files: SpriteFiles
    png: Png
    cut: ProposedCut | None = None
    uncut: Png | None = None
    """Where a cut is proposed, the image as it came."""


def read_sprites(bundle: Bundle, groups: list[SpriteFiles], refused: list[tuple[str, str]]) -> list[BatchSprite]:
    """Adds to `refused` each file that cannot be used. Raises Invalid where they are past a limit together."""
    language, one_at_a_time = translation.get_language(), Lock()

    def unpack(name: str) -> bytes:
        with one_at_a_time:
            return bytes_of(bundle, name)

    def read(files: SpriteFiles) -> BatchSprite:
        images = [SourceFile(name, partial(unpack, name)) for name in files.images]
        atlas = SourceFile(files.atlas, partial(unpack, files.atlas)) if files.atlas else None
        with translation.override(language):
            return _with_cut(files, read_sprite(images, atlas))

    sprites, pixels = [], 0
    with ThreadPoolExecutor(READERS) as pool:
        for reading in [pool.submit(read, files) for files in groups]:
            try:
                sprites.append(sprite := reading.result())
                pixels += sprite.png.width * sprite.png.height * len(sprite.png.layout.times)
            except BadSourceFile as error:
                refused.append((error.name, error.cause))
            if pixels > MOST_PIXELS:
                pool.shutdown(cancel_futures=True)
                raise Invalid(_("Upload at most %(count)d megapixels at a time.") % {"count": MOST_PIXELS // 10**6})
    return sprites


def _with_cut(files: SpriteFiles, png: Png) -> BatchSprite:
    """A still that looks like a sheet is offered both ways."""
    if png.layout.is_plain:
        still = read_animation(png.data)
        if cut := propose_cut(still.frames[0], square=files.is_round):
            with suppress(Invalid):
                return BatchSprite(files, Png.of_animation(still.cut(cut.columns, cut.rows, last=cut.last)), cut, png)
    return BatchSprite(files, png)
