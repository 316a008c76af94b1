from django.utils.translation import gettext_lazy as _

from workshop.models.flight import flight_fields
from workshop.models.record import ART, HP, METRES, PER_SECOND, SECONDS, SOUNDS, SPEED, TIMES, Part
from workshop.specs import Angle, AssetPath, Choice, Number, Section, SoundHash, SpriteHash, StatusRef, Whole
from workshop.specs.enums import AimMode, DamageType, HitControl, WeaponKind

IS_MELEE = {"kind": [WeaponKind.MELEE]}
IS_RANGED = {"kind": [WeaponKind.RANGED]}
WEAPON = Section(_("Weapon"))
MELEE = Section(_("Melee"), when=IS_MELEE)
RANGED = Section(_("Ranged"), when=IS_RANGED)
DRAWING = Section(_("Drawing size"), gameplay=False)
DRAWING_HELP = _("Changes the picture, not the fight.")


class Weapon(Part):
    kind = Choice(WEAPON, _("Kind"), WeaponKind.MELEE, enum=WeaponKind, help=_("A blade that sweeps, or a gun."))
    spin_rate_multiplier = Number(
        WEAPON,
        _("Spin rate"),
        0.8,
        0,
        20,
        unit=TIMES,
        help=_("How fast the weapon turns for the top's speed."),
    )
    damage_type = Choice(
        WEAPON,
        _("Damage type"),
        DamageType.PHYSICAL,
        enum=DamageType,
        help=_("Resistances and statuses act on the type."),
        optional=True,
    )
    status = StatusRef(WEAPON, _("Status"), help=_("Put on whatever the weapon hits."), optional=True)

    base_damage = Number(MELEE, _("Base damage"), 5.5, 0, 10_000, unit=HP, help=_("Dealt by each hit."))
    hit_cooldown = Number(
        MELEE,
        _("Hit cooldown"),
        0.5,
        0,
        60,
        unit=SECONDS,
        help=_("The least time between hits on one target."),
    )
    max_hits_per_rotation = Whole(MELEE, _("Hits per turn"), 0, 0, 100, help=_("The most hits in a turn. 0 is no cap."))
    hitbox_radius = Number(MELEE, _("Reach"), 2.5, 0, 20, unit=METRES, help=_("How far past the rim it hits."))
    hitbox_angle = Angle(MELEE, _("Arc"), 1.0471976, help=_("The width of the swing."))
    hit_control = Choice(
        MELEE,
        _("Control on hit"),
        HitControl.NONE,
        enum=HitControl,
        help=_("What a hit does besides damage."),
    )
    hit_control_duration = Number(
        MELEE,
        _("Control duration"),
        0.5,
        0,
        60,
        unit=SECONDS,
        help=_("Before the target's control reduction."),
        when={"hit_control": [HitControl.STUN, HitControl.SLOW]},
    )
    hit_control_ratio = Number(
        MELEE,
        _("Slow ratio"),
        0.5,
        0,
        1,
        help=_("The share of its speed that the target loses."),
        when={"hit_control": [HitControl.SLOW]},
    )
    hit_control_distance = Number(
        MELEE,
        _("Knockback"),
        1,
        0,
        50,
        unit=METRES,
        help=_("Divided by 1 + the target's stability."),
        when={"hit_control": [HitControl.KNOCKBACK]},
    )

    projectile_damage = Number(RANGED, _("Shot damage"), 7, 0, 10_000, unit=HP, help=_("Dealt by each hit."))
    fire_rate = Number(RANGED, _("Fire rate"), 3, 0, 60, unit=PER_SECOND, help=_("Bursts a second."))
    burst_count = Whole(RANGED, _("Shots per burst"), 1, 0, 64, help=_("They leave together. At least one is fired."))
    spread_angle = Angle(RANGED, _("Spread"), 0, help=_("The fan that a burst covers."))
    projectile_speed = Number(RANGED, _("Shot speed"), 15, 0, 1000, unit=SPEED, help=_("How fast a shot flies."))
    projectile_radius = Number(RANGED, _("Shot radius"), 0.5, 0, 10, unit=METRES, help=_("A wider shot hits more."))
    lifetime = Number(RANGED, _("Lifetime"), 2, 0, 60, unit=SECONDS, help=_("How long a shot flies."))
    aim_mode = Choice(RANGED, _("Aim"), AimMode.FOLLOW_SPIN, enum=AimMode, help=_("Where a burst points."))
    knockback_distance = Number(
        RANGED, _("Knockback"), 0, 0, 50, unit=METRES, help=_("Divided by 1 + the target's stability.")
    )
    control_duration = Number(
        RANGED, _("Stun on hit"), 0, 0, 60, unit=SECONDS, help=_("Before the target's control reduction.")
    )
    homing, bounces, orbit_radius = flight_fields(RANGED, {})

    blade_len = Number(DRAWING, _("Blade length"), 2.3, 0, 20, unit=METRES, help=DRAWING_HELP, when=IS_MELEE)
    blade_thick = Number(DRAWING, _("Blade thickness"), 0.4, 0, 10, unit=METRES, help=DRAWING_HELP, when=IS_MELEE)
    barrel_len = Number(DRAWING, _("Barrel length"), 1, 0, 20, unit=METRES, help=DRAWING_HELP, when=IS_RANGED)
    barrel_thick = Number(DRAWING, _("Barrel thickness"), 0.3, 0, 10, unit=METRES, help=DRAWING_HELP, when=IS_RANGED)

    projectile_sprite = SpriteHash(ART, _("Shot sprite"), help=_("Points to the right."), when=IS_RANGED)
    projectile_sprite_path = AssetPath(
        ART,
        _("Shot sprite path"),
        when=IS_RANGED,
        help=_("Where an export puts the sprite, inside assets/. Empty follows the id."),
    )

    fire_sound = SoundHash(SOUNDS, _("Fire sound"), help=_("Plays with each burst."), when=IS_RANGED)
    hit_sound = SoundHash(SOUNDS, _("Hit sound"), help=_("Plays when the blade or a shot hits."))
