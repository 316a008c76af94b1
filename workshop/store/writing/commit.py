from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import CharField
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.models import User
from workshop.content.kinds import Kind
from workshop.models import Action, Batch, Origin, Revision
from workshop.specs.text import search_text
from workshop.store.draft import Draft
from workshop.store.tables import among, table_of
from workshop.store.writing.bulk import insert_rows
from workshop.store.writing.changes import Change, ChangeResult, Refused, Written
from workshop.store.writing.plan import Plan

REVISION_COLUMNS = ("batch_id", "kind", "record_uid", "record_id", "version", "action", "values", "before")


def write(
    draft: Draft,
    user: User | None,
    changes: Sequence[Change],
    origin: Origin,
    *,
    label: str = "",
    merge: bool = True,
    dry_run: bool = False,
    new_sprites: Collection[str] = (),
) -> Written:
    """Applies every change with its revision, or raises Refused with every problem.

    No user means the command line, which may do anything. Without `merge`, any stale version is a conflict.
    `new_sprites` are hashes that the caller stores in the same transaction, once the batch is accepted.
    """
    plan = Plan(draft, user, changes, merge=merge, new_sprites=new_sprites)
    if dry_run or plan.problems:
        plan.settle()
        return Written(_accepted(plan), None)
    with transaction.atomic():
        draft.lock()
        plan.settle()
        return _commit(plan, origin, label)


def _commit(plan: Plan, origin: Origin, label: str) -> Written:
    changed = [outcome for outcome in _accepted(plan) if outcome.action]
    if not changed:
        return Written(plan.outcomes, None)
    by_kind = defaultdict(list)
    for outcome in changed:
        by_kind[outcome.kind].append(outcome)
    for kind, outcomes in by_kind.items():
        _store(kind, outcomes)
    batch = Batch.objects.create(user=plan.user, origin=origin, label=label[:200])
    revisions = [
        (batch.pk, each.kind.key, each.uid, each.id, each.version, str(each.action), each.values, each.before)
        for each in changed
    ]
    insert_rows(Revision, REVISION_COLUMNS, revisions)
    plan.draft.refresh()
    return Written(plan.outcomes, batch)


def _accepted(plan: Plan) -> list[ChangeResult]:
    if plan.problems:
        raise Refused(plan.problems)
    return plan.outcomes


def _store(kind: Kind, outcomes: list[ChangeResult]) -> None:
    for piece in among(table_of(kind), "uid", [outcome.uid for outcome in outcomes if outcome.action == Action.DELETE]):
        piece.delete()
    # Renamed records give up their ids first, so that two can swap.
    for piece in among(table_of(kind), "uid", [outcome.uid for outcome in outcomes if "id" in outcome.before]):
        piece.update(id_key=Cast("uid", CharField()))
    now, specs = timezone.now(), kind.stored_specs
    columns = ["uid", "version", "updated_at", "id_key", "search_text", *(spec.column for spec in specs.values())]
    rows = [
        (each.uid, each.version, now, each.id.lower(), search_text(each.values), *map(each.values.__getitem__, specs))
        for each in outcomes
        if each.action != Action.DELETE
    ]
    insert_rows(kind.model, columns, rows, replacing="uid")
