"""Turns the ids in a batch into uids, counting the records that the batch itself adds, renames or removes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from workshop.catalogue import Missing
from workshop.draft import among
from workshop.kinds import KINDS, Kind
from workshop.specs import Referring


class Keys:
    def __init__(self, batch: Iterable[tuple[Kind, Mapping[str, Any]]]) -> None:
        wanted: dict[tuple[str, str], set[Any]] = defaultdict(set)
        for kind, values in batch:
            for spec in kind.references:
                for key in spec.keys(values[spec.name]) if spec.name in values else ():
                    wanted[spec.target, "uid" if isinstance(key, UUID) else KINDS[spec.target].ref_key].add(key)
        self._uids = {
            (target, key): str(uid)
            for (target, column), keys in wanted.items()
            for piece in among(KINDS[target].records, column, keys)
            for key, uid in piece.values_list(column, "uid")
        }
        self._deleted: set[str] = set()

    def add(self, kind: Kind, key: Any, uid: str) -> None:
        self._uids[kind.key, key] = self._uids[kind.key, UUID(uid)] = uid

    def remove(self, uid: str) -> None:
        self._deleted.add(uid)

    def stored(self, spec: Referring, value: Any) -> Any:
        def uid_of(key: Any) -> str:
            uid = self._uids.get((spec.target, key))
            if uid is None or uid in self._deleted:
                raise Missing(spec.target, key)
            return uid

        return spec.converted(value, uid_of)
