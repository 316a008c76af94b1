"""Which records want the same id, or the same status index, when some records are laid over the draft."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from workshop.content.kinds import Kind, rivals_of
from workshop.specs.references import LAST_STATUS_INDEX
from workshop.store.draft import Draft
from workshop.store.renames import folded_key, spare_ids
from workshop.store.tables import Values

UNIQUE_FIELDS = {"id": "id_key", "index": "index"}
"""Each with what the draft looks it up by."""


class KeyClaims:
    def __init__(self, draft: Draft, name: str, records: Mapping[str, tuple[Kind, Values | None]]) -> None:
        """The records are by uid, with None for the values of a deleted one."""
        self._draft, self._name, self._records = draft, name, records
        self._claims: dict[tuple[Kind, ...], dict[Any, list[str]]] = defaultdict(lambda: defaultdict(list))
        for uid, (kind, values) in records.items():
            if values and name in values:
                self._claims[rivals_of(kind.key)][folded_key(values[name])].append(uid)

    def _holders(self, kinds: tuple[Kind, ...], keys: list[Any]) -> dict[Any, str]:
        by = UNIQUE_FIELDS[self._name]
        return {found[by]: found["uid"] for kind in kinds for found in self._draft.select(kind, [by], keys, by)}

    def losers(self) -> Iterator[tuple[str, str]]:
        """The uid of each record that cannot have its key, and of the one that keeps it: the draft's, or the first."""
        for kinds, by_key in self._claims.items():
            holders = self._holders(kinds, list(by_key))
            for key, uids in list(by_key.items()):
                holder = holders.get(key)
                keeper = holder if holder and (holder in uids or holder not in self._records) else uids[0]
                yield from ((uid, keeper) for uid in uids if uid != keeper)

    def spare(self, uid: str, preferred: Any = None) -> Any:
        """Sets a key aside that nothing has. None if every status index is taken."""
        kind, values = self._records[uid]
        kinds, wanted = rivals_of(kind.key), (values or {})[self._name]
        others = spare_ids(wanted) if self._name == "id" else range(LAST_STATUS_INDEX, 0, -1)
        for spare in filter(None, chain([preferred], others)):
            if folded_key(spare) not in self._claims[kinds] and not self._holders(kinds, [folded_key(spare)]):
                self._claims[kinds][folded_key(spare)] = [uid]
                return spare
        return None
