"""The site's side: what has changed since a folder last looked."""

from collections import defaultdict
from typing import Any

from workshop.content.kinds import KINDS
from workshop.content.upgrades import FORMAT_VERSION
from workshop.exchange.sync.marks import batches_of, in_one_branch, mark_of
from workshop.exchange.sync.messages import Pulled, PullQuery
from workshop.models import Revision
from workshop.store.draft import Draft


def pull(draft: Draft, query: PullQuery) -> Pulled:
    return draft.at_one_moment(lambda: _pulled(draft, query))


def _pulled(draft: Draft, query: PullQuery) -> Pulled:
    mark, own_marks = mark_of(draft.stamp), batches_of([query.since, *query.marks])
    is_whole = query.since not in own_marks or not in_one_branch(query.since, mark)
    changed = {} if is_whole else _changed_since(draft, own_marks[query.since])
    entries: dict[str, list[Any]] = {
        kind: draft.every(kind) if is_whole else draft.find(kind, {*changed.get(kind, ()), *query.uids}, "uid")
        for kind in KINDS
    }
    present = {entry["uid"] for of_kind in entries.values() for entry in of_kind}
    return Pulled(
        format_version=FORMAT_VERSION,
        mark=mark,
        is_whole=is_whole,
        entries=entries,
        gone=sorted(set(query.uids).union(*changed.values()) - present),
        own_marks=own_marks,
    )


def _changed_since(draft: Draft, batch: int) -> dict[str, set[str]]:
    """By kind. A rename also changes the files that name the record."""
    changed, renamed = defaultdict(set), defaultdict(set)
    revisions = Revision.objects.filter(batch__gt=batch, branch__in=(0, draft.stamp.branch))
    for kind, uid, before in revisions.values_list("kind", "record_uid", "before"):
        changed[kind].add(str(uid))
        if KINDS[kind].ref_key in before:
            renamed[kind].add(str(uid))
    for kind, uids in renamed.items():
        for use in draft.uses_of(KINDS[kind], uids):
            changed[use.kind.key].add(use.record["uid"])
    return changed
