"""An entry's picture: the uploaded sprite, or else the one drawn from its numbers."""

from functools import lru_cache

from django.urls import reverse
from django.utils.crypto import salted_hmac

from workshop.art.drawing import RECIPES, drawn_png
from workshop.art.storage import sprite_bytes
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
    return {"url": sprite_url(kind, entry, field), "pixel_art": is_pixelated(entry, field)}


def sprite_png(kind: str, entry: Entry, field: str = "sprite") -> bytes:
    digest = entry.get(field)
    return sprite_bytes(digest) if digest else drawn_png(RECIPES[kind, field](entry))


def uploaded_url(digest: str) -> str:
    return reverse("sprite", args=[digest])


def seal(recipe: str) -> str:
    """Marks a recipe as one that this site handed out."""
    return salted_hmac("drawn sprite", recipe, algorithm="sha256").hexdigest()[:12]


@lru_cache(maxsize=8192)
def recipe_url(recipe: str) -> str:
    return reverse("drawn_sprite", args=[recipe, seal(recipe)])
