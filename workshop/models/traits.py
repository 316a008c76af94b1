from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from workshop.models.record import IDENTITY, METRES, SECONDS, Record, dutch_name
from workshop.specs import Choice, Formula, Number, Ref, Section, StatusRef, Whole
from workshop.specs.enums import DamageType, SpellType, StatOperation, TraitEffect, TraitEvent, TraitStat, TraitTarget
from workshop.specs.formulas import reads_stacks

AMPLIFYING = (TraitEvent.DEALING, TraitEvent.TAKING)
MOMENTS = [event for event in TraitEvent if event != TraitEvent.ALWAYS]
EFFECTS_OF = {
    event: [
        effect
        for effect in TraitEffect
        if (effect == TraitEffect.AMPLIFY) == (event in AMPLIFYING) and (event in MOMENTS or effect == TraitEffect.STAT)
    ]
    for event in TraitEvent
}
"""The effects that each event can have."""

WHEN = Section(_("When"))
THEN = Section(_("Then"))
HOW_OFTEN = Section(_("How often"), when={"event": MOMENTS})
ON_STAT = {"effect": [TraitEffect.STAT]}
AIMED = {"effect": [effect for effect in TraitEffect if effect != TraitEffect.AMPLIFY]}
UNMEASURED = (TraitEffect.STATUS, TraitEffect.CLEANSE, TraitEffect.CAST)
MEASURED = {"effect": [effect for effect in TraitEffect if effect not in UNMEASURED]}


class Trait(Record):
    name_nl = dutch_name(IDENTITY)
    event = Choice(WHEN, _("Event"), TraitEvent.ALWAYS, enum=TraitEvent, help=_("What sets the trait off."))
    condition = Formula(WHEN, _("Condition"), help=_("A formula such as other.hp_share < 0.3. Empty holds always."))

    effect = Choice(THEN, _("Effect"), TraitEffect.STAT, enum=TraitEffect, help=_("What the trait does."))
    stat = Choice(
        THEN, _("Stat"), TraitStat.DAMAGE_OUT_MULT, enum=TraitStat, help=_("The stat that changes."), when=ON_STAT
    )
    operation = Choice(
        THEN,
        _("Operation"),
        StatOperation.MUL,
        enum=StatOperation,
        help=_("All adds come first, then factors, then the two limits."),
        when=ON_STAT,
    )
    status = StatusRef(
        THEN,
        _("Status"),
        help=_("The one to put on or take off, and whose stacks a formula counts. Cleansing none takes all off."),
        optional=True,
    )
    spell = Ref(
        THEN,
        _("Spell"),
        target="spell",
        offered={"type": SpellType.ACTION},
        help=_("An ACTION spell, cast free on this event."),
        when={"effect": [TraitEffect.CAST]},
    )
    amount = Number(
        THEN,
        _("Amount"),
        1,
        -100_000,
        100_000,
        help=_("HP, mana, metres or a factor, as the effect needs. A push below 0 pulls."),
        when=MEASURED,
    )
    scale = Formula(
        THEN, _("Scale"), help=_("A formula that multiplies the amount, such as damage. Empty is 1."), when=MEASURED
    )
    damage_type = Choice(
        THEN,
        _("Damage type"),
        DamageType.PHYSICAL,
        enum=DamageType,
        help=_("Resistances and statuses act on the type."),
        when={"effect": [TraitEffect.DAMAGE]},
    )
    duration = Number(
        THEN,
        _("Duration"),
        0,
        0,
        600,
        unit=SECONDS,
        help=_("How long the change lasts. 0 is the rest of the battle."),
        when={**ON_STAT, "event": MOMENTS},
    )
    target = Choice(
        THEN,
        _("Target"),
        TraitTarget.SELF,
        enum=TraitTarget,
        help=_("Other is the body on the far side of the event, or else the nearest enemy. Next is its neighbour."),
        when=AIMED,
    )
    radius = Number(
        THEN,
        _("Radius"),
        4,
        0,
        48,
        unit=METRES,
        help=_("Every enemy this near is a target."),
        when={**AIMED, "target": [TraitTarget.AROUND, TraitTarget.AROUND_OTHER]},
    )

    chance = Number(HOW_OFTEN, _("Chance"), 1, 0, 1, help=_("The share of its events on which it fires."))
    cooldown = Number(HOW_OFTEN, _("Cooldown"), 0, 0, 600, unit=SECONDS, help=_("The least time between firings."))
    uses = Whole(HOW_OFTEN, _("Uses"), 0, 0, 10_000, help=_("The most firings in a battle. 0 is no cap."))

    @classmethod
    def problems(cls, values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
        event, effect = values["event"], values["effect"]
        if effect not in EFFECTS_OF[event]:
            if len(EFFECTS_OF[event]) == 1:
                message = gettext("The event “%(event)s” goes only with the effect “%(effect)s”.")
                yield "effect", message % {"event": event, "effect": EFFECTS_OF[event][0].value}
            else:
                yield "effect", gettext("The effect “amplify” goes only with the events “dealing” and “taking”.")
        if effect == TraitEffect.CAST and not values["spell_id"]:
            yield "spell_id", gettext("Choose the spell to cast.")
        if effect == TraitEffect.STATUS and not values["status"]:
            yield "status", gettext("Choose the status to put on.")
        elif counts_stacks(values) and not values["status"]:
            yield "status", gettext("Choose the status whose stacks the formula counts.")


def counts_stacks(trait: Mapping[str, Any]) -> bool:
    return reads_stacks(trait["condition"]) or (trait["effect"] not in UNMEASURED and reads_stacks(trait["scale"]))
