"""A map as pages show it, made of its entry alone: be that of a release, a branch or an unsaved form."""

from collections import defaultdict

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from workshop.art.drawing.arenas import ITEM_COLOURS, RIM_HOLE, floor_recipe, rim_recipe
from workshop.art.pictures import picture_for, recipe_url, uploaded_url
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
    """An SVG, measured in cells."""
    floor, rim = (
        uploaded_url(entry[field]) if entry[field] else recipe_url(recipe(entry, small=True))
        for field, recipe in (("floor_sprite", floor_recipe), ("rim_sprite", rim_recipe))
    )
    half = round(entry["arena_radius"] / CELL / RIM_HOLE, 2)
    return format_html(
        '<svg class="sprite map-thumbnail {}" viewBox="0 0 {side} {side}" aria-hidden="true">'
        '<image class="floor" href="{}" x="{edge}%" y="{edge}%" width="{hole}%" height="{hole}%" {stretched}/>'
        '<image href="{}" width="100%" height="100%" {stretched}/>'
        '<g transform="matrix(1 0 0 -1 {half} {half})" stroke-width="{width}" stroke-linecap="round">{}</g></svg>',
        classes,
        floor,
        rim,
        format_html_join("", '<path stroke="{}" d="{}"/>', _strokes(entry).items()),
        half=half,
        side=2 * half,
        hole=f"{100 * RIM_HOLE:g}",
        edge=f"{50 - 50 * RIM_HOLE:g}",
        width=ITEM_WIDTH,
        stretched=SafeString('preserveAspectRatio="none"'),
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
