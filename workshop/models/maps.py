import math
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from workshop.models.record import METRES, Record, TraitOwner
from workshop.specs import Number, Placements, Section

ARENA = Section(_("Arena"))
CELL = 0.5


def fits(placement: Mapping[str, Any], arena_radius: float) -> bool:
    return math.hypot(placement["grid_x"], placement["grid_y"]) * CELL + CELL / 2 < arena_radius


class Map(Record, TraitOwner):
    arena_radius = Number(ARENA, _("Arena radius"), 12, 6, 24, unit=METRES, help=_("From the centre to the wall."))
    placements = Placements(ARENA, _("Items"))

    @classmethod
    def problems(cls, values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
        outside = [cell for cell in values["placements"] if not fits(cell, values["arena_radius"])]
        if outside:
            message = gettext("Items outside the arena: %(count)d, the first in cell (%(grid_x)d, %(grid_y)d).")
            yield "placements", message % {"count": len(outside), **outside[0]}
