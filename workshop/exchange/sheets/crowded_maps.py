"""A map's items at three bytes each, so that the fullest arena fits a spreadsheet cell."""

import base64
import struct
import zlib
from typing import Any

from django.utils.translation import gettext as _

from workshop.specs import Invalid
from workshop.specs.enums import MapItem

LONGEST_CELL = 32_767
PACKED = "packed1:"
PLACEMENT = struct.Struct("bbB")
# The order is part of the format.
ITEMS = (MapItem.OBSTACLE, MapItem.GRAVITY_DEVICE, MapItem.SPEED_BOOST, MapItem.DAMAGE_BOOST)


def packed(placements: list[dict[str, Any]]) -> str:
    data = b"".join(PLACEMENT.pack(cell["grid_x"], cell["grid_y"], ITEMS.index(cell["item"])) for cell in placements)
    return PACKED + base64.b64encode(zlib.compress(data)).decode()


def unpacked(text: str) -> list[dict[str, Any]]:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.b64decode(text.removeprefix(PACKED)), LONGEST_CELL)
        if inflater.eof:
            return [{"grid_x": x, "grid_y": y, "item": ITEMS[item].value} for x, y, item in PLACEMENT.iter_unpack(data)]
    except (ValueError, IndexError, zlib.error, struct.error):
        pass
    raise Invalid(_("The packed items were changed or cut off. Export the map again."))
