"""Pictures of records and of whole tops."""

from collections.abc import Mapping

import orjson
from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from workshop.art import has_picture, sprite_url
from workshop.art.assembly import Layer, layers_of
from workshop.art.assets import SLOT_AT
from workshop.art.images import MOST_BYTES
from workshop.art.maps import arena_pictures, map_thumbnail
from workshop.art.pictures import drawn_sprite_url, is_pixelated, moving_url
from workshop.art.sounds import MOST_SOUND_BYTES
from workshop.content.catalogue import Entry
from workshop.templatetags.content import icon

register = template.Library()
register.simple_tag(sprite_url)


def _scaling(entry: Entry, field: str = "sprite") -> str:
    return "pixelated" if is_pixelated(entry, field) else ""


@register.simple_tag
def moving(digest: str | None) -> str:
    """The attribute by which app.js makes a picture of this sprite play."""
    url = moving_url(digest)
    return url and format_html(' data-moving="{}"', url)


@register.simple_tag
def sprite(kind: str, entry: Entry, classes: str = "", field: str = "sprite") -> SafeString:
    """A kind that has no pictures gets its icon."""
    if (kind, field) == ("map", "sprite"):
        return map_thumbnail(entry, classes)
    if not has_picture(kind) and field == "sprite":
        return format_html('<span class="sprite symbol {}">{}</span>', classes, icon(kind))
    slanted = "slanted" if kind == "weapon" and not SLOT_AT[kind, field].is_round and not entry.get(field) else ""
    classes = " ".join(filter(None, (classes, slanted, _scaling(entry, field))))
    url, plays = sprite_url(kind, entry, field), moving(entry.get(field))
    return format_html('<img class="sprite {}" src="{}"{} alt="" loading="lazy">', classes, url, plays)


@register.simple_tag
def top_picture(parts: Mapping[str, Entry], classes: str = "") -> SafeString:
    """Fills the width that it is given, unless a class such as `sprite` sizes it."""
    images = format_html_join(
        "",
        '<image class="{}" href="{}"{} x="{}" y="{}" width="{}" height="{}" transform="rotate({} {} {})" '
        'preserveAspectRatio="none"/>',
        map(_attributes, layers_of(parts)),
    )
    return format_html(
        '<svg class="top-picture {}" viewBox="0 0 1000 1000" aria-hidden="true">{}</svg>', classes, images
    )


@register.simple_tag
def sprite_field(kind: str, entry: Entry, field: str) -> dict[str, object]:
    """What workshop/art/field.html needs to know."""
    drawn = drawn_sprite_url(kind, entry, field)
    return {"drawn": drawn, "is_round": SLOT_AT[kind, field].is_round, "most_bytes": str(MOST_BYTES)}


@register.simple_tag
def arena_art(entry: Entry) -> str:
    return orjson.dumps(arena_pictures(entry)).decode()


@register.simple_tag
def most_sound_bytes() -> str:
    return str(MOST_SOUND_BYTES)


def _attributes(layer: Layer) -> tuple[object, ...]:
    x, y, width, height = (round(share * 1000) for share in (layer.x, layer.y, layer.width, layer.height))
    url, plays = sprite_url(layer.kind, layer.entry), moving(layer.entry["sprite"])
    return _scaling(layer.entry), url, plays, x - width / 2, y - height / 2, width, height, -layer.turn, x, y
