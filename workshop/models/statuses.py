from django.utils.translation import gettext_lazy as _

from workshop.models.record import IDENTITY, SECONDS, TIMES, Described, Illustrated, TraitOwner, pixel_art_switch
from workshop.specs import Choice, Flag, Number, Section, Whole
from workshop.specs.enums import DamageType, Stacking
from workshop.specs.references import LAST_STATUS_INDEX

STACKING = Section(_("Stacking"))
EFFECT = Section(_("Effect of each stack"))


class Status(Described, TraitOwner, Illustrated):
    index = Whole(
        IDENTITY,
        _("Index"),
        9,
        1,
        LAST_STATUS_INDEX,
        help=_("The number that spells store. The game knows 1 to 8."),
    )
    duration = Number(STACKING, _("Duration"), 3, 0, 60, unit=SECONDS, help=_("How long it lasts after a hit."))
    stacking = Choice(STACKING, _("Stacking"), Stacking.REFRESH, enum=Stacking, help=_("What a second hit does."))
    max_stacks = Whole(
        STACKING,
        _("Most stacks"),
        3,
        1,
        16,
        help=_("Further hits add no stack."),
        when={"stacking": [Stacking.INTENSITY, Stacking.INDEPENDENT]},
    )
    is_control = Flag(STACKING, _("Counts as control"), help=_("Control reduction shortens it."))
    damage_per_second = Number(
        EFFECT, _("Damage over time"), 0, 0, 10_000, unit="HP/s", help=_("Dealt while it lasts.")
    )
    damage_type = Choice(
        EFFECT,
        _("Damage type"),
        DamageType.PHYSICAL,
        enum=DamageType,
        help=_("Resistances and statuses act on the type."),
    )
    move_factor = Number(EFFECT, _("Movement"), 1, 0, 3, unit=TIMES, help=_("0 holds the target still."))
    fire_rate_factor = Number(EFFECT, _("Fire rate"), 1, 0, 3, unit=TIMES, help=_("Multiplies a gun's fire rate."))
    stops_attacks = Flag(EFFECT, _("Stops attacks"), help=_("The target cannot hit, fire or cast."))
    damage_taken_mul = Number(
        EFFECT,
        _("Damage taken"),
        1,
        0,
        10,
        unit=TIMES,
        help=_("Multiplies the damage that the target takes."),
    )
    damage_taken_type = Choice(EFFECT, _("Only of type"), enum=DamageType, help=_("Empty means every type."))
    pixel_art = pixel_art_switch(optional=True)
