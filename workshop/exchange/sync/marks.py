"""A mark is a site's latest write, as text: its number, a hash of its time, and the branch that was being read."""

import re
from collections.abc import Collection

from workshop.models import Batch
from workshop.store.snapshots import Stamp
from workshop.store.tables import among

MARK = re.compile(r"([0-9]{1,18})-([0-9a-f]{12})-[0-9]+")


def _time_hash(stamp: Stamp) -> str:
    return stamp._replace(branch=0).uuid.hex[:12]


def mark_of(stamp: Stamp) -> str:
    return f"{stamp.batch}-{_time_hash(stamp)}-{stamp.branch}"


def in_one_branch(mark: str, other: str) -> bool:
    return mark.rpartition("-")[2] == other.rpartition("-")[2]


def batches_of(marks: Collection[str]) -> dict[str, int]:
    """Leaves out the marks of another site, and of writes that a restore has taken away."""
    read = [(found[0], int(found[1]), found[2]) for found in map(MARK.fullmatch, marks) if found]
    hashes = {
        number: _time_hash(Stamp(number, made_at))
        for piece in among(Batch.objects.all(), "pk", {number for _mark, number, _hash in read})
        for number, made_at in piece.values_list("pk", "created_at")
    }
    return {mark: number for mark, number, time_hash in read if hashes.get(number) == time_hash}
