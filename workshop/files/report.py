"""A review in words: the same for the page, the command and the API."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from workshop.draft import with_public_keys
from workshop.files.importing import Review
from workshop.kinds import Kind
from workshop.models import Action
from workshop.specs import Imported, Spec


@dataclass
class Difference:
    spec: Spec
    before: Any
    after: Any
    is_new: bool = False

    @property
    def texts(self) -> tuple[str, str]:
        """As people read them, or exactly where that would hide the difference."""
        if isinstance(self.spec, Imported):
            return "", _("The file's own keys and order, kept for export")
        before, after = ("" if self.is_new else self.spec.shown(self.before)), self.spec.shown(self.after)
        if before == after:
            before, after = self.spec.as_text(self.before), self.spec.as_text(self.after)
        return "" if self.is_new else before[:300], after[:300]


@dataclass
class RecordReport:
    kind: Kind
    entry: dict[str, Any]
    action: Action
    differences: list[Difference]


def counts(review: Review) -> dict[str, int]:
    actions = Counter(outcome.action for outcome in review.outcomes)
    return {"added": actions[Action.CREATE], "changed": actions[Action.UPDATE], "unchanged": actions[None]}


def records(review: Review, most: int) -> list[RecordReport]:
    """Changed records come first, being where work can be lost. A new one lists what differs from the defaults."""
    outcomes = [each for action in (Action.UPDATE, Action.CREATE) for each in review.outcomes if each.action == action]
    by_kind = defaultdict(list)
    for outcome in outcomes[:most]:
        by_kind[outcome.action, outcome.kind].append(outcome)
    incoming = {outcome.uid: outcome.values[outcome.kind.ref_key] for outcome in outcomes}
    reports = []
    for (action, kind), group in by_kind.items():
        befores = with_public_keys(kind, [outcome.before for outcome in group])
        afters = with_public_keys(kind, [outcome.values for outcome in group])
        for before, after in zip(befores, afters, strict=True):
            for spec in kind.references:
                after[spec.name] = spec.converted(after[spec.name], lambda key: incoming.get(key, key))
            if is_new := action == Action.CREATE:
                before = {name: spec.default for name, spec in kind.specs.items() if name != "id"}
            differences = [
                Difference(spec, before[name], after[name], is_new)
                for name, spec in kind.stored_specs.items()
                if name in before and (not is_new or before[name] != after[name])
            ]
            reports.append(RecordReport(kind, after, Action(str(action)), differences))
    return reports
