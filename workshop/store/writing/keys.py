"""Turns the ids in a batch into uids, counting the records that the batch itself adds, renames or removes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from workshop.content.catalogue import Missing
from workshop.content.kinds import KINDS, Kind
from workshop.specs import Referring
from workshop.store.draft import Draft


def present_defaults(draft: Draft, kind: Kind) -> dict[str, Any]:
    """A default part that has been renamed is still the default."""
    defaults = dict(kind.defaults)
    for spec in kind.references:
        if isinstance(spec.default, str) and not draft.select(KINDS[spec.target], [], [spec.default], "id"):
            former = draft.revisions.filter(kind=spec.target, record_id=spec.default).last()
            defaults[spec.name] = former.record_uid if former else spec.default
    return defaults


class Keys:
    def __init__(self, draft: Draft, batch: Iterable[tuple[Kind, Mapping[str, Any]]]) -> None:
        self._draft = draft
        wanted: dict[tuple[str, str], set[Any]] = defaultdict(set)
        for kind, values in batch:
            for spec in kind.references:
                for key in spec.keys(values[spec.name]) if spec.name in values else ():
                    wanted[spec.target, "uid" if isinstance(key, UUID) else KINDS[spec.target].ref_key].add(key)
        self._uids: dict[tuple[str, Any], str] = {
            (target, UUID(found["uid"]) if by == "uid" else found[by]): found["uid"]
            for (target, by), keys in wanted.items()
            for found in draft.select(KINDS[target], [KINDS[target].ref_key], keys, by)
        }
        self._deleted: set[str] = set()
        self._former: dict[str, list[Any]] = {}

    def add(self, kind: Kind, key: Any, uid: str) -> None:
        self._uids[kind.key, key] = self._uids[kind.key, UUID(uid)] = uid

    def remove(self, uid: str) -> None:
        self._deleted.add(uid)

    def stored(self, spec: Referring, value: Any) -> Any:
        def uid_of(key: Any) -> str:
            uid = self._uids.get((spec.target, key))
            if uid is None or uid in self._deleted:
                former = self._former_keys(spec.target, str(key)) if isinstance(key, UUID) else []
                raise Missing(spec.target, former[-1] if former else key)
            return uid

        return spec.converted(value, uid_of)

    def once_meant(self, spec: Referring, value: Any, stored: Any) -> bool:
        """Whether the value is the stored one under ids that its targets had before a rename or a delete."""
        keys, uids = spec.keys(value), spec.keys(stored)
        return (
            len(keys) == len(uids)
            and spec.converted(value, bool) == spec.converted(stored, bool)
            and all(
                str(key) == uid or key in self._former_keys(spec.target, uid)
                for key, uid in zip(keys, uids, strict=True)
            )
        )

    def _former_keys(self, target: str, uid: str) -> list[Any]:
        if uid not in self._former:
            revisions = self._draft.revisions.filter(kind=target, record_uid=uid).order_by("version")
            by = KINDS[target].ref_key
            self._former[uid] = list(revisions.values_list("record_id" if by == "id" else f"values__{by}", flat=True))
        return self._former[uid]
