"""A map as pages show it, made of its entry alone: be that of a release, a branch or an unsaved form."""

from collections import defaultdict

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from workshop.art.drawing.arenas import ITEM_COLOURS, RIM_HOLE, floor_recipe, rim_recipe
from workshop.art.pictures import is_pixelated, layout_of, moving_url, picture_for, recipe_url, uploaded_url
from workshop.content.catalogue import Entry
from workshop.models.maps import CELL
from workshop.specs.enums import MapItem

ARENA_FIELDS: dict[str, str] = {
    "floor": "floor_sprite",
    "rim": "rim_sprite",
    MapItem.OBSTACLE.value: "obstacle_sprite",
    MapItem.GRAVITY_DEVICE.value: "gravity_sprite",
    MapItem.SPEED_BOOST.value: "speed_sprite",
    MapItem.DAMAGE_BOOST.value: "damage_sprite",
}
# In cells. Wider than life, or an item would vanish at this size.
ITEM_WIDTH = 1.5


def arena_pictures(entry: Entry) -> dict[str, dict[str, object]]:
    """For the map editor's canvas."""
    return {name: picture_for("map", entry, field) for name, field in ARENA_FIELDS.items()}


def map_thumbnail(entry: Entry, classes: str = "") -> SafeString:
    """An SVG that is 100 wide."""
    return format_html(
        '<svg class="sprite map-thumbnail {}" viewBox="-50 -50 100 100" aria-hidden="true"><g class="floor">{}</g>{}'
        '<g transform="scale({cell} -{cell})" stroke-width="{width}" stroke-linecap="round">{items}</g></svg>',
        classes,
        _image(entry, "floor_sprite", floor_recipe(entry, small=True), 100 * RIM_HOLE),
        _image(entry, "rim_sprite", rim_recipe(entry, small=True), 100),
        cell=round(50 * RIM_HOLE * CELL / entry["arena_radius"], 4),
        width=ITEM_WIDTH,
        items=format_html_join("", '<path stroke="{}" d="{}"/>', _strokes(entry).items()),
    )


def _image(entry: Entry, field: str, recipe: str, side: float) -> SafeString:
    digest = entry[field]
    fit, plays = layout_of(digest).fit, moving_url(digest)
    side *= fit.scale
    return format_html(
        '<image class="{}" href="{}"{} x="{}" y="{}" width="{side}" height="{side}" preserveAspectRatio="none"/>',
        "pixelated" if is_pixelated(entry, field) else "",
        uploaded_url(digest) if digest else recipe_url(recipe),
        plays and format_html(' data-moving="{}"', plays),
        round(-side * fit.x, 2),
        round(-side * fit.y, 2),
        side=round(side, 2),
    )


def _strokes(entry: Entry) -> dict[str, str]:
    """A path for each colour, with one line for each run of like items in a row."""
    cells = {(cell["grid_x"], cell["grid_y"]): cell["item"] for cell in entry["placements"]}
    runs = defaultdict(list)
    for (x, y), item in cells.items():
        if cells.get((x - 1, y)) != item:
            length = 0
            while cells.get((x + length + 1, y)) == item:
                length += 1
            runs[ITEM_COLOURS[item]].append(f"M{x} {y}h{length}")
    return {colour: "".join(lines) for colour, lines in runs.items()}
