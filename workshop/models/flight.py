from django.utils.translation import gettext_lazy as _

from workshop.models.record import METRES
from workshop.specs import Number, Section, Whole
from workshop.specs.base import When


def flight_fields(section: Section, when: When) -> tuple[Number, Whole, Number]:
    """`homing`, `bounces` and `orbit_radius`, which a gun's shots and a spell's share."""
    homing_help = _("How fast a shot turns towards the nearest enemy. 0 flies straight.")
    bounces_help = _("How often a shot bounces off the wall.")
    orbit_help = _("A shot circles its caster at this distance, and neither homes nor bounces. 0 flies off.")
    return (
        Number(section, _("Homing"), 0, 0, 3600, unit="°/s", help=homing_help, when=when, optional=True),
        Whole(section, _("Bounces"), 0, 0, 16, help=bounces_help, when=when, optional=True),
        Number(section, _("Orbit"), 0, 0, 24, unit=METRES, help=orbit_help, when=when, optional=True),
    )
