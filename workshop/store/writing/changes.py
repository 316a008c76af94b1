from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any
from uuid import UUID

from workshop.content.kinds import Kind
from workshop.models import Batch
from workshop.store.results import ChangeResult


@dataclass(slots=True)
class Change:
    """One record to create, update or delete.

    `values` may be any of its fields, as data or as typed text. A `uid` that no record has creates one with that
    identity, which is how a deleted record comes back. `version` is the one that the editor started from: what
    others have changed since is merged, and without it the values simply win.
    """

    kind: str
    values: Mapping[str, Any] = field(default_factory=dict)
    uid: str | None = None
    version: int | None = None
    delete: bool = False
    lowest_version: int = 0
    """A sheet from another site hands its versions on, so that it merges here too when it is next imported."""

    def __post_init__(self) -> None:
        # The database takes any spelling of a uid, so another one would pass for a new record and overwrite the old.
        self.uid = str(UUID(self.uid)) if self.uid else None


def writable(kind: Kind, values: Mapping[str, Any]) -> dict[str, Any]:
    """Stored values as the write function takes them."""
    result = {name: values[name] for name in kind.stored_specs if name in values}
    for spec in kind.references:
        if spec.name in result:
            result[spec.name] = spec.converted(result[spec.name], UUID)
    return result


class Cause(IntEnum):
    """Each is also the HTTP status that reports it."""

    FORBIDDEN = 403
    CONFLICT = 409
    INVALID = 422


@dataclass
class Problem:
    index: int
    """The change's place in the batch."""
    kind: str
    id: str
    field: str
    message: str
    cause: Cause = Cause.INVALID
    clash: tuple[Any, Any] | None = None
    """The saved value and the refused one, where two people changed one field."""

    def __str__(self) -> str:
        place = ".".join(filter(None, (self.kind, self.id, self.field)))
        return f"{place}: {self.message}" if place else self.message


class Refused(Exception):
    """Nothing was written."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems[:20])))
        self.problems = problems
        self.status = min(problem.cause for problem in problems)

    @classmethod
    def outright(cls, message: str, cause: Cause = Cause.CONFLICT) -> "Refused":
        """For a reason that lies in no one record."""
        return cls([Problem(0, "", "", "", message, cause)])


@dataclass
class Written:
    outcomes: list[ChangeResult]
    batch: Batch | None
    """None after a dry run, or where nothing differed."""
