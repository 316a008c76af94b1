"""A catalogue as it is stored: JSON with sorted keys and one value a line."""

import hashlib
from collections.abc import Iterator, Mapping
from weakref import WeakValueDictionary

import orjson

from workshop.content.entries import Entries
from workshop.content.kinds import KINDS
from workshop.content.upgrades import FORMAT_VERSION, upgrade
from workshop.specs import Invalid

ENDING = b'\n  },\n  "format_version": %d\n}\n' % FORMAT_VERSION
_in_memory: WeakValueDictionary[tuple[str, bytes], Entries] = WeakValueDictionary()
"""By the kind and a hash of its text. The draft, releases and reports have most kinds in common."""


def written(content: Mapping[str, Entries]) -> bytes:
    by_id = {kind: entries.by("id") for kind, entries in content.items()}
    options = orjson.OPT_INDENT_2 | orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE
    data = orjson.dumps({"format_version": FORMAT_VERSION, "content": by_id}, option=options)
    for kind, text in _texts_of_kinds(data):
        _in_memory.setdefault(_memory_key(kind, text), content[kind])
    return data


def is_current(data: bytes) -> bool:
    return data.endswith(ENDING)


def read(data: bytes) -> dict[str, Entries]:
    if is_current(data):
        return {kind: _entries_in(kind, text) for kind, text in _texts_of_kinds(data)}
    document = orjson.loads(data)
    content, version = document["content"], document["format_version"]
    if version > FORMAT_VERSION:
        raise Invalid("The content was stored by a newer Spinforge. Upgrade first.")
    upgrade(content, version)
    return {kind: Entries(by_id.values()) for kind, by_id in content.items()}


def _texts_of_kinds(data: bytes) -> Iterator[tuple[str, memoryview]]:
    """A line's indent says how deep it lies, since a JSON string holds no line break."""
    end = len(data) - len(ENDING)
    for kind in sorted(KINDS, reverse=True):
        start = data.rindex(label := f'\n    "{kind}": '.encode(), 0, end)
        yield kind, memoryview(data)[start + len(label) : end]
        end = start - len(",")


def _memory_key(kind: str, text: memoryview) -> tuple[str, bytes]:
    return kind, hashlib.sha256(text).digest()


def _entries_in(kind: str, text: memoryview) -> Entries:
    key = _memory_key(kind, text)
    if (entries := _in_memory.get(key)) is None:
        entries = _in_memory[key] = Entries(orjson.loads(text).values())
    return entries
