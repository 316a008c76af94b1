"""Drawn sprites by the thousand, as an export needs them: on every core, and kept on disk for the next time.

The shelf cannot outgrow the recipes, of which there are only so many.
"""

import hashlib
import io
import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from django.conf import settings
from PIL import Image

from workshop.art import drawing
from workshop.art.drawing.canvas import sharing_layers
from workshop.art.drawing.recipes import form_of
from workshop.art.images import DAMAGE, PNG_END


def drawn_pngs(recipes: Iterable[str]) -> dict[str, bytes]:
    painters = b"".join(map(Path.read_bytes, sorted(Path(drawing.__file__).parent.glob("*.py"))))
    shelf = settings.CACHE_FOLDER / f"sprites-{hashlib.sha256(painters).hexdigest()[:12]}"
    pngs: dict[str, bytes] = {}
    # In order, because neighbouring recipes share layers.
    wanted = sorted(set(recipes), key=form_of)
    for recipe in wanted:
        with suppress(*DAMAGE):
            data = (shelf / recipe).read_bytes()
            Image.open(io.BytesIO(data), formats=["PNG"]).verify()
            if data.endswith(PNG_END):
                pngs[recipe] = data

    def draw(alike: list[str]) -> None:
        for recipe in alike:
            pngs[recipe] = drawing.draw_png(recipe)
            with suppress(OSError):
                (shelf / recipe).write_bytes(pngs[recipe])

    with suppress(OSError):
        shelf.mkdir(parents=True, exist_ok=True)
    with sharing_layers(), ThreadPoolExecutor(os.cpu_count()) as pool:
        missing = [recipe for recipe in wanted if recipe not in pngs]
        list(pool.map(draw, [list(alike) for _form, alike in groupby(missing, form_of)]))
    return pngs
