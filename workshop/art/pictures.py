"""An entry's picture: the uploaded sprite, or else the one drawn from its numbers."""

from contextlib import suppress
from functools import lru_cache

from django.urls import reverse
from django.utils.crypto import salted_hmac

from workshop.art.drawing import RECIPES, drawn_png
from workshop.art.images import first_frame
from workshop.art.layouts import USUAL_FIT, SheetLayout, read_layout
from workshop.art.storage import media_path, sprite_bytes
from workshop.content.catalogue import Entry


def has_picture(kind: str) -> bool:
    return (kind, "sprite") in RECIPES


def sprite_url(kind: str, entry: Entry, field: str = "sprite") -> str:
    """Never changes what it shows. Needs no database, so the entry may be unsaved."""
    digest = entry.get(field)
    return uploaded_url(digest) if digest else drawn_sprite_url(kind, entry, field)


def drawn_sprite_url(kind: str, entry: Entry, field: str) -> str:
    return recipe_url(RECIPES[kind, field](entry))


def is_pixelated(entry: Entry, field: str = "sprite") -> bool:
    """Procedural sprites are always smooth."""
    return bool(entry.get(field) and entry["pixel_art"])


def picture_for(kind: str, entry: Entry, field: str) -> dict[str, object]:
    """What a script needs to draw it."""
    return {
        "url": sprite_url(kind, entry, field),
        "pixel_art": is_pixelated(entry, field),
        **motion_of(entry.get(field)),
    }


def sprite_png(kind: str, entry: Entry, field: str = "sprite") -> bytes:
    """The first frame."""
    digest = entry.get(field)
    return first_frame_of(digest) if digest else drawn_png(RECIPES[kind, field](entry))


def first_frame_of(digest: str) -> bytes:
    """Raises LostSprite."""
    return _cut_once(digest) if layout_of(digest).is_animated else first_frame(sprite_bytes(digest))


def layout_of(digest: str | None) -> SheetLayout:
    """A procedural sprite, and one whose file is lost, count as plain stills."""
    if digest:
        with suppress(FileNotFoundError), media_path("sprites", digest).open("rb") as file:
            return read_layout(file)
    return SheetLayout(1, 1)


def moving_url(digest: str | None) -> str:
    """Of an animated PNG; empty for a still."""
    return reverse("moving_sprite", args=[digest]) if layout_of(digest).is_animated else ""


def motion_of(digest: str | None) -> dict[str, object]:
    """What a script needs, besides the first frame, to play a sprite and fit it."""
    layout, motion = layout_of(digest), dict[str, object]()
    if layout.is_animated:
        motion |= {"sheet": reverse("sprite_sheet", args=[digest]), "frames": layout.frames}
    if layout.fit != USUAL_FIT:
        motion |= {"pivot": [layout.fit.x, layout.fit.y], "scale": layout.fit.scale}
    return motion


def uploaded_url(digest: str) -> str:
    return reverse("sprite", args=[digest])


def seal(recipe: str) -> str:
    """Marks a recipe as one that this site handed out."""
    return salted_hmac("drawn sprite", recipe, algorithm="sha256").hexdigest()[:12]


@lru_cache(maxsize=64)
def _cut_once(digest: str) -> bytes:
    return first_frame(sprite_bytes(digest))


@lru_cache(maxsize=8192)
def recipe_url(recipe: str) -> str:
    return reverse("drawn_sprite", args=[recipe, seal(recipe)])
