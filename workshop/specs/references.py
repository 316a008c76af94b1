"""Fields that point at other records: by public id in an entry, by uid in the database."""

import copy
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any
from uuid import UUID

from django.db import models
from django.utils.translation import gettext as _

from workshop.specs.base import Invalid, Spec, local_digits
from workshop.specs.lists import ListSpec, read_list, read_object
from workshop.specs.numbers import read_number, read_whole, within
from workshop.specs.scalars import read_id
from workshop.specs.statuses import GAME_STATUSES, StatusNames

DECK_SLOTS = 32
LAST_STATUS_INDEX = 31
MOST_TRAITS = 8
MOST_GROUPS = 16
MOST_IN_GROUP = 200
LONGEST_INTERVAL = 60


def read_key(raw: Any) -> str | UUID | None:
    """A UUID object, which no file or request can hold, names a record by identity."""
    if raw is None or isinstance(raw, UUID):
        return raw
    return None if raw == "" else read_id(raw)


@dataclass(eq=False)
class Referring(Spec):
    _: KW_ONLY
    target: str

    def converted(self, value: Any, convert: Callable[[Any], Any]) -> Any:
        """The value with each reference in it replaced."""
        raise NotImplementedError

    def keys(self, value: Any) -> list[Any]:
        found: list[Any] = []
        self.converted(value, found.append)
        return found

    def following(self, renamed: Mapping[Any, Any], entry: Mapping[str, Any]) -> Mapping[str, Any]:
        """The entry with the new key of each target that has one. The same object if none has."""
        if renamed.keys().isdisjoint(self.keys(entry[self.name])):
            return entry
        return {**entry, self.name: self.converted(entry[self.name], lambda key: renamed.get(key, key))}


@dataclass(eq=False)
class Ref(Referring):
    """A foreign key, named like its column (`weapon_id`). With a default of None it may be left empty."""

    _: KW_ONLY
    offered: Mapping[str, Any] = field(default_factory=dict)
    """Narrows the records that a form lists."""

    widget = "ref"

    def contribute_to_class(self, model: type[models.Model], name: str) -> None:
        super().contribute_to_class(model, name)
        self.name = self.column = f"{name}_id"

    def model_field(self) -> "models.Field[Any, Any]":
        # The write function refuses a delete that would leave this dangling, and says who points here.
        return models.ForeignKey(f"workshop.{self.target}", models.DO_NOTHING, null=not self.default, related_name="+")

    def parse(self, raw: Any) -> Any:
        if (key := read_key(raw)) is None and self.default:
            raise Invalid(_("Choose one."))
        return key

    def converted(self, value: Any, convert: Callable[[Any], Any]) -> Any:
        return convert(value) if value else None


@dataclass(eq=False)
class StatusRef(Ref):
    """Game files name a status by its index, with 0 for none. `with_statuses` gives it the names of some content."""

    default: Any = 0
    _: KW_ONLY
    target: str = "status"

    widget = "choice"
    names = StatusNames(GAME_STATUSES)

    def contribute_to_class(self, model: type[models.Model], name: str) -> None:
        super().contribute_to_class(model, name)
        self.name = name

    def parse(self, raw: Any) -> Any:
        if isinstance(raw, UUID):
            return raw
        return 0 if raw in (None, "") else read_whole(self.names.index_of(raw), 0, LAST_STATUS_INDEX)

    def converted(self, value: Any, convert: Callable[[Any], Any]) -> Any:
        return convert(value) if value else 0

    def shown(self, value: Any) -> str:
        return self.names.labels.get(value, f"#{value}")

    def told(self, value: Any) -> str:
        return self.names.title(value) if value else "—"


def with_statuses(spec: Spec, statuses: Iterable[Mapping[str, Any]]) -> Spec:
    """A status field that reads and shows the names of these statuses. Any other field comes back as it is."""
    if isinstance(spec, StatusRef):
        spec = copy.copy(spec)
        spec.names = StatusNames(statuses)
    return spec


@dataclass(eq=False)
class Deck(Referring, ListSpec):
    """Spells by slot, with None for an empty one."""

    widget = "deck"

    def parse(self, raw: Any) -> list[Any]:
        cards = [read_key(card) for card in read_list(raw, DECK_SLOTS)]
        while cards and cards[-1] is None:
            cards.pop()
        return cards

    def converted(self, value: Any, convert: Callable[[Any], Any]) -> Any:
        return [convert(card) if card else None for card in value]


@dataclass(eq=False)
class TraitList(Referring, ListSpec):
    """In order, each once."""

    _: KW_ONLY
    target: str = "trait"

    widget = "traits"
    most = MOST_TRAITS

    def parse(self, raw: Any) -> list[Any]:
        return list(dict.fromkeys(filter(None, map(read_key, read_list(raw, MOST_TRAITS)))))

    def converted(self, value: Any, convert: Callable[[Any], Any]) -> Any:
        return [convert(key) for key in value]


@dataclass(eq=False)
class SpawnGroups(Referring, ListSpec):
    widget = "groups"

    def parse(self, raw: Any) -> list[dict[str, Any]]:
        groups = []
        for number, group in enumerate(read_list(raw, MOST_GROUPS), 1):
            try:
                enemy, count, interval = read_object(group, "enemy", "count", "interval")
                groups.append(
                    {
                        "enemy": enemy if isinstance(enemy, UUID) else read_id(enemy),
                        "count": read_whole(count, 1, MOST_IN_GROUP),
                        "interval": within(read_number(interval), 0, LONGEST_INTERVAL),
                    }
                )
            except Invalid as error:
                raise Invalid(_("Group %(number)d: %(cause)s") % {"number": number, "cause": error}) from None
        return groups

    def converted(self, value: Any, convert: Callable[[Any], Any]) -> Any:
        return [{**group, "enemy": convert(group["enemy"])} for group in value]

    def shown(self, value: Any) -> str:
        pauses = [local_digits(f"{group['interval']:g}") for group in value]
        return ", ".join(
            f"{group['enemy']} × {group['count']} / {pause} s" for group, pause in zip(value, pauses, strict=True)
        )
