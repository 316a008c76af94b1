from django.utils.translation import gettext_lazy as _

from workshop.models.flight import flight_fields
from workshop.models.record import (
    HP,
    IDENTITY,
    MANA,
    METRES,
    SECONDS,
    SOUNDS,
    SPEED,
    TIMES,
    UNLOCKING,
    Described,
    Illustrated,
    TraitOwner,
    Unlockable,
    description_in,
)
from workshop.specs import Angle, Choice, Number, Ref, Section, SoundHash, StatusRef, TagPattern, Tags, Whole
from workshop.specs.enums import ActionKind, DamageType, Element, LogicOp, RecipeMatch, SpellType, TriggerOn
from workshop.specs.references import DECK_SLOTS

CARD = Section(_("Card"))
ACTION = Section(_("Action"), when={"type": [SpellType.ACTION]})
MODIFIER = Section(_("Modifier"), when={"type": [SpellType.MODIFIER]})
TRIGGER = Section(_("Trigger"), when={"type": [SpellType.TRIGGER]})
LOGIC = Section(_("Logic"), when={"type": [SpellType.LOGIC]})
RECIPE = Section(_("Recipe"))

PROJECTILE = {"action_kind": [ActionKind.PROJECTILE]}
MOVES = {"action_kind": [ActionKind.PROJECTILE, ActionKind.SUMMON]}
LINGERS = {"action_kind": [ActionKind.ZONE, ActionKind.SUMMON]}
ADD_HELP = _("Added to the action's value.")
MUL_HELP = _("Multiplies the action's value. 1 changes nothing.")


