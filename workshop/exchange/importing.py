"""Plans an import, and applies all of it or nothing."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from workshop.art.media import ArtFile
from workshop.content.catalogue import Missing
from workshop.content.kinds import Kind
from workshop.exchange.arriving import announced, store_used
from workshop.exchange.bundle import Bundle
from workshop.exchange.detection import read_bundle
from workshop.exchange.matching import Matches
from workshop.exchange.merging import ImportClash, Merge, Merger, Side
from workshop.exchange.reading import Fault, ReadFiles, Row, listed
from workshop.exchange.sheets.translations import TranslatedRow
from workshop.models import Batch, Origin
from workshop.specs import Spec
from workshop.specs.base import quoted
from workshop.store.draft import Draft
from workshop.store.translations import note_sources
from workshop.store.writing import ChangeResult, Refused, write


@dataclass(frozen=True)
class ImportOptions:
    kind: Kind | None = None
    dry_run: bool = False
    skip_invalid: bool = False
    prefer: Side | None = None
    encoding: str = ""
    choices: Mapping[str, Side] = field(default_factory=dict)
    """By `ImportClash.key`. These go before `prefer`."""
    seen: str = ""
    """The `ImportReview.state` that someone approved. Nothing is applied if the records have changed since."""


@dataclass
class ImportReview:
    """What an import did, or would do once its faults are skipped and its clashes decided."""

    label: str
    notes: list[str]
    state: str
    outcomes: list[ChangeResult] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    clashes: list[ImportClash] = field(default_factory=list)
    uploads: Mapping[str, ArtFile] = field(default_factory=dict)
    obstacles: list[Fault] = field(default_factory=list)
    """The faults and clashes that stand in the way."""
    unchanged: int = 0
    kept: int = 0
    """The records that the import leaves alone although the file differs, since the site is newer."""
    applied: bool = False
    batch: Batch | None = None

    @cached_property
    def contested(self) -> set[tuple[str | None, str]]:
        """The uid and field of each clash."""
        return {(clash.uid, clash.fault.field) for clash in self.clashes}

    @property
    def status(self) -> int:
        return min((fault.cause for fault in self.obstacles), default=200)


def run_import(draft: Draft, user: User | None, bundle: Bundle, options: ImportOptions) -> ImportReview:
    """Raises Invalid for a file that cannot be read at all."""
    reading = read_bundle(draft, bundle, options.kind, options.encoding)
    with nullcontext() if options.dry_run else transaction.atomic():
        if not options.dry_run:
            draft.lock()
        matches = Matches(reading)
        versions = sorted((match.uid, match.version) for match in matches.rows.values() if match.version)
        state = hashlib.sha256(repr((draft.branch and draft.branch.pk, versions)).encode()).hexdigest()[:16]
        review = ImportReview(bundle.label, reading.notes, state, uploads=reading.uploads)
        merger = Merger(user, matches, lambda key: options.choices.get(key, options.prefer))
        merges = {row: merger.merge(match) for row, match in matches.rows.items()}
        rows = _write(user, reading, merges, options, review)
        _note_idle_values(review, rows, matches)
        _note_merges(review, matches, {row: merge for row, merge in merges.items() if not row.faults}, rows)
        if review.applied:
            store_used(review.uploads.values(), review.outcomes, user)
            _note_sources(review, rows)
    return review


def _write(
    user: User | None, reading: ReadFiles, merges: dict[Row, Merge], options: ImportOptions, review: ImportReview
) -> list[Row]:
    """Drops the refused rows, and then those that needed them, until the rest is sound. Returns the rest.

    It is only a dry run while anything stands in the way.
    """
    while True:
        changes = {row: merge.change for row, merge in merges.items() if merge.change and not row.faults}
        rows = list(changes)
        # A choice that got its row refused stays on offer, so that it can be taken back.
        review.clashes = [
            clash for row, merge in merges.items() for clash in merge.clashes if clash.side or not row.faults
        ]
        review.faults = [*reading.faults, *(fault for row in reading.rows for fault in row.faults)]
        undecided = [clash.fault for clash in review.clashes if clash.side is None]
        review.obstacles = [*([] if options.skip_invalid else review.faults), *undecided]
        waits = options.dry_run or bool(review.obstacles) or options.seen not in ("", review.state)
        try:
            written = write(
                reading.draft,
                user,
                [*changes.values()],
                Origin.IMPORT,
                label=review.label,
                dry_run=waits,
                arriving=announced(reading.uploads.values()),
            )
        except Refused as refusal:
            reworded = _refused_targets(reading)
            for problem in refusal.problems:
                rows[problem.index].refuse(problem.field, reworded.get(problem.message, problem.message), problem.cause)
        else:
            review.outcomes, review.batch, review.applied = written.outcomes, written.batch, not waits
            return rows


def _refused_targets(reading: ReadFiles) -> dict[str, str]:
    """Better words than "there is no such record", where the file does hold it."""
    message = _("It needs %(id)s, which is refused too (%(place)s).")
    return {
        str(Missing(row.kind.key, row.id)): message % {"id": quoted(row.id), "place": row.faults[0].place}
        for row in reading.rows
        if row.faults
    }


def _note_merges(review: ImportReview, matches: Matches, merges: dict[Row, Merge], written: list[Row]) -> None:
    changed = {written[outcome.index] for outcome in review.outcomes if outcome.action}
    differs = [bool(merge.kept or not merge.change) for row, merge in merges.items() if row not in changed]
    review.kept, review.unchanged = differs.count(True), differs.count(False)
    stale = [match for row in written if (match := matches.rows[row]).base and match.base < match.version]
    if stale:
        note = _("Records changed on this site since the export, and merged: %(count)d.")
        review.notes.append(note % {"count": len(stale)})
    if kept := [f"{row.id}.{name}" for row, merge in merges.items() for name in merge.kept]:
        review.notes.append(_("Newer on this site, and kept: %s.") % listed(kept))
    if gone := [row.id for row, merge in merges.items() if not merge.change]:
        review.notes.append(_("Deleted earlier, and left so: %s.") % listed(gone))
    if revived := [row.id for row in written if matches.rows[row].is_deleted and merges[row].clashes[0].side]:
        review.notes.append(_("Deleted earlier, and brought back by this import: %s.") % listed(revived))


def _note_idle_values(review: ImportReview, rows: list[Row], matches: Matches) -> None:
    """A table of guns without a `kind` column makes blades, which nobody would notice before a fight."""
    idle = defaultdict(list)
    for outcome in review.outcomes:
        if not matches.rows[row := rows[outcome.index]].uid:
            for spec, switch in _unswitched(row.kind, tuple(row.values)):
                if outcome.values[spec.name] != spec.default:
                    idle[f"{row.kind.key}.{spec.name}", switch].append(row.id)
    message = _("%(field)s has no effect in %(ids)s, because the file does not set %(switch)s.")
    review.notes += [
        message % {"field": name, "switch": switch, "ids": listed(ids)} for (name, switch), ids in idle.items()
    ]


@lru_cache(maxsize=256)
def _unswitched(kind: Kind, given: tuple[str, ...]) -> list[tuple[Spec, str]]:
    """Each given field that is switched off by the default of one that is not given, with that one's name."""
    return [
        (spec, switch)
        for spec in kind.specs.values()
        for switch, allowed in spec.conditions.items()
        if spec.name in given and switch not in given and kind.defaults[switch] not in allowed
    ]


def _note_sources(review: ImportReview, rows: list[Row]) -> None:
    """So that a text whose source changed while the workbook was away counts as stale."""
    note_sources(
        (outcome.uid, name, row.values[name], source)
        for outcome in review.outcomes
        for row in [rows[outcome.index]]
        if isinstance(row, TranslatedRow)
        for name, source in row.sources.items()
        if source
    )
