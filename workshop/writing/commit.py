from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.db.models import CharField
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.models import User
from workshop.draft import among, lock_draft
from workshop.kinds import Kind
from workshop.models import Action, Batch, Origin, Revision
from workshop.specs import Ref
from workshop.text import search_text
from workshop.writing.changes import Change, Outcome, Refused, Written
from workshop.writing.plan import Plan


def write(
    user: User | None,
    changes: Sequence[Change],
    origin: Origin,
    *,
    label: str = "",
    merge: bool = True,
    dry_run: bool = False,
) -> Written:
    """Applies every change with its revision, or raises Refused with every problem.

    No user means the command line, which may do anything. Without `merge`, any stale version is a conflict.
    """
    plan = Plan(user, changes, merge=merge)
    if dry_run or plan.problems:
        return Written(_settled(plan), None)
    with transaction.atomic():
        lock_draft()
        changed = [outcome for outcome in _settled(plan) if outcome.action]
        if not changed:
            transaction.set_rollback(True)
            return Written(plan.outcomes, None)
        by_kind = defaultdict(list)
        for outcome in changed:
            by_kind[outcome.kind].append(outcome)
        for kind, outcomes in by_kind.items():
            _store(kind, outcomes)
        batch = Batch.objects.create(user=user, origin=origin, label=label[:200])
        Revision.objects.bulk_create([_revision(batch, outcome) for outcome in changed], batch_size=1000)
    return Written(plan.outcomes, batch)


def _settled(plan: Plan) -> list[Outcome]:
    plan.settle()
    if plan.problems:
        raise Refused(plan.problems)
    return plan.outcomes


def _store(kind: Kind, outcomes: list[Outcome]) -> None:
    for piece in among(kind.records, "uid", [outcome.uid for outcome in outcomes if outcome.action == Action.DELETE]):
        piece.delete()
    # Renamed records give up their ids first, so that two can swap.
    for piece in among(kind.records, "uid", [outcome.uid for outcome in outcomes if "id" in outcome.before]):
        piece.update(id_key=Cast("uid", CharField()))
    now = timezone.now()
    records = []
    for outcome in outcomes:
        if outcome.action != Action.DELETE:
            columns = {spec.column: outcome.values[name] for name, spec in kind.stored_specs.items()}
            columns.update(
                {spec.column: columns[spec.column] or None for spec in kind.references if isinstance(spec, Ref)}
            )
            records.append(
                kind.model(
                    uid=outcome.uid,
                    version=outcome.version,
                    updated_at=now,
                    id_key=outcome.id.lower(),
                    search_text=search_text(outcome.values),
                    **columns,
                )
            )
    fields = [field.name for field in kind.model._meta.fields if not field.primary_key]
    kind.records.bulk_create(
        records, batch_size=500, update_conflicts=True, update_fields=fields, unique_fields=["uid"]
    )


def _revision(batch: Batch, outcome: Outcome) -> Revision:
    return Revision(
        batch=batch,
        kind=outcome.kind.key,
        record_uid=outcome.uid,
        record_id=outcome.id,
        version=outcome.version,
        action=str(outcome.action),
        values=outcome.values,
        before=outcome.before,
    )
