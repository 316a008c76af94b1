"""The changes proposed so far to open up the meta, each with its reason."""

from collections.abc import Callable
from dataclasses import dataclass, field

from battle.lab.jobs.bouts import Edit
from battle.lab.jobs.rounds import Result
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tuning.proposal import edits_for, proposed
from workshop.content.catalogue import Catalogue
from workshop.specs import Invalid


@dataclass
class Worksheet:
    original: Catalogue
    may_move: Callable[[Varied], bool]
    most_changes: int | None
    values: dict[str, float] = field(default_factory=dict)
    """By path."""
    reasons: dict[str, list[Result]] = field(default_factory=dict)
    locked_limits: dict[str, float] = field(default_factory=dict)
    """The limits that it would have set, had they been free to move."""

    def set(self, varied: Varied, value: float, *reason: Result) -> None:
        """The reason for a number's first move stays."""
        if varied.path not in self.values and len(self.values) == self.most_changes:
            return
        self.values[varied.path] = value
        self.reasons.setdefault(varied.path, list(reason))
        if value == varied.value:
            del self.values[varied.path], self.reasons[varied.path]

    def try_whole(self, path: str, value: int, *reason: Result) -> bool:
        """Sets a cost or a limit, unless it is locked or its record would not be valid."""
        varied = Varied.at(self.original, path)
        try:
            self.original.with_value(path, value)
        except Invalid:
            return False
        if self.may_move(varied):
            self.set(varied, value, *reason)
        elif varied.spec.name != "point_cost":
            self.locked_limits.setdefault(path, value)
        return self.values.get(path) == value

    @property
    def edits(self) -> list[Edit]:
        return edits_for((Varied.at(self.original, path), value) for path, value in self.values.items())

    @property
    def changes(self) -> list[Result]:
        return [
            proposed(Varied.at(self.original, path), value, self.reasons[path]) for path, value in self.values.items()
        ]
