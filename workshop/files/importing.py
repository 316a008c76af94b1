"""Plans an import, and applies all of it or nothing."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, lru_cache

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from workshop.catalogue import Missing
from workshop.draft import lock_draft
from workshop.files.bundle import Bundle
from workshop.files.detection import read_bundle
from workshop.files.matching import changes_for
from workshop.files.reading import Fault, Reading, Row, listed
from workshop.kinds import Kind
from workshop.models import Action, Batch, Origin
from workshop.specs import Spec, SpriteHash
from workshop.specs.base import quoted
from workshop.sprites import Png, store_pngs
from workshop.writing import Cause, Change, Outcome, Problem
from workshop.writing.commit import commit
from workshop.writing.plan import Plan


class Side(StrEnum):
    """Whose value stays where the file and someone on the site have both changed a field."""

    FILE = "file"
    SAVED = "saved"


@dataclass(frozen=True)
class Options:
    kind: Kind | None = None
    dry_run: bool = False
    skip_invalid: bool = False
    prefer: Side | None = None
    encoding: str = ""
    choices: Mapping[str, Side] = field(default_factory=dict)
    """By `Clash.key`. These go before `prefer`."""
    seen: str = ""
    """The `Review.state` that someone approved. Nothing is applied if the records have changed since."""


@dataclass
class Clash:
    key: str
    fault: Fault
    saved: object
    mine: object
    side: Side | None


@dataclass
class Review:
    """What an import did, or would do once its faults are skipped and its clashes decided."""

    label: str
    notes: list[str]
    state: str
    outcomes: list[Outcome] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    clashes: list[Clash] = field(default_factory=list)
    images: Mapping[str, Png] = field(default_factory=dict)
    obstacles: list[Fault] = field(default_factory=list)
    """The faults and clashes that stand in the way."""
    applied: bool = False
    batch: Batch | None = None

    @cached_property
    def clash_keys(self) -> set[str]:
        return {clash.key for clash in self.clashes}

    @property
    def status(self) -> int:
        return min((fault.cause for fault in self.obstacles), default=200)


def run_import(user: User | None, bundle: Bundle, options: Options) -> Review:
    """Raises Invalid for a file that cannot be read at all."""
    reading = read_bundle(bundle, options.kind, options.encoding)
    with nullcontext() if options.dry_run else transaction.atomic():
        if not options.dry_run:
            lock_draft()
        changes, versions = changes_for(reading)
        state = hashlib.sha256(repr(sorted(versions.items())).encode()).hexdigest()[:16]
        review = Review(bundle.label, reading.notes, state, images=reading.images)
        plan = _plan(user, reading, changes, options, review)
        if options.dry_run:
            return review
        if review.obstacles or options.seen not in ("", state):
            transaction.set_rollback(True)
            return review
        _store_sprites(user, plan, reading.images)
        review.batch, review.applied = commit(plan, Origin.IMPORT, bundle.label).batch, True
    return review


def _plan(user: User | None, reading: Reading, changes: dict[Row, Change], options: Options, review: Review) -> Plan:
    """Drops the refused rows, and then those that needed them, until what is left is sound."""
    clashes: dict[str, Clash] = {}
    while True:
        rows = [row for row in changes if not row.faults]
        plan = Plan(user, [changes[row] for row in rows], merge=True)
        plan.settle()
        settled, refused = True, _refused_targets(reading)
        for problem in plan.problems:
            row = rows[problem.index]
            if problem.clash:
                key = f"{row.kind.key}.{row.id}.{problem.field}"
                side = options.choices.get(key, options.prefer)
                clashes[key] = Clash(
                    key, row.fault(problem.field, problem.message, problem.cause), *problem.clash, side
                )
                if side is Side.SAVED:
                    values = {name: value for name, value in changes[row].values.items() if name != problem.field}
                    changes[row], settled = replace(changes[row], values=values), False
            elif not _awaits_sprite(row, problem, reading):
                row.refuse(problem.field, refused.get(problem.message) or _reworded(problem), problem.cause)
                settled = False
        if settled:
            break
    plan.problems.clear()
    _carry_versions(plan, rows)
    _note_idle_values(plan, rows, review.notes)
    sound = {(row.kind.key, row.id) for row in rows}
    review.outcomes = plan.outcomes
    review.clashes = [clash for clash in clashes.values() if (clash.fault.kind, clash.fault.id) in sound]
    review.faults = [*reading.faults, *(fault for row in reading.rows for fault in row.faults)]
    undecided = [clash.fault for clash in review.clashes if clash.side is None]
    review.obstacles = [*([] if options.skip_invalid else review.faults), *undecided]
    if stale := sum(bool(change.version and change.uid in plan.bases) for change in plan.changes):
        review.notes.append(
            _("Records changed on this site since the export, and merged: %(count)d.") % {"count": stale}
        )
    return plan


def _awaits_sprite(row: Row, problem: Problem, reading: Reading) -> bool:
    """The file's sprites are stored only once it is certain that the import goes ahead."""
    is_sprite = isinstance(row.kind.specs.get(problem.field), SpriteHash)
    return is_sprite and problem.cause is Cause.INVALID and str(row.values.get(problem.field)) in reading.images


def _refused_targets(reading: Reading) -> dict[str, str]:
    """Better words than "there is no such record", where the file does hold it."""
    message = _("It needs %(id)s, which is refused too (%(place)s).")
    return {
        str(Missing(row.kind.key, row.id)): message % {"id": quoted(row.id), "place": row.faults[0].place}
        for row in reading.rows
        if row.faults
    }


def _note_idle_values(plan: Plan, rows: list[Row], notes: list[str]) -> None:
    """A table of guns without a `kind` column makes blades, which nobody would notice before a fight."""
    idle = defaultdict(list)
    for outcome in plan.outcomes:
        if outcome.action == Action.CREATE and not (row := rows[outcome.index]).uid:
            for spec, switch in _unswitched(row.kind, tuple(row.values)):
                if outcome.values[spec.name] != spec.default:
                    idle[f"{row.kind.key}.{spec.name}", switch].append(row.id)
    message = _("%(field)s has no effect in %(ids)s, because the file does not set %(switch)s.")
    notes += [message % {"field": name, "switch": switch, "ids": listed(ids)} for (name, switch), ids in idle.items()]


@lru_cache(maxsize=256)
def _unswitched(kind: Kind, given: tuple[str, ...]) -> list[tuple[Spec, str]]:
    """Each given field that is switched off by the default of one that is not given, with that one's name."""
    return [
        (spec, switch)
        for spec in kind.specs.values()
        for switch, allowed in spec.conditions.items()
        if spec.name in given and switch not in given and kind.defaults[switch] not in allowed
    ]


def _reworded(problem: Problem) -> str:
    if problem.field == "version" and problem.cause is Cause.CONFLICT:
        return _("This site never had that version of the record. Clear the row's version to overwrite the record.")
    return problem.message


def _carry_versions(plan: Plan, rows: list[Row]) -> None:
    """A sheet from another site hands its versions on, so that it merges here too when it is next imported."""
    for outcome in plan.outcomes:
        if outcome.action:
            outcome.version = max(outcome.version, rows[outcome.index].version or 0)


def _store_sprites(user: User | None, plan: Plan, images: Mapping[str, Png]) -> None:
    if images:
        changed = (outcome for outcome in plan.outcomes if outcome.action)
        used = {value for outcome in changed for value in outcome.values.values() if isinstance(value, str)}
        store_pngs([png for digest, png in images.items() if digest in used], user)
