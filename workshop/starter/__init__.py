"""The content of a new site: one JSON list a kind, each entry holding what differs from the field defaults."""

from pathlib import Path

import orjson

from workshop.writing import Change


def starter_changes() -> list[Change]:
    files = sorted(Path(__file__).parent.glob("*.json"))
    return [Change(file.stem, values) for file in files for values in orjson.loads(file.read_bytes())]
