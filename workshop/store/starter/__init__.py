"""The content of a new site: one JSON list a kind, each entry holding what differs from the field defaults."""

from pathlib import Path
from uuid import NAMESPACE_OID, uuid5

import orjson

from workshop.store.writing import Change


def starter_changes() -> list[Change]:
    files = sorted(Path(__file__).parent.glob("*.json"))
    # Every site gives a starter record the same identity, so that a pack from another site recognises it.
    return [
        Change(file.stem, values, str(uuid5(NAMESPACE_OID, f"{file.stem}.{values['id']}")))
        for file in files
        for values in orjson.loads(file.read_bytes())
    ]