class Spell(Described, TraitOwner, Illustrated, Unlockable):
    description = description_in(IDENTITY)
    max_copies = Whole(
        UNLOCKING,
        _("Most copies"),
        0,
        0,
        DECK_SLOTS,
        help=_("The most that one ladder deck may hold. 0 means no limit."),
    )
    type = Choice(CARD, _("Type"), SpellType.ACTION, enum=SpellType, help=_("The card's part in its group."))
    element_tags = Tags(CARD, _("Element tags"), help=_("Resonance recipes match on these."))
    mana_cost = Number(
        CARD,
        _("Mana cost"),
        10,
        0,
        10_000,
        unit=MANA,
        help=_("Paid when its group is cast."),
        when={"type": [SpellType.ACTION, SpellType.MODIFIER, SpellType.TRIGGER]},
    )
    status = StatusRef(
        CARD,
        _("Status"),
        help=_("Put on whatever the action hurts."),
        when={"type": [SpellType.ACTION, SpellType.MODIFIER]},
    )

    action_kind = Choice(
        ACTION,
        _("Action kind"),
        ActionKind.PROJECTILE,
        enum=ActionKind,
        help=_("What the card puts in the arena."),
    )
    damage = Number(ACTION, _("Damage"), 4, 0, 10_000, unit=HP, help=_("Dealt by each hit."))
    damage_type = Choice(
        ACTION,
        _("Damage type"),
        DamageType.PHYSICAL,
        enum=DamageType,
        help=_("Resistances and statuses act on the type."),
    )
    count = Whole(ACTION, _("Count"), 1, 1, 64, help=_("How many appear at once."))
    radius = Number(ACTION, _("Radius"), 0.4, 0.01, 12, unit=METRES, help=_("The size of each one."))
    lifetime = Number(ACTION, _("Lifetime"), 2, 0, 60, unit=SECONDS, help=_("How long each one lasts."))
    speed = Number(ACTION, _("Speed"), 16, 0, 1000, unit=SPEED, help=_("How fast each one moves."), when=MOVES)
    spread_angle = Angle(ACTION, _("Spread"), 0, help=_("The fan that a burst covers."), when=PROJECTILE)
    pierce = Whole(ACTION, _("Pierce"), 0, 0, 16, help=_("How many enemies a shot passes through."), when=PROJECTILE)
    homing, bounces, orbit_radius = flight_fields(ACTION, PROJECTILE)
    interval = Number(
        ACTION,
        _("Hit interval"),
        0.5,
        0.05,
        60,
        unit=SECONDS,
        help=_("The time between its hits."),
        when=LINGERS,
    )
    summon_hp = Number(
        ACTION,
        _("Summon HP"),
        10,
        1,
        100_000,
        unit=HP,
        help=_("The damage that a summon survives."),
        when={"action_kind": [ActionKind.SUMMON]},
    )

    damage_add = Number(MODIFIER, _("Damage bonus"), 0, -10_000, 10_000, unit=HP, help=ADD_HELP)
    damage_mul = Number(MODIFIER, _("Damage factor"), 1, 0, 10, unit=TIMES, help=MUL_HELP)
    speed_mul = Number(MODIFIER, _("Speed factor"), 1, 0, 10, unit=TIMES, help=MUL_HELP)
    radius_mul = Number(MODIFIER, _("Radius factor"), 1, 0, 10, unit=TIMES, help=MUL_HELP)
    lifetime_mul = Number(MODIFIER, _("Lifetime factor"), 1, 0, 10, unit=TIMES, help=MUL_HELP)
    count_add = Whole(MODIFIER, _("Extra count"), 0, 0, 64, help=ADD_HELP)
    set_damage_type = Choice(MODIFIER, _("New damage type"), enum=DamageType, help=_("Empty keeps the action's own."))
    multicast = Whole(MODIFIER, _("Join groups"), 0, 0, 8, help=_("How many of the next groups join this cast."))

    trigger_on = Choice(
        TRIGGER,
        _("Release on"),
        TriggerOn.HIT,
        enum=TriggerOn,
        help=_("When the following group is released."),
    )
    trigger_delay = Number(
        TRIGGER,
        _("Delay"),
        0.5,
        0,
        60,
        unit=SECONDS,
        help=_("From the cast to the release."),
        when={"trigger_on": [TriggerOn.TIMER]},
    )

    logic_op = Choice(
        LOGIC, _("Operation"), LogicOp.EVERY_N_SHOTS, enum=LogicOp, help=_("Gates the rest of its group.")
    )
    every_n = Whole(
        LOGIC,
        _("Every"),
        2,
        1,
        100,
        help=_("The gate opens once in this many readings."),
        when={"logic_op": [LogicOp.EVERY_N_SHOTS]},
    )
    hp_below = Number(
        LOGIC,
        _("HP share"),
        0.5,
        0,
        1,
        help=_("The gate is open under this share of the caster's HP."),
        when={"logic_op": [LogicOp.IF_HP_BELOW]},
    )
    nearby_distance = Number(
        LOGIC,
        _("Distance"),
        6,
        0,
        48,
        unit=METRES,
        help=_("The gate is open with an enemy this near."),
        when={"logic_op": [LogicOp.IF_ENEMY_NEARBY]},
    )
    loop_count = Whole(
        LOGIC,
        _("Repeats"),
        2,
        1,
        8,
        help=_("How often the rest of the group plays, paying each time."),
        when={"logic_op": [LogicOp.LOOP]},
    )

    cast_sound = SoundHash(SOUNDS, _("Cast sound"), help=_("Plays when the card is cast."), when=ACTION.when)


class Resonance(Described, TraitOwner):
    pattern = TagPattern(
        RECIPE,
        _("Pattern"),
        [Element.WATER.value, Element.LIGHTNING.value],
        help=_("Two or three tags, each on a different card, in any order."),
    )
    match = Choice(RECIPE, _("Match"), RecipeMatch.ADJACENT, enum=RecipeMatch, help=_("Where the cards must lie."))
    damage_mul = Number(
        RECIPE,
        _("Damage factor"),
        1.25,
        0,
        10,
        unit=TIMES,
        help=_("Multiplies the damage of the cards' groups."),
    )
    result_spell = Ref(
        RECIPE,
        _("Result spell"),
        target="spell",
        offered={"type": SpellType.ACTION},
        help=_("An ACTION spell, cast free with the last card."),
    )
