"""Which records use which, however indirectly."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from workshop.content.catalogue import Library
from workshop.content.entries import users_by_target
from workshop.content.kinds import KINDS

Known = tuple[str, Any]
"""A record's kind, and the key by which others refer to it."""


def with_users(library: Library, records: Iterable[Known], among: Collection[str]) -> set[Known]:
    """The records, those of the kinds `among` that use them, those that use these, and so on."""
    reached = latest = set(records)
    while latest:
        keys = defaultdict(list)
        for kind, key in latest:
            keys[kind].append(key)
        users = {
            (kind, user[KINDS[kind].ref_key])
            for kind in among
            for spec in KINDS[kind].references
            if spec.target in keys
            for index in [users_by_target(library.every(kind), spec)]
            for key in keys[spec.target]
            for user in index.get(key, ())
        }
        latest, reached = users - reached, reached | users
    return reached
