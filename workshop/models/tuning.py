from django.utils.translation import gettext_lazy as _

from workshop.models.record import HP, METRES, PER_SECOND, SECONDS, SPEED, TIMES, Record
from workshop.specs import Number, Section, Whole

MOTION = Section(_("Motion"))
IMPACTS = Section(_("Impacts"))
MAP_ITEMS = Section(_("Map items"))
LADDER = Section(_("Ladder"), gameplay=False)


class Tuning(Record):
    """The one record of numbers that hold for every battle."""

    max_speed = Number(MOTION, _("Top speed"), 30, 0, 100, unit=SPEED, help=_("No build launches faster."))
    spin_visual_k = Number(
        MOTION,
        _("Weapon spin"),
        2,
        0,
        20,
        unit="rad/m",
        help=_("How far a weapon turns per metre travelled."),
    )
    spin_drain_idle_per_sec = Number(
        MOTION, _("Idle drain"), 0.2, 0, 100, unit="HP/s", help=_("Divided by the shaft's spin efficiency.")
    )
    wall_bounce_damping = Number(
        IMPACTS, _("Wall bounce"), 1, 0, 1, unit=TIMES, help=_("The share of its speed that a top keeps.")
    )
    wall_damage_k = Number(IMPACTS, _("Wall damage"), 0.3, 0, 100, unit=HP, help=_("Taken at each bounce."))
    collision_damage_k = Number(
        IMPACTS, _("Clash damage"), 0.5, 0, 100, unit=TIMES, help=_("Damage per m/s of closing speed.")
    )
    top_collisions_restitution = Number(
        IMPACTS, _("Clash bounce"), 1, 0, 1, unit=TIMES, help=_("1 is fully elastic; 0 does not bounce.")
    )
    melee_speed_scale_k = Number(
        IMPACTS,
        _("Melee speed bonus"),
        0,
        0,
        10,
        unit=TIMES,
        help=_("Extra melee damage per m/s of own speed."),
    )
    obstacle_damage = Number(MAP_ITEMS, _("Obstacle damage"), 2, 0, 100, unit=HP, help=_("Taken at each bounce."))
    speed_boost_factor = Number(
        MAP_ITEMS,
        _("Speed boost"),
        1.5,
        0,
        5,
        unit=TIMES,
        help=_("Multiplies movement after touching the pad."),
    )
    speed_boost_duration = Number(
        MAP_ITEMS, _("Speed boost duration"), 3, 0, 60, unit=SECONDS, help=_("Counted from the last touch.")
    )
    damage_boost_factor = Number(
        MAP_ITEMS, _("Damage boost"), 1.5, 0, 10, unit=TIMES, help=_("Multiplies damage dealt from the pad.")
    )
    gravity_range = Number(
        MAP_ITEMS, _("Gravity range"), 3, 0, 12, unit=METRES, help=_("From the device to the top's rim.")
    )
    gravity_strength = Number(
        MAP_ITEMS, _("Gravity strength"), 3, 0, 60, unit=PER_SECOND, help=_("How fast a device turns a top.")
    )
    point_budget = Whole(LADDER, _("Point budget"), 100, 0, 100_000, help=_("The most that a ladder build may cost."))
