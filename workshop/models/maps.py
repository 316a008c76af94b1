import math
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from workshop.models.record import ART, METRES, Described, TraitOwner, pixel_art_switch
from workshop.specs import Choice, Number, Placements, Section, SpriteHash
from workshop.specs.enums import ArenaLook

ARENA = Section(_("Arena"))
CELL = 0.5
ITEM_HELP = _("Fills one cell.")


def fits(placement: Mapping[str, Any], arena_radius: float) -> bool:
    return math.hypot(placement["grid_x"], placement["grid_y"]) * CELL + CELL / 2 < arena_radius


class Map(Described, TraitOwner):
    arena_radius = Number(ARENA, _("Arena radius"), 12, 6, 24, unit=METRES, help=_("From the centre to the wall."))
    placements = Placements(ARENA, _("Items"))

    look = Choice(ART, _("Look"), enum=ArenaLook, help=_("How it is drawn without sprites. Empty follows the id."))
    floor_sprite = SpriteHash(ART, _("Floor"), help=_("A square, cut to the arena's circle."))
    rim_sprite = SpriteHash(ART, _("Rim"), help=_("A ring over the floor. Its hole is 93 in 100 of its width."))
    obstacle_sprite = SpriteHash(ART, _("Obstacle sprite"), help=ITEM_HELP)
    gravity_sprite = SpriteHash(ART, _("Gravity device sprite"), help=ITEM_HELP)
    speed_sprite = SpriteHash(ART, _("Speed boost sprite"), help=ITEM_HELP)
    damage_sprite = SpriteHash(ART, _("Damage boost sprite"), help=ITEM_HELP)
    pixel_art = pixel_art_switch()

    @classmethod
    def problems(cls, values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
        outside = [cell for cell in values["placements"] if not fits(cell, values["arena_radius"])]
        if outside:
            message = gettext("Items outside the arena: %(count)d, the first in cell (%(grid_x)d, %(grid_y)d).")
            yield "placements", message % {"count": len(outside), **outside[0]}
