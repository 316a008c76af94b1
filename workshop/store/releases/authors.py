"""Who made the changes that players do not have yet."""

from collections import defaultdict
from collections.abc import Sequence

from accounts.models import User
from workshop.content.diff import RecordChange
from workshop.models import Action, Batch
from workshop.store.draft import Draft
from workshop.store.tables import among


def authors_by_record(draft: Draft, changes: Sequence[RecordChange]) -> dict[str, list[User]]:
    """By uid: whoever wrote to the record since it last stood as the release has it."""
    released = {change.uid: change.before for change in changes}
    records_of: dict[int, set[str]] = defaultdict(set)
    for piece in among(draft.revisions.order_by("-version"), "record_uid", list(released)):
        for record, batch, action, values in piece.values_list("record_uid", "batch", "action", "values"):
            if (uid := str(record)) not in released:
                continue
            before = released[uid]
            if before and action != Action.DELETE and all(before[name] == values[name] for name in values):
                del released[uid]
            else:
                records_of[batch].add(uid)
    authors: dict[str, set[User]] = defaultdict(set)
    for batches in among(Batch.objects.select_related("user").prefetch_related("authors"), "pk", records_of):
        for made in batches:
            people = list(made.authors.all()) or ([made.user] if made.user else [])
            for uid in records_of[made.pk]:
                authors[uid].update(people)
    return {change.uid: sorted(authors[change.uid], key=lambda user: user.username_key) for change in changes}
