"""The files of a synced folder, by their paths inside it."""

import os
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from workshop.art.images import MIB
from workshop.art.media import MEDIA
from workshop.content.kinds import KINDS
from workshop.content.upgrades import FORMAT_VERSION
from workshop.exchange.output import save
from workshop.exchange.reading import Fault, naming
from workshop.exchange.sync.record_files import in_style_of, kind_at, plain_text, read_json_object, read_record
from workshop.specs import Invalid
from workshop.specs.base import quoted

FORMAT_FILE = ".spinforge/format.json"
LARGEST_FILE = 16 * MIB
# The coarsest file system keeps times to two seconds.
TICK_NS = 2_000_000_000


def _signature(stat: os.stat_result) -> int:
    return hash((stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size))


class SyncedFolder:
    """As it was when opened. It refuses to replace a file that has changed since."""

    def __init__(self, root: Path) -> None:
        if root.exists() and not root.is_dir():
            raise Invalid(f"{root} is not a folder.")
        self.root, self._resolved = root, root.resolve()
        self._opened = time.time_ns()
        self._recent: set[str] = set()
        self.records = self._signatures(KINDS, ".json")
        self._written: dict[str, int] = {}
        self.art = self._signatures((medium.folder for medium in MEDIA), "")
        self.format_version = self._format_version()

    def _signatures(self, folders: Iterable[str], suffix: str) -> dict[str, int]:
        found = {}
        for folder in folders:
            if not (self.root / folder).exists():
                continue
            with os.scandir(self._inside(folder)) as files:
                for file in files:
                    if file.name.endswith(suffix) and not file.name.startswith("."):
                        path, stat = f"{folder}/{file.name}", file.stat(follow_symlinks=False)
                        found[path] = _signature(stat)
                        if stat.st_mtime_ns > self._opened - TICK_NS:
                            self._recent.add(path)
        return found

    def _format_version(self) -> int:
        if not (self.root / FORMAT_FILE).exists():
            return FORMAT_VERSION
        with naming(FORMAT_FILE):
            version = read_json_object(self.read(FORMAT_FILE)).get("format_version")
            if type(version) is not int or not 1 <= version <= FORMAT_VERSION:
                raise Invalid(
                    f"The folder has format version {quoted(version)}, and this Spinforge reads up to "
                    f"{FORMAT_VERSION}. Upgrade it first."
                )
        return version

    def _inside(self, path: str) -> Path:
        """A repository can carry links, and a sync must neither send nor replace what they point at."""
        place = self._resolved / path
        if place.is_symlink() or place.parent.is_symlink() or (path.count("/") > 1 and place.resolve() != place):
            raise Invalid(f"{path} is a link. Put the file or folder itself there.")
        return place

    def read(self, path: str) -> bytes:
        with self._inside(path).open("rb") as file:
            if os.fstat(file.fileno()).st_size > LARGEST_FILE:
                raise Invalid(f"{path} is larger than {LARGEST_FILE // MIB} MiB.")
            return file.read()

    def read_art(self, path: str) -> bytes | None:
        return self.read(path) if path in self.art else None

    def entries(self, texts: Iterable[tuple[str, bytes]]) -> tuple[dict[str, dict[str, Any]], list[Fault]]:
        """By path, with a fault for each file that cannot be read."""
        entries, faults = {}, []
        for path, text in texts:
            try:
                entries[path] = read_record(kind_at(path), text, self.format_version)
            except Invalid as error:
                faults.append(Fault(path, str(error)))
        return entries, faults

    def check_untouched(self, paths: Iterable[str]) -> None:
        for path in paths:
            place = self.root / path
            if path in self.records and place.exists() and _signature(place.lstat()) != self.records[path]:
                raise Invalid(f"{path} was changed during the sync, and is left as it is. Sync again.")

    def write(self, path: str, data: bytes) -> None:
        """The file appears whole or not at all."""
        save(self._inside(path), data)

    def write_text(self, path: str, text: bytes) -> bool:
        """Whether it had to. A file that differs only in its line ends stays."""
        earlier = self.read(path) if (self.root / path).exists() else b""
        if differs := plain_text(earlier) != text:
            self.write(path, in_style_of(earlier, text))
        return differs

    def signature_after_writing(self, path: str) -> int:
        stat = (self.root / path).lstat()
        self._written[path] = stat.st_mtime_ns
        return _signature(stat)

    def too_new(self) -> set[str]:
        """The files that a second change might leave with the same signature."""
        lately = time.time_ns() - TICK_NS
        return self._recent | {path for path, written in self._written.items() if written > lately}

    def move(self, path: str, target: str) -> None:
        self._inside(path).rename(self._inside(target))

    def remove(self, path: str) -> None:
        self._inside(path).unlink(missing_ok=True)
