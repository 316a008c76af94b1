"""A review in words: the same for the page, the command and the API."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.utils.translation import gettext as _

from workshop.content.catalogue import Entry, Library
from workshop.content.diff import FieldChange
from workshop.content.kinds import Kind
from workshop.exchange.importing import ImportReview
from workshop.exchange.merging import SOURCE, ImportClash
from workshop.exchange.reading import Fault, printable
from workshop.models import Action
from workshop.specs import Referring
from workshop.store.writing import ChangeResult

MOST_PRINTED = 200


@dataclass
class RecordReport:
    kind: Kind
    uid: str
    entry: Entry
    is_new: bool
    fields: list[FieldChange]
    """Of a new record, those that differ from the defaults."""
    keeps_source: bool
    """Whether the file has keys or an order of its own, which are now kept for export."""


def counts(review: ImportReview) -> dict[str, int]:
    actions = Counter(outcome.action for outcome in review.outcomes)
    return {
        "added": actions[Action.CREATE],
        "changed": actions[Action.UPDATE],
        "unchanged": review.unchanged,
        "kept": review.kept,
    }


def records(library: Library, review: ImportReview, most: int) -> list[RecordReport]:
    """Changed records come first, being where work can be lost."""
    outcomes = [each for action in (Action.UPDATE, Action.CREATE) for each in review.outcomes if each.action == action]
    wanted: dict[str, set[str]] = defaultdict(set)
    for outcome in outcomes[:most]:
        for spec in outcome.kind.references:
            for values in (outcome.values, outcome.before):
                wanted[spec.target].update(spec.keys(values[spec.name]) if spec.name in values else ())
    targets = {entry["uid"]: entry for kind, uids in wanted.items() for entry in library.find(kind, uids, "uid")}
    targets.update({outcome.uid: outcome.values for outcome in outcomes})
    return [_record(outcome, targets) for outcome in outcomes[:most]]


def _record(outcome: ChangeResult, targets: dict[str, Entry]) -> RecordReport:
    kind, values, is_new = outcome.kind, outcome.values, outcome.action == Action.CREATE
    before = outcome.before
    if is_new:
        before = {name: value for name, value in kind.blank.items() if value != values[name] and name != "id"}
    fields = [
        FieldChange(spec, before[name], values[name], targets) for name, spec in kind.specs.items() if name in before
    ]
    return RecordReport(kind, outcome.uid, values, is_new, fields, SOURCE in before)


def sides(clash: ImportClash) -> tuple[str, str, str]:
    """The field's label, the value on the site and the value in the file."""
    if (spec := clash.spec) is None:
        return _("Whole record"), _("Stays deleted"), _("Comes back as it last was")
    if spec.name == SOURCE:
        return _("Keys kept for export"), _("The site's"), _("The file's")
    if isinstance(spec, Referring):
        return str(spec.label), spec.shown(clash.saved), spec.shown(clash.mine)
    change = FieldChange(spec, clash.saved, clash.mine, {})
    return str(spec.label), f"{change.old} {change.unit}".strip(), f"{change.new} {change.unit}".strip()


def listing(faults: list[Fault]) -> list[str]:
    """As a command prints them."""
    more = [f"… and {len(faults) - MOST_PRINTED} more."] if len(faults) > MOST_PRINTED else []
    return [*(printable(fault, 2000) for fault in faults[:MOST_PRINTED]), *more]
