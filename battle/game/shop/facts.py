"""An item's numbers as a player reads them."""

from dataclasses import dataclass

from django_stubs_ext import StrOrPromise

from battle.game.shop.items import Item
from workshop.content.catalogue import Library
from workshop.content.kinds import KINDS
from workshop.specs import Ref, Spec, TraitList
from workshop.specs.text import text_in, title

KEY_FACTS = 4
NEUTRAL = (0, 1)


@dataclass(frozen=True)
class Fact:
    section: StrOrPromise
    label: StrOrPromise
    value: str
    help: StrOrPromise


def facts_of(library: Library, item: Item) -> list[Fact]:
    return [_fact(library, item, spec) for spec in _in_use(item)]


def key_facts(library: Library, item: Item) -> list[Fact]:
    """Its kind's headline numbers, unless they change nothing, then whatever else sets it apart."""
    headline = item.kind.headline
    ranked = sorted(_in_use(item), key=lambda spec: spec.name not in headline)
    telling = [
        spec
        for spec in ranked
        if item.entry[spec.name] != spec.default or (spec.name in headline and spec.default not in NEUTRAL)
    ][:KEY_FACTS]
    return [_fact(library, item, spec) for spec in telling or [spec for spec in ranked if spec.name in headline]]


def _in_use(item: Item) -> list[Spec]:
    """Traits have sentences of their own."""
    specs = (spec for spec in item.kind.specs.values() if spec.gameplay and not isinstance(spec, TraitList))
    return [spec for spec in specs if spec.applies(item.entry) and (item.entry[spec.name] or not spec.optional)]


def _fact(library: Library, item: Item, spec: Spec) -> Fact:
    value, help = item.entry[spec.name], spec.help
    if isinstance(spec, Ref):
        target = library.entry(spec.target, value, KINDS[spec.target].ref_key) if value else None
        text, help = (title(target), text_in(target, "description") or help) if target else ("", help)
    else:
        text = f"{spec.told(value)} {spec.unit}".strip()
    return Fact(spec.section.player_label or spec.section.label, spec.label, text or "—", help)
