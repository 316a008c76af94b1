"""What a trait does, as one sentence in the reader's language."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from workshop.content.catalogue import Entry, Library
from workshop.content.formula_words import PRODUCT, WORD, formula_words, number_words
from workshop.content.stats import CAPTIONS
from workshop.content.traits import traits_of
from workshop.specs.enums import DamageType, StatOperation, TraitEffect, TraitEvent, TraitTarget
from workshop.specs.text import title

UNCHOSEN = "…"


def trait_lines(library: Library, kind: str, owner: Entry) -> list[tuple[str, str]]:
    """The name and sentence of each of its traits."""
    return [(title(trait), trait_sentence(library, trait)) for _kind, _owner, trait in traits_of(library, kind, owner)]


def trait_sentence(library: Library, trait: Entry) -> str:
    status = library.get("status", trait["status"], "index") if trait["status"] else None
    name = title(status) if status else UNCHOSEN
    words = {"effect": _effect(library, trait, name), "when": _when(trait, name)}
    if limits := list(_limits(trait)):
        words["effect"] = _("%(effect)s (%(limits)s)") % {**words, "limits": pgettext("list", ", ").join(limits)}
    return (_("%(when)s: %(effect)s.") if words["when"] else _("%(effect)s.")) % words


def damage_type_name(index: int) -> str:
    return {
        DamageType.PHYSICAL: pgettext("damage type", "Physical"),
        DamageType.FIRE: pgettext("damage type", "Fire"),
        DamageType.ICE: pgettext("damage type", "Ice"),
        DamageType.LIGHTNING: pgettext("damage type", "Lightning"),
        DamageType.POISON: pgettext("damage type", "Poison"),
        DamageType.ARCANE: pgettext("damage type", "Arcane"),
    }[DamageType(index)]


def _when(trait: Entry, status: str) -> str:
    words = {"condition": trait["condition"] and formula_words(trait["condition"], status).text}
    if trait["event"] == TraitEvent.ALWAYS:
        return _("While %(condition)s") % words if words["condition"] else ""
    words["event"] = event_words(trait)
    return _("%(event)s, if %(condition)s") % words if words["condition"] else str(words["event"])


def event_words(trait: Entry) -> str:
    """For any event but `always`."""
    every = _("Every %(seconds)s s") % {"seconds": number_words(trait["cooldown"])}
    return {
        TraitEvent.START: _("On entering the arena"),
        TraitEvent.INTERVAL: every if trait["cooldown"] else _("Every tick"),
        TraitEvent.DEALING: _("When dealing damage"),
        TraitEvent.TAKING: _("When taking damage"),
        TraitEvent.HIT: _("On a hit"),
        TraitEvent.HURT: _("When hit"),
        TraitEvent.CLASH: _("On a clash"),
        TraitEvent.WALL: _("On a wall bounce"),
        TraitEvent.FIRE: _("On firing"),
        TraitEvent.CAST: _("On a cast"),
        TraitEvent.KILL: _("On a kill"),
        TraitEvent.FALL: _("When about to fall"),
    }[trait["event"]]


def _value(amount: float, scale: str, status: str) -> str:
    """In brackets unless it is one number or name, so that it can stand anywhere in a sentence."""
    if not scale:
        return number_words(amount)
    factor = formula_words(scale, status)
    return factor.within(WORD) if amount == 1 else f"({number_words(amount)} × {factor.within(PRODUCT)})"


def _effect(library: Library, trait: Entry, status: str) -> str:
    effect, amount, is_own = trait["effect"], trait["amount"], trait["target"] == TraitTarget.SELF
    spell = library.get("spell", trait["spell_id"]) if effect == TraitEffect.CAST and trait["spell_id"] else None
    is_negative = amount < 0 and effect in (TraitEffect.PUSH, TraitEffect.MANA)
    reach = {"radius": number_words(trait["radius"])}
    words = {
        "value": _value(-amount if is_negative else amount, trait["scale"], status),
        "type": damage_type_name(trait["damage_type"]),
        "status": status if trait["status"] else _("every status"),
        "spell": title(spell) if spell else UNCHOSEN,
        "target": {
            TraitTarget.SELF: _("itself"),
            TraitTarget.OTHER: _("the foe"),
            TraitTarget.NEXT: _("the next enemy"),
            TraitTarget.AROUND: _("every enemy within %(radius)s m") % reach,
            TraitTarget.AROUND_OTHER: _("every enemy within %(radius)s m of the foe") % reach,
        }[trait["target"]],
    }
    match effect:
        case TraitEffect.STAT:
            return _stat_change(trait, words)
        case TraitEffect.AMPLIFY:
            form = _("multiplies the damage by %(value)s") if amount else _("prevents the damage")
        case TraitEffect.DAMAGE:
            form = _("deals %(value)s %(type)s damage to %(target)s")
        case TraitEffect.HEAL:
            form = _("heals %(value)s HP") if is_own else _("heals %(target)s by %(value)s HP")
        case TraitEffect.SHIELD:
            form = _("gains a shield of %(value)s HP") if is_own else _("gives %(target)s a shield of %(value)s HP")
        case TraitEffect.MANA if is_negative:
            form = _("takes %(value)s mana from %(target)s")
        case TraitEffect.MANA:
            form = _("gains %(value)s mana") if is_own else _("gives %(target)s %(value)s mana")
        case TraitEffect.STATUS:
            form, words["status"] = _("puts %(status)s on %(target)s"), status
        case TraitEffect.CLEANSE:
            form = _("takes %(status)s off %(target)s")
        case TraitEffect.PUSH:
            form = (
                _("pulls %(target)s closer by %(value)s m")
                if is_negative
                else _("pushes %(target)s away by %(value)s m")
            )
        case _:
            form = _("casts %(spell)s for free")
    return form % words


def _stat_change(trait: Entry, words: dict[str, str]) -> str:
    words = {**words, "stat": str(CAPTIONS[trait["stat"]][0]), "seconds": number_words(trait["duration"])}
    words["change"] = {
        StatOperation.ADD: "%(stat)s %(value)s" if words["value"].startswith("−") else "%(stat)s +%(value)s",
        StatOperation.MUL: "%(stat)s ×%(value)s",
        StatOperation.AT_LEAST: _("%(stat)s at least %(value)s"),
        StatOperation.AT_MOST: _("%(stat)s at most %(value)s"),
    }[trait["operation"]] % words
    if trait["target"] != TraitTarget.SELF:
        words["change"] = _("%(change)s on %(target)s") % words
    if trait["event"] == TraitEvent.ALWAYS:
        return words["change"]
    return (
        _("%(change)s for %(seconds)s s") if trait["duration"] else _("%(change)s for the rest of the battle")
    ) % words


def _limits(trait: Entry) -> Iterator[str]:
    if trait["event"] == TraitEvent.ALWAYS:
        return
    if trait["chance"] < 1:
        yield _("%(share)s chance") % {"share": f"{number_words(trait['chance'] * 100)}%"}
    if trait["cooldown"] and trait["event"] != TraitEvent.INTERVAL:
        yield _("at most every %(seconds)s s") % {"seconds": number_words(trait["cooldown"])}
    if trait["uses"]:
        yield _("once a battle") if trait["uses"] == 1 else _("at most %(uses)s times a battle") % trait
