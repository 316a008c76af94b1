"""What differs between two states of the content, record by record and field by field."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from django.utils.translation import gettext as _

from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS, Kind
from workshop.models import Action
from workshop.models.record import TIMES
from workshop.specs import Angle, AssetPath, Number, Placements, Ref, Referring, Spec, UploadHash
from workshop.specs.base import local_digits
from workshop.specs.enums import Language
from workshop.specs.text import NAME_FIELDS, field_in, text_in, title

NOTHING = "—"
Values = Mapping[str, Any]
"""A record's fields with references as uids, so that renaming a record changes nothing that uses it."""


@dataclass(frozen=True)
class FieldChange:
    spec: Spec
    before: Any
    after: Any
    targets: Mapping[str, Entry]
    """The records that references may name, by uid."""
    for_players: bool = False

    def __str__(self) -> str:
        parts = (self.spec.label, self.old, "→", self.new, self.unit, self.percent and f"({self.percent})")
        return " ".join(str(part) for part in parts if part)

    @property
    def unit(self) -> str:
        return "" if self.spec.unit == TIMES else str(self.spec.unit)

    @property
    def old(self) -> str:
        return self._text(self.before, self.after)

    @property
    def new(self) -> str:
        return self._text(self.after, self.before)

    @property
    def public_values(self) -> tuple[Any, ...]:
        """Before and after, with references as an entry holds them."""
        spec, values = self.spec, (self.before, self.after)
        if not isinstance(spec, Referring):
            return values
        return tuple(
            spec.converted(value, lambda uid: self.targets[uid][KINDS[spec.target].ref_key]) for value in values
        )

    @property
    def percent(self) -> str:
        if not isinstance(self.spec, Number) or self.before <= 0 or self.after < 0:
            return ""
        share = self.after / self.before - 1
        return f"{share:+.0%}".replace("-", "−") if 0.005 < abs(share) < 100 else ""

    def _text(self, value: Any, other: Any) -> str:
        spec = self.spec
        if isinstance(spec, Referring):
            # Names may repeat, and then only ids tell the two sides apart.
            by_name = self._named(spec, value, by_id=False)
            return self._named(spec, value, by_id=True) if by_name == self._named(spec, other, by_id=False) else by_name
        if isinstance(spec, UploadHash):
            return value[:8] or NOTHING
        words = spec.told if self.for_players else spec.shown
        text = words(value)
        if text == words(other):
            if isinstance(spec, Placements):
                return text if value is self.before else _("rearranged")
            exact = spec.as_text(value) + (" rad" if isinstance(spec, Angle) else "")
            return local_digits(exact) if self.for_players and isinstance(spec, Number) else exact
        return text or NOTHING

    def _named(self, spec: Referring, value: Any, *, by_id: bool) -> str:
        named = spec.converted(value, lambda uid: self.targets[uid]["id"] if by_id else title(self.targets[uid]))
        return str(named if isinstance(spec, Ref) else spec.shown(named)) if named else NOTHING


@dataclass(frozen=True)
class RecordChange:
    kind: Kind
    uid: str
    before: Values | None
    after: Values | None
    targets: Mapping[str, Entry]

    @property
    def action(self) -> Action:
        return Action.CREATE if self.before is None else Action.DELETE if self.after is None else Action.UPDATE

    @property
    def entry(self) -> Values:
        """For its id, names and sprite."""
        return self.after or self.before or {}

    @cached_property
    def fields(self) -> list[FieldChange]:
        """Empty for a record that was added or removed."""
        return self._between(self.before, self.after) if self.before and self.after else []

    @property
    def fields_in_use(self) -> list[FieldChange]:
        """Without those that have no effect, such as a blade's fire rate."""
        return [field for field in self.fields if field.spec.applies(self.entry)]

    @property
    def noticeable_fields(self) -> list[FieldChange]:
        """Those that players would see, as they would: a text counts only as it reads in their language."""
        texts = {field_in(name, language) for name in self.kind.texts for language in Language.values}
        unseen = {*texts, *NAME_FIELDS, "languages"}
        others = (
            replace(field, for_players=True)
            for field in self.fields_in_use
            if field.spec.name not in unseen and not isinstance(field.spec, AssetPath)
        )
        return [*self._texts_as_read(), *others]

    def _texts_as_read(self) -> Iterator[FieldChange]:
        for name in self.kind.texts if self.before and self.after else ():
            old, new = (text_in(side or {}, name) for side in (self.before, self.after))
            if old != new:
                yield FieldChange(self.kind.specs[name], old, new, self.targets)

    @property
    def own_values(self) -> list[FieldChange]:
        """What sets an added or removed record apart from a blank one."""
        return [field for field in self._between(self.kind.blank, self.entry) if field.spec.applies(self.entry)]

    def _between(self, before: Values, after: Values) -> list[FieldChange]:
        return [
            FieldChange(spec, before[name], after[name], self.targets)
            for name, spec in self.kind.specs.items()
            if before[name] != after[name]
        ]


def compare(old: Library, new: Library, only: Mapping[str, Collection[str]] | None = None) -> list[RecordChange]:
    """Every record that differs, in order of kind and id. `only` limits it to some uids, by kind."""
    changes = []
    targets: dict[str, Entry] = {}
    changed_hands = cache(lambda key: _keys_changed_hands(old, new, KINDS[key]))
    for key, kind in KINDS.items():
        uids = _suspects(old, new, kind, changed_hands) if only is None else only.get(key, ())
        if not uids:
            continue
        before, after = (_by_identity(side, kind, side.find(key, uids, "uid"), targets) for side in (old, new))
        differing = [
            RecordChange(kind, uid, before.get(uid), after.get(uid), targets)
            for uid in before.keys() | after.keys()
            if before.get(uid) != after.get(uid)
        ]
        changes += sorted(differing, key=lambda change: (change.entry["id"], change.after is not None))
    return changes


def _suspects(old: Library, new: Library, kind: Kind, changed_hands: Callable[[str], bool]) -> set[str]:
    """Equal entries are the same record unchanged, unless an id that they hold has passed to another record."""
    sides: Iterable[list[Entry]] = old.every(kind.key), new.every(kind.key)
    if not any(changed_hands(spec.target) for spec in kind.references):
        sides = new.every(kind.key).against(old.every(kind.key))
    return {entry["uid"] for side in sides for entry in side}


def _keys_changed_hands(old: Library, new: Library, kind: Kind) -> bool:
    before, after = new.every(kind.key).against(old.every(kind.key))
    holders = {entry[kind.ref_key]: entry["uid"] for entry in before}
    return any(holders.get(entry[kind.ref_key], entry["uid"]) != entry["uid"] for entry in after)


def _by_identity(library: Library, kind: Kind, entries: list[Entry], targets: dict[str, Entry]) -> dict[str, Values]:
    wanted: dict[str, set[Any]] = defaultdict(set)
    for spec in kind.references:
        wanted[spec.target].update(key for entry in entries for key in spec.keys(entry[spec.name]))
    uids = {}
    for target, keys in wanted.items():
        by = KINDS[target].ref_key
        found = library.find(target, keys, by)
        targets.update((entry["uid"], entry) for entry in found)
        uids[target] = {entry[by]: entry["uid"] for entry in found}.get
    return {
        entry["uid"]: {
            **entry,
            **{spec.name: spec.converted(entry[spec.name], uids[spec.target]) for spec in kind.references},
        }
        for entry in entries
    }
