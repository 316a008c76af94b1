from collections.abc import Sequence

from django.db import transaction

from accounts.models import User
from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.results import ChangeResult
from workshop.store.writing.changes import Change, Refused, Written
from workshop.store.writing.plan import Arriving, Plan


def write(
    draft: Draft,
    user: User | None,
    changes: Sequence[Change],
    origin: Origin,
    *,
    label: str = "",
    merge: bool = True,
    dry_run: bool = False,
    arriving: Arriving = (),
) -> Written:
    """Applies every change with its revision, or raises Refused with every problem.

    No user means the command line, which may do anything. Without `merge`, any stale version is a conflict.
    `arriving` names uploads, by spec and hash, that the caller stores in the same transaction if the batch is accepted.
    """
    plan = Plan(draft, user, changes, merge=merge, arriving=arriving)
    if dry_run or plan.problems:
        plan.settle()
        return Written(_accepted(plan), None)
    with transaction.atomic():
        draft.lock()
        plan.settle()
        changed = [result for result in _accepted(plan) if result.action]
        return Written(plan.outcomes, draft.commit(changed, user, origin, label[:200]) if changed else None)


def _accepted(plan: Plan) -> list[ChangeResult]:
    if plan.problems:
        raise Refused(plan.problems)
    return plan.outcomes
