"""What a folder last saw, in two parts, neither of which an edit changes in git.

`LastSync` stays with the working copy. It says which moment of the site the files started from.

The lists of records are committed. Each is written once and never changed, so they cannot conflict. A record that is
listed and has no file was deleted; one that is not listed is newer than the checkout.
"""

import hashlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import orjson

from workshop.content.upgrades import FORMAT_VERSION
from workshop.exchange.sync.folder import SyncedFolder
from workshop.exchange.sync.record_files import plain_text

LOCAL = ".spinforge/local"
LISTS = ".spinforge/records"

Known = list[Any]
"""Of a record's file: its signature, the digest of its text, its uid, and the paths of its art."""
SIGNATURE, DIGEST, UID, ART = range(4)


def digest_of(text: bytes) -> str:
    return hashlib.sha256(plain_text(text)).hexdigest()[:20]


@dataclass
class LastSync:
    mark: str = ""
    format_version: int = FORMAT_VERSION
    records: dict[str, Known] = field(default_factory=dict)
    art: dict[str, int] = field(default_factory=dict)
    """The signatures of the files that were as the site has them."""

    @classmethod
    def of(cls, folder: SyncedFolder) -> "LastSync":
        """Without it, the folder is like a fresh clone."""
        with suppress(FileNotFoundError, orjson.JSONDecodeError, TypeError):
            return cls(**orjson.loads((folder.root / LOCAL / "last-sync").read_bytes()))
        return cls()

    def save(self, folder: SyncedFolder) -> None:
        folder.write_text(f"{LOCAL}/.gitignore", b"*\n")
        folder.write(f"{LOCAL}/last-sync", orjson.dumps(self))


class RecordLists:
    def __init__(self, folder: SyncedFolder) -> None:
        self._folder = folder
        self._files = {file.name: file.name.partition("_")[0] for file in (folder.root / LISTS).glob("*.txt")}

    @property
    def marks(self) -> set[str]:
        return set(self._files.values())

    def listed(self, own_marks: Mapping[str, int]) -> dict[str, str]:
        """By uid, the latest mark that lists it. Another site's lists count for nothing."""
        own = sorted((own_marks[mark], mark, name) for name, mark in self._files.items() if mark in own_marks)
        return {
            uid: mark
            for _time, mark, name in own
            for uid in (self._folder.root / LISTS / name).read_text("ascii", "replace").split()
        }

    def add(self, mark: str, uids: Collection[str]) -> None:
        if uids:
            text = "".join(f"{uid}\n" for uid in sorted(uids)).encode()
            self._folder.write(f"{LISTS}/{mark}_{digest_of(text)[:8]}.txt", text)
