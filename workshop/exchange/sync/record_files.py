"""One record as the file KIND/ID.json."""

import codecs
import re
import uuid
from contextlib import suppress
from typing import Any

import orjson

from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS, Kind
from workshop.content.upgrades import FORMAT_VERSION, upgrade
from workshop.exchange.decoding import decode
from workshop.exchange.json_text import parse_json
from workshop.specs import Invalid
from workshop.specs.base import quoted

CONFLICT_MARKER = re.compile(rb"^(<{7}|={7}|>{7})(\s|$)", re.MULTILINE)


def record_path(kind: str, record_id: str) -> str:
    return f"{kind}/{record_id}.json"


def schema_path(kind: str) -> str:
    return f"schemas/{kind}.schema.json"


def kind_at(path: str) -> Kind:
    return KINDS[path.partition("/")[0]]


def id_at(path: str) -> str:
    return path.partition("/")[2].removesuffix(".json")


def rendered(kind: Kind, entry: Entry) -> bytes:
    """A line for each field, in the form's order, and one for each item of a map or group of a wave."""
    names = ["id", *(name for name in kind.specs if name != "id"), "uid", "imported"]
    lines = [f'  "$schema": "../{schema_path(kind.key)}"', *(f'  "{name}": {_value(entry[name])}' for name in names)]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _value(value: Any) -> str:
    if type(value) is dict:
        return "{" + ", ".join(f"{_value(key)}: {_value(value[key])}" for key in sorted(value)) + "}"
    if type(value) is not list:
        return orjson.dumps(value).decode()
    if value and type(value[0]) is dict:
        return "[\n    " + ",\n    ".join(map(_value, value)) + "\n  ]"
    return "[" + ", ".join(map(_value, value)) + "]"


def plain_text(data: bytes) -> bytes:
    """Without what an editor, or git on Windows, adds."""
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")


def in_style_of(earlier: bytes, data: bytes) -> bytes:
    """Keeps the file's line ends and byte order mark, or every line would differ."""
    start = codecs.BOM_UTF8 if earlier.startswith(codecs.BOM_UTF8) else b""
    return start + (data.replace(b"\n", b"\r\n") if b"\r\n" in earlier else data)


def read_json_object(data: bytes) -> dict[str, Any]:
    """Raises Invalid."""
    if marker := CONFLICT_MARKER.search(data):
        line = data.count(b"\n", 0, marker.start()) + 1
        raise Invalid(f"Line {line} is one of git's conflict markers. Finish the merge first.")
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if not isinstance(found := parse_json(decode(data, "utf-16" if is_wide else "utf-8-sig")), dict):
        raise Invalid("The file must hold one JSON object.")
    return found


def read_record(kind: Kind, data: bytes, format_version: int) -> dict[str, Any]:
    """In today's format, with its values unchecked. Raises Invalid."""
    entry = read_json_object(data)
    entry.pop("$schema", None)
    if uid := entry.pop("uid", None):
        with suppress(ValueError):
            entry["uid"] = str(uuid.UUID(str(uid)))
        if "uid" not in entry:
            raise Invalid(f"uid: {quoted(uid)} is not a UUID. A new record needs none.")
    if format_version < FORMAT_VERSION:
        upgrade({kind.key: {"": entry}}, format_version)
    return entry
