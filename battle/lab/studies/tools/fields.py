"""The fields that a study can vary."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from battle.lab.jobs.bouts import Edit
from workshop.content.catalogue import Catalogue, Entry, Library
from workshop.content.diff import RecordChange
from workshop.content.kinds import KINDS, PART_KINDS, Kind
from workshop.models.record import TIMES
from workshop.specs import Angle, Choice, Flag, Invalid, Number, Ref, Spec, Whole
from workshop.specs.enums import StatOperation, TraitEffect
from workshop.specs.text import title

SINGLE_VALUE = Number | Choice | Flag | Ref
DUEL_KINDS = ("build", *PART_KINDS, "core", "spell", "resonance", "status", "trait", "map", "tuning")
MOST_OPTIONS = 40
AMOUNT = KINDS["trait"].specs["amount"]


@dataclass(frozen=True)
class Varied:
    """One field of one record."""

    kind: Kind
    entry: Entry
    spec: Spec

    @classmethod
    def at(cls, library: Library, path: str) -> "Varied":
        kind, entry, name = library.locate(path)
        return cls(KINDS[kind], entry, KINDS[kind].specs[name])

    @property
    def path(self) -> str:
        record = [] if self.kind.is_single else [self.entry["id"]]
        return ".".join([self.kind.key, *record, self.spec.name])

    @property
    def value(self) -> Any:
        return self.entry[self.spec.name]

    @property
    def record_name(self) -> str:
        """Traits made from one example share its name, and their ids tell their owners."""
        name, key = title(self.entry), self.entry["id"]
        return f"{name} ({key})" if self.kind.key == "trait" and name != key else name

    @property
    def label(self) -> str:
        return f"{self.record_name} · {self.spec.label}"

    @property
    def is_factor(self) -> bool:
        """Whether it changes nothing at 1."""
        if self.spec is not AMOUNT:
            return self.spec.unit == TIMES
        effect, multiplies = self.entry["effect"], self.entry["operation"] == StatOperation.MUL
        return not self.entry["scale"] and (
            effect == TraitEffect.AMPLIFY or (effect == TraitEffect.STAT and multiplies)
        )

    @property
    def usual_limits(self) -> tuple[float, float]:
        """A trait's amount keeps its sign, since a pull that pushes is another mechanic."""
        assert isinstance(self.spec, Number)
        if self.spec is not AMOUNT:
            return self.spec.low, self.spec.high
        if self.value == 0 and self.is_factor:
            return 0, 1
        return (self.spec.low, 0) if self.value < 0 else (0, self.spec.high)

    @property
    def acts_in_duels(self) -> bool:
        spec = self.spec
        return self.kind.key in DUEL_KINDS and spec.gameplay and spec.section.in_duels and spec.applies(self.entry)

    def check(self, *, numeric: bool) -> None:
        if not self.acts_in_duels:
            raise Invalid(_("%(field)s has no effect on a duel.") % {"field": self.path})
        if not isinstance(self.spec, Number if numeric else SINGLE_VALUE):
            message = _("%(field)s is not a number.") if numeric else _("%(field)s is not a number or a single choice.")
            raise Invalid(message % {"field": self.path})

    def shown(self, value: Any) -> str:
        return f"{self.spec.shown(value) or '—'} {self.spec.unit}".strip()

    def named(self, value: Any, library: Library) -> str:
        """Like `shown`, but a reference gives the name that its record has in the library."""
        if isinstance(self.spec, Ref) and value:
            return title(library.entry(self.spec.target, value, KINDS[self.spec.target].ref_key))
        return self.shown(value)

    def edit(self, value: Any) -> Edit:
        return self.kind.key, self.entry["id"], {self.spec.name: value}

    def rounded(self, value: float, digits: int | None = None) -> float:
        """To that many decimals, or else to four significant digits; whole where the field is, and neat in degrees."""
        if isinstance(self.spec, Whole):
            return round(value)
        if isinstance(self.spec, Angle):
            return math.radians(round(math.degrees(value), 1 if digits is None else digits - 1))
        return float(f"{value:.4g}") if digits is None else round(value, digits)

    def spaced(self, low: float, high: float, count: int) -> list[float]:
        inner = (low + (high - low) * step / (count - 1) for step in range(1, count - 1))
        return sorted({low, high, *(min(high, max(low, self.rounded(value))) for value in inner)})

    @property
    def usual_range(self) -> tuple[float, float]:
        """Half to one and a half times the value, or a short way up from 0."""
        assert isinstance(self.spec, Number)
        lowest, highest = self.usual_limits
        reach = abs(self.value) / 2 or min((highest - lowest) / 4, max(abs(self.spec.default), 10))
        if isinstance(self.spec, Whole):
            reach = max(reach, 2)
        low, high = (self.rounded(self.value + side * reach) for side in (-1, 1))
        # An arena, for one, cannot shrink past its items.
        if any(self.kind.model.problems({**self.entry, self.spec.name: low})):
            low = self.value
        return max(low, lowest), min(high, highest)

    def options(self, library: Library) -> list[Any]:
        """Every value that the record could have in a field that is not a number."""
        problems, name = self.kind.model.problems, self.spec.name
        return [value for value in self._values(library) if not any(problems({**self.entry, name: value}))]

    def _values(self, library: Library) -> list[Any]:
        spec = self.spec
        if isinstance(spec, Ref):
            target = KINDS[spec.target]
            if len(entries := library.search(target.key, limit=MOST_OPTIONS + 1)) > MOST_OPTIONS:
                message = _("%(field)s has over %(count)d values. Try the meta.")
                raise Invalid(message % {"field": self.path, "count": MOST_OPTIONS})
            keys = sorted(entry[target.ref_key] for entry in entries)
            return keys if spec.default else [spec.default, *keys]
        if isinstance(spec, Choice):
            return [None, *spec.enum.values] if spec.default is None else list(spec.enum.values)
        return [False, True]


def affects_fights(change: RecordChange) -> bool:
    if change.fields:
        return any(field.spec.gameplay for field in change.fields_in_use)
    return change.kind.key in (*DUEL_KINDS, "wave", "enemy")


def fields_of(catalogue: Catalogue, *, numeric: bool) -> Iterator[Varied]:
    for key in DUEL_KINDS:
        specs = [spec for spec in KINDS[key].specs.values() if isinstance(spec, Number if numeric else SINGLE_VALUE)]
        for entry in catalogue.every(key):
            yield from (varied for spec in specs if (varied := Varied(KINDS[key], entry, spec)).acts_in_duels)
