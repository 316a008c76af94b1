"""What a card does, in plain words."""

from collections.abc import Iterator

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS
from workshop.content.trait_words import damage_type_name, trait_lines
from workshop.specs import Number
from workshop.specs.base import local_digits
from workshop.specs.enums import ActionKind, LogicOp, SpellType, TriggerOn
from workshop.specs.text import title

SPECS = KINDS["spell"].specs
MODIFIED = ("damage_add", "damage_mul", "speed_mul", "radius_mul", "lifetime_mul", "count_add")


def spell_summary(library: Library, spell: Entry) -> str:
    words = {name: spec.told(spell[name]) for name, spec in SPECS.items() if isinstance(spec, Number)}
    words["damage_type"] = damage_type_name(spell["damage_type"])
    describe = {
        SpellType.ACTION: _action,
        SpellType.MODIFIER: _modifier,
        SpellType.TRIGGER: _trigger,
        SpellType.LOGIC: _logic,
    }[spell["type"]]
    sentences = list(describe(spell, words))
    if SPECS["status"].applies(spell) and (status := library.get("status", spell["status"], by="index")):
        sentences.append(_("Hits apply %(status)s.") % {"status": title(status)})
    if SPECS["mana_cost"].applies(spell) and spell["mana_cost"]:
        sentences.append(_("Costs %(mana_cost)s mana.") % words)
    return ("" if (get_language() or "").startswith("zh") else " ").join(sentences)


def card_text(library: Library, spell: Entry) -> str:
    """Its summary, and a line for each trait."""
    traits = (f"{name} · {sentence}" for name, sentence in trait_lines(library, "spell", spell))
    return "\n".join([spell_summary(library, spell), *traits])


def _action(spell: Entry, words: dict[str, str]) -> Iterator[str]:
    match spell["action_kind"]:
        case ActionKind.PROJECTILE:
            yield _("Shoots at the nearest enemy for %(damage)s %(damage_type)s damage, at %(speed)s m/s.") % words
            if spell["pierce"]:
                yield _("Enemies passed through: %(pierce)s.") % words
            if spell["orbit_radius"]:
                yield _("It circles its caster at %(orbit_radius)s m.") % words
            if spell["homing"] and not spell["orbit_radius"]:
                yield _("It homes in, turning %(homing)s° a second.") % words
            if spell["bounces"] and not spell["orbit_radius"]:
                yield _("Bounces off the wall: %(bounces)s.") % words
        case ActionKind.ZONE:
            yield _("Lays a zone of radius %(radius)s m for %(lifetime)s s.") % words
        case ActionKind.SUMMON:
            yield _("Summons an ally with %(summon_hp)s HP for %(lifetime)s s.") % words
    if SPECS["interval"].applies(spell):
        yield _("It deals %(damage)s %(damage_type)s damage every %(interval)s s.") % words
    if spell["count"] > 1:
        yield _("%(count)s appear at once.") % words


def _modifier(spell: Entry, words: dict[str, str]) -> Iterator[str]:
    changes = [
        f"{SPECS[name].label} " + (f"×{words[name]}" if name.endswith("_mul") else local_digits(f"{spell[name]:+g}"))
        for name in MODIFIED
        if spell[name] != SPECS[name].default
    ]
    if changes:
        yield _("Changes its group's action: %(changes)s.") % {"changes": ", ".join(changes)}
    if spell["set_damage_type"] is not None:
        yield _("Turns the damage into %(type)s.") % {"type": damage_type_name(spell["set_damage_type"])}
    if spell["multicast"]:
        yield _("Following groups that join this cast: %(multicast)s.") % words
    if not (changes or spell["multicast"] or spell["status"] or spell["traits"]) and spell["set_damage_type"] is None:
        yield _("Changes nothing yet.")


def _trigger(spell: Entry, words: dict[str, str]) -> Iterator[str]:
    yield {
        TriggerOn.HIT: _("Releases the following group where this group's action hits."),
        TriggerOn.EXPIRE: _("Releases the following group where this group's action expires."),
        TriggerOn.TIMER: _("Releases the following group from this group's action after %(trigger_delay)s s."),
    }[spell["trigger_on"]] % words


def _logic(spell: Entry, words: dict[str, str]) -> Iterator[str]:
    yield {
        LogicOp.EVERY_N_SHOTS: _("The rest of its group plays once in every %(every_n)s readings."),
        LogicOp.IF_HP_BELOW: _("The rest of its group plays only while own HP is under %(share)s."),
        LogicOp.IF_ENEMY_NEARBY: _("The rest of its group plays only with an enemy within %(nearby_distance)s m."),
        LogicOp.LOOP: _("The rest of its group plays %(loop_count)s times, paying each time."),
    }[spell["logic_op"]] % {**words, "share": local_digits(f"{spell['hp_below'] * 100:g}%")}
