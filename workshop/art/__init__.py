"""Uploaded sprites and sounds, and procedural pictures."""

from workshop.art.assembly import top_image
from workshop.art.assets import SLOTS, ArtSlot, asset_path, slots_of
from workshop.art.images import Png, read_image
from workshop.art.pictures import has_picture, sprite_png, sprite_url
from workshop.art.storage import lost_among, sprite_bytes, store_uploads

__all__ = [
    "SLOTS",
    "ArtSlot",
    "Png",
    "asset_path",
    "has_picture",
    "lost_among",
    "read_image",
    "slots_of",
    "sprite_bytes",
    "sprite_png",
    "sprite_url",
    "store_uploads",
    "top_image",
]
