from django.utils.translation import gettext_lazy as _

from workshop.models.record import HP, METRES, SECONDS, SPEED, TIMES, Part
from workshop.specs import Choices, Number, Ref, Section
from workshop.specs.enums import Hook, SpellType
from workshop.specs.player_words import WORDS

STATS = Section(_("Stats"))
MODIFIERS = Section(_("Modifiers"))
HOOKS = Section(_("Hooks"))
CONTROL_HELP = _("Shortens stuns, slows and knockbacks. 1 makes the top immune.")
ADD_HELP = _("Added to the wheel's value.")
MUL_HELP = _("Multiplies the sum. 1 changes nothing.")


class Wheel(Part):
    spin_hp_max = Number(STATS, _("Spin HP"), 100, 1, 100_000, unit=HP, help=_("The top stops when this runs out."))
    radius = Number(STATS, _("Radius"), 1.3, 0.01, 5, unit=METRES, help=_("A wider top hits and is hit more often."))
    move_speed = Number(STATS, _("Move speed"), 10, 0, 100, unit=SPEED, help=_("The launch speed."))
    accel = Number(
        STATS,
        _("Acceleration"),
        25,
        0,
        1000,
        unit="m/s²",
        help=_("How fast it regains pace after a stun or slow."),
    )
    control_reduction = Number(STATS, _("Control reduction"), 0, -1, 1, help=CONTROL_HELP)


class Shaft(Part):
    stability = Number(STATS, _("Stability"), 0.5, 0, 100, help=_("Adds mass in a clash and resists knockback."))
    spin_efficiency = Number(
        STATS, _("Spin efficiency"), 1, 0, 10, unit=TIMES, help=_("Divides the idle drain. 0 loses at once.")
    )


class Chassis(Part):
    move_speed_add = Number(MODIFIERS, _("Speed bonus"), 0, -100, 100, unit=SPEED, help=ADD_HELP)
    move_speed_mul = Number(MODIFIERS, _("Speed factor"), 1, 0, 10, unit=TIMES, help=MUL_HELP)
    accel_add = Number(MODIFIERS, _("Acceleration bonus"), 0, -1000, 1000, unit="m/s²", help=ADD_HELP)
    accel_mul = Number(MODIFIERS, _("Acceleration factor"), 1, 0, 10, unit=TIMES, help=MUL_HELP)
    radius_add = Number(MODIFIERS, _("Radius bonus"), 0, -5, 5, unit=METRES, help=ADD_HELP)
    radius_mul = Number(MODIFIERS, _("Radius factor"), 1, 0, 5, unit=TIMES, help=MUL_HELP)


def hook_fields(hook: Hook) -> tuple[Ref, Number]:
    section = Section(str(hook.label), when={"hooks": [hook.value]}, player_label=WORDS[Hook][hook])
    return (
        Ref(
            section,
            _("Spell"),
            target="spell",
            offered={"type": SpellType.ACTION},
            help=_("An ACTION spell, cast free on this event."),
        ),
        Number(section, _("Cooldown"), 1, 0, 180, unit=SECONDS, help=_("The least time between two such casts.")),
    )


class Screw(Part):
    spin_hp_max_add = Number(MODIFIERS, _("HP bonus"), 0, -100_000, 100_000, unit=HP, help=ADD_HELP)
    control_reduction = Number(MODIFIERS, _("Control reduction"), 0, -1, 1, help=CONTROL_HELP)
    damage_out_mult = Number(
        MODIFIERS,
        _("Damage dealt"),
        1,
        0,
        10,
        unit=TIMES,
        help=_("Multiplies all damage that the top deals."),
    )
    damage_in_mult = Number(
        MODIFIERS,
        _("Damage taken"),
        1,
        0,
        10,
        unit=TIMES,
        help=_("Multiplies all damage that the top takes."),
    )
    hooks = Choices(HOOKS, _("Hooks"), enum=Hook, help=_("Events on which the screw casts a spell."))
    on_hit_spell, on_hit_cooldown = hook_fields(Hook.ON_HIT)
    on_tick_spell, on_tick_cooldown = hook_fields(Hook.ON_TICK)
    on_wall_collision_spell, on_wall_collision_cooldown = hook_fields(Hook.ON_WALL_COLLISION)
    on_fire_projectile_spell, on_fire_projectile_cooldown = hook_fields(Hook.ON_FIRE_PROJECTILE)
