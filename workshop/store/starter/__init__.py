"""The content of a new site: one JSON list a kind, each entry holding what differs from the field defaults."""

from uuid import NAMESPACE_OID, uuid5

import orjson
from django.conf import settings

from workshop.store.writing import Change


def starter_uid(key: str) -> str:
    """Of KIND.ID. Every site gives a starter record the same, so that a pack from another site recognises it."""
    return str(uuid5(NAMESPACE_OID, key))


def starter_changes() -> list[Change]:
    files = sorted(settings.STARTER_CONTENT.glob("*.json"))
    return [
        Change(file.stem, values, starter_uid(f"{file.stem}.{values['id']}"))
        for file in files
        for values in orjson.loads(file.read_bytes())
    ]
