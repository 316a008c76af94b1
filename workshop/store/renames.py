"""Ids over time: the one that a renamed record has now, for older pages and links, and one that is still free."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain, count
from typing import Any

from workshop.content.catalogue import Library
from workshop.content.kinds import KINDS, Kind, rivals_of
from workshop.models import Revision
from workshop.store.draft import Draft


def present_id(library: Library, kind: str, record_id: str) -> str:
    """The id itself, if a record has it now or if the last one to have it is gone."""
    if library.get(kind, record_id):
        return record_id
    revisions = library.revisions if isinstance(library, Draft) else Revision.objects.filter(branch=0)
    former = revisions.filter(kind=kind, record_id=record_id).values_list("record_uid", "version").last()
    if not former or not (renamed := library.get(kind, str(former[0]), "uid")):
        return record_id
    # Only forwards: a release must not answer to an id that is still a secret of the draft.
    later = revisions.filter(record_uid=former[0], version__gt=former[1], record_id=renamed["id"])
    return str(renamed["id"]) if later.exists() else record_id


def with_present_ids(library: Library, kind: Kind, values: Mapping[str, Any]) -> dict[str, Any]:
    """Some or all of an entry's fields, with each reference following any rename."""
    result = dict(values)
    for spec in kind.references:
        if spec.name in values and KINDS[spec.target].ref_key == "id":
            keys = set(spec.keys(values[spec.name]))
            ids = {key: present_id(library, spec.target, key) if isinstance(key, str) else key for key in keys}
            result[spec.name] = spec.converted(values[spec.name], ids.get)
    return result


def folded_key(key: Any) -> Any:
    """An id or a status index as it must be unique."""
    return key.lower() if isinstance(key, str) else key


def spare_ids(wanted: str) -> Iterator[str]:
    return (f"{wanted[:58]}_{number}" for number in count(2))


def free_id(draft: Draft, kind: str, wanted: str, uid: str = "", besides: Collection[str] = ()) -> str:
    """The id itself, or the nearest to it if a record other than that uid has it. `besides` are in lower case."""
    rivals = rivals_of(kind)
    for candidate in chain([wanted], spare_ids(wanted)):
        if candidate.lower() not in besides and all(
            found["uid"] == uid for rival in rivals for found in draft.select(rival, [], [candidate.lower()], "id_key")
        ):
            break
    return candidate
