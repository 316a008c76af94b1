"""Finds a record by an id that it used to have, for pages and links that are older than a rename."""

from collections.abc import Mapping
from typing import Any

from workshop.content.catalogue import Library
from workshop.content.kinds import KINDS, Kind
from workshop.models import Revision


def present_id(library: Library, kind: str, record_id: str) -> str:
    """The id itself, if a record has it now or if the last one to have it is gone."""
    if library.get(kind, record_id):
        return record_id
    former = Revision.objects.filter(kind=kind, record_id=record_id).values_list("record_uid", "version").last()
    if not former or not (renamed := library.get(kind, str(former[0]), "uid")):
        return record_id
    # Only forwards: a release must not answer to an id that is still a secret of the draft.
    later = Revision.objects.filter(record_uid=former[0], version__gt=former[1], record_id=renamed["id"])
    return str(renamed["id"]) if later.exists() else record_id


def with_present_ids(library: Library, kind: Kind, values: Mapping[str, Any]) -> dict[str, Any]:
    """Some or all of an entry's fields, with each reference following any rename."""
    result = dict(values)
    for spec in kind.references:
        if spec.name in values and KINDS[spec.target].ref_key == "id":
            ids = {key: present_id(library, spec.target, key) for key in set(spec.keys(values[spec.name]))}
            result[spec.name] = spec.converted(values[spec.name], ids.get)
    return result
