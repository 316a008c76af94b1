"""The kinds of content. One line here gives a model its pages, API, spreadsheet and history."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import Http404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from workshop import models
from workshop.specs import Imported, Invalid, Ref, Referring, Spec
from workshop.specs.base import not_one_of, plain, quoted

TUNING_ID = "tuning"
DEFAULT_MAP = "default_arena"
PART_KINDS = ("wheel", "weapon", "shaft", "chassis", "screw")
GOAL_HEADLINE = ("counter", "threshold", "reward_xp", "reward", "reward_resource")


@dataclass(eq=False)
class Kind:
    model: type[models.Record]
    label: StrOrPromise
    plural: StrOrPromise
    headline: tuple[str, ...] = ()
    """The fields that sum a record up in a list."""
    ref_key: str = "id"
    """The field by which entries name a record of this kind."""

    @cached_property
    def key(self) -> str:
        return self.model.__name__.lower()

    @property
    def is_single(self) -> bool:
        return self.model is models.Tuning

    @cached_property
    def stored_specs(self) -> dict[str, Spec]:
        found: list[Spec] = [field.spec for field in self.model._meta.fields if hasattr(field, "spec")]
        return {spec.name: spec for spec in sorted(found, key=lambda spec: spec.section.rank)}

    @cached_property
    def specs(self) -> dict[str, Spec]:
        """The fields that people see, in form order."""
        return {name: spec for name, spec in self.stored_specs.items() if not isinstance(spec, Imported)}

    @cached_property
    def texts(self) -> tuple[str, ...]:
        """The fields that players read, each with a `_zh` and an `_nl` beside it."""
        return () if self.is_single else tuple(name for name in self.specs if f"{name}_zh" in self.specs)

    @cached_property
    def references(self) -> list[Referring]:
        return [spec for spec in self.specs.values() if isinstance(spec, Referring)]

    @cached_property
    def defaults(self) -> Mapping[str, Any]:
        return {name: spec.default for name, spec in self.stored_specs.items()}

    @cached_property
    def blank(self) -> Mapping[str, Any]:
        """The defaults, referring to nothing."""
        return {**self.defaults, **{spec.name: spec.converted([], str) for spec in self.references}}

    def referenced(self, values: Mapping[str, Any] | None) -> list[Any]:
        """The keys in all of a record's references. An absent record has none."""
        return [key for spec in self.references for key in spec.keys(values[spec.name])] if values else []

    @cached_property
    def _spellings(self) -> dict[str, Spec]:
        refs = [spec for spec in self.references if isinstance(spec, Ref)]
        targets = [spec.target for spec in refs]
        by_target = {spec.target: spec for spec in refs if targets.count(spec.target) == 1}
        by_column = {f"{target}_id": spec for target, spec in by_target.items()}
        return {
            **by_target,
            **by_column,
            **{spec.name.removesuffix("_id"): spec for spec in refs},
            **self.specs,
        }

    def spec_named(self, name: str) -> Spec:
        """Forgives letter case, and `wheel` or `top` for `top_id`."""
        if spec := self._spellings.get(plain(name).lower()):
            return spec
        raise Invalid(gettext("%(kind)s has no field %(field)s.") % {"kind": self.key, "field": quoted(name)})


KINDS = {
    kind.key: kind
    for kind in (
        Kind(models.Wheel, _("Wheel"), _("Wheels"), ("spin_hp_max", "move_speed", "radius")),
        Kind(
            models.Weapon,
            _("Weapon"),
            _("Weapons"),
            ("kind", "base_damage", "projectile_damage", "fire_rate"),
        ),
        Kind(models.Shaft, _("Shaft"), _("Shafts"), ("stability", "spin_efficiency")),
        Kind(models.Chassis, _("Chassis"), _("Chassis"), ("move_speed_add", "move_speed_mul", "radius_mul")),
        Kind(models.Screw, _("Screw"), _("Screws"), ("spin_hp_max_add", "damage_out_mult", "damage_in_mult")),
        Kind(models.Build, _("Build"), _("Builds"), ("top_id", "weapon_id", "core_id")),
        Kind(models.Map, _("Map"), _("Maps"), ("arena_radius",)),
        Kind(models.Spell, _("Spell"), _("Spells"), ("type", "mana_cost", "damage", "element_tags")),
        Kind(models.Resonance, _("Resonance"), _("Resonances"), ("pattern", "match", "damage_mul")),
        Kind(models.Core, _("Core"), _("Cores"), ("topology", "slots", "feature")),
        Kind(models.Status, _("Status"), _("Statuses"), ("index", "duration", "stacking"), ref_key="index"),
        Kind(models.Trait, _("Trait"), _("Traits"), ("event", "effect", "amount")),
        Kind(models.Enemy, _("Enemy"), _("Enemies"), ("type", "hp", "speed")),
        Kind(models.Wave, _("Wave"), _("Waves"), ("number", "boss_id")),
        Kind(models.Tuning, _("Tuning"), _("Tuning")),
        Kind(models.Achievement, _("Achievement"), _("Achievements"), GOAL_HEADLINE),
        Kind(models.Quest, _("Quest"), _("Quests"), GOAL_HEADLINE),
    )
}


def rivals_of(key: str) -> tuple[Kind, ...]:
    """The kinds that share one set of ids with it, itself included."""
    return tuple(KINDS[other] for other in (PART_KINDS if key in PART_KINDS else [key]))


def kind_named(key: str) -> Kind:
    if kind := KINDS.get(key.lower()):
        return kind
    raise not_one_of(key, KINDS)


def kind_or_404(key: str) -> Kind:
    if key not in KINDS:
        raise Http404
    return KINDS[key]
