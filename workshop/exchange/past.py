"""What the records that a file is about have held over time."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from accounts.models import User
from workshop.models import Action, Origin
from workshop.store.draft import Draft
from workshop.store.tables import among


@dataclass(slots=True)
class Moment:
    """A record as one write left it."""

    batch: int
    """Counts up with time."""
    version: int
    values: dict[str, Any]
    is_deletion: bool
    is_own_import: bool
    """Whether the person who is importing now made it, by an import."""


def moments_of(draft: Draft, uids: Iterable[str], user: User | None) -> dict[str, list[Moment]]:
    """By uid, oldest first."""
    found, own = defaultdict(list), (Origin.IMPORT, user.pk if user else None)
    columns = ("record_uid", "batch", "version", "values", "action", "batch__origin", "batch__user")
    for piece in among(draft.revisions.order_by("version"), "record_uid", uids):
        for uid, batch, version, values, action, *maker in piece.values_list(*columns):
            found[str(uid)].append(Moment(batch, version, values, action == Action.DELETE, tuple(maker) == own))
    return found


def changes_to(name: str, timeline: list[Moment]) -> list[tuple[Any, Moment]]:
    """Each value that the field lost, with the write that replaced it."""
    return [
        (old.values[name], new)
        for old, new in pairwise(timeline)
        if name in old.values and old.values[name] != new.values.get(name)
    ]


def forks_of(draft: Draft) -> dict[str, int]:
    """By uid, for each record that a branch has touched: the last version that it shares with the draft."""
    forks = draft.branch.records.values_list("uid", "forked_at") if draft.branch else ()
    return {str(uid): version for uid, version in forks}
