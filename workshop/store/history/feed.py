"""Batches summed up for a list, in a number of queries that depends on neither their count nor their size."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Min, prefetch_related_objects

from workshop.content.diff import RecordChange
from workshop.content.kinds import KINDS, Kind
from workshop.models import Action, Batch, Origin, Revision
from workshop.store.draft import Draft
from workshop.store.history.revisions import changes_in

RECORDS_SHOWN = 4


@dataclass(frozen=True)
class ActionCount:
    kind: Kind
    action: Action
    count: int


@dataclass(frozen=True)
class Story:
    batch: Batch
    tallies: list[ActionCount]
    changes: list[RecordChange]
    """The first few."""
    undone: bool

    @property
    def size(self) -> int:
        return sum(tally.count for tally in self.tallies)

    @property
    def unshown(self) -> int:
        return self.size - len(self.changes)


def stories(draft: Draft, batches: Sequence[Batch]) -> list[Story]:
    if not batches:
        return []
    tallies, firsts = defaultdict(list), defaultdict(list)
    groups = Revision.objects.filter(batch__in=batches).values_list("batch", "kind", "action")
    for batch_id, kind, action, size, first in groups.annotate(Count("pk"), Min("pk")):
        tallies[batch_id].append(ActionCount(KINDS[kind], Action(action), size))
        firsts[batch_id].append(first)
    # A batch's revisions are numbered without gaps, since they are inserted under the draft's lock.
    shown = {min(pks) + place for pks in firsts.values() for place in range(RECORDS_SHOWN)}
    revisions = list(Revision.objects.filter(pk__in=shown).order_by("pk"))
    changes = defaultdict(list)
    for revision, change in zip(revisions, changes_in(draft, revisions), strict=True):
        changes[revision.batch_id].append(change)
    undoings = draft.batches.filter(undoes__in=batches).exclude(undone_by__in=draft.batches)
    undone = set(undoings.values_list("undoes", flat=True))
    prefetch_related_objects([batch for batch in batches if batch.origin == Origin.MERGE], "authors", "merged_branch")
    return [Story(batch, tallies[batch.pk], changes[batch.pk][:RECORDS_SHOWN], batch.pk in undone) for batch in batches]
