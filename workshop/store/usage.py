"""Which records point at which."""

from collections.abc import Collection
from dataclasses import dataclass

from workshop.content.kinds import KINDS, Kind
from workshop.specs import Ref, Referring
from workshop.store.draft import among


@dataclass(frozen=True)
class Use:
    target_uid: str
    kind: Kind
    spec: Referring
    record: dict[str, str]
    """The user's uid, id and names."""


def uses_of(target: Kind, uids: Collection[str]) -> list[Use]:
    uses = []
    for kind in KINDS.values():
        for spec in kind.references:
            if spec.target != target.key:
                continue
            if isinstance(spec, Ref):
                pieces = list(among(kind.records, spec.column, uids))
            elif len(uids) == 1:
                pieces = [kind.records.filter(**{f"{spec.column}__icontains": next(iter(uids))})]
            else:
                pieces = [kind.records]
            for piece in pieces:
                for record in piece.order_by("id_key").values("uid", "id", "name", "name_zh", spec.column):
                    held = {str(key) for key in spec.keys(record.pop(spec.column))}
                    record["uid"] = str(record["uid"])
                    uses += [Use(uid, kind, spec, record) for uid in held if uid in uids]
    return uses
