"""Reads zip archives that people upload. Nothing is ever unpacked to disk."""

import io
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from typing import IO

from django.utils.translation import gettext as _

from workshop.art.images import MIB
from workshop.exchange.decoding import ranked_encodings
from workshop.specs.base import Invalid, quoted

MOST_UNPACKED = 200 * MIB
MOST_FILES = 50_000
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)
ENCRYPTED, UTF8_NAME = 0x1, 0x800
ZIP_DEFAULT = "cp437"
NAME_ENCODINGS = ("utf-8", "gb18030", "big5hkscs", ZIP_DEFAULT)


def is_archive(start: bytes) -> bool:
    return start.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_litter(path: str) -> bool:
    """What a file manager leaves in a folder."""
    name = path.rpartition("/")[2]
    return "__MACOSX/" in path or name.startswith("._") or name.lower() in (".ds_store", "thumbs.db", "desktop.ini")


class Archive(Mapping[str, bytes]):
    """Each file's bytes by its path, read on demand. Raises Invalid, which leaves naming the archive to the caller."""

    def __init__(self, source: bytes | IO[bytes]) -> None:
        self._zip, *others = _readings(io.BytesIO(source) if isinstance(source, bytes) else source)
        members = self._zip.infolist()
        if sum(member.file_size for member in members) > MOST_UNPACKED:
            raise Invalid(_("An archive may unpack to at most %(size)d MiB.") % {"size": MOST_UNPACKED // MIB})
        self._members: dict[str, zipfile.ZipInfo] = {}
        self._other_names: dict[str, list[str]] = {}
        for member, *twins in zip(members, *(other.infolist() for other in others), strict=True):
            path = _path_of(member)
            if member.filename.endswith(("/", "\\")) or is_litter(path):
                continue
            if path in self._members:
                raise Invalid(_("The archive holds %(path)s twice.") % {"path": quoted(path)})
            self._members[path] = member
            self._other_names[path] = [twin.filename for twin in twins if twin.filename != member.filename]

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)

    def __contains__(self, path: object) -> bool:
        return path in self._members

    def size(self, path: str) -> int:
        return self._members[path].file_size

    def other_readings(self, path: str) -> list[str]:
        """A word or two cannot settle an encoding, so this is what else the path may say, likeliest first."""
        return self._other_names[path]

    def __getitem__(self, path: str) -> bytes:
        member = self._members[path]
        try:
            with self._zip.open(member) as file:
                # Asking for a length bounds the inflating, even where the declared size is a lie.
                return file.read(member.file_size + 1)
        except DAMAGE:
            raise Invalid(_("%(path)s in the archive is damaged or cut off.") % {"path": quoted(path)}) from None


def _opened(file: IO[bytes], encoding: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file, metadata_encoding=encoding)
    except DAMAGE:
        raise Invalid(_("The archive is damaged or cut off.")) from None


def _readings(file: IO[bytes]) -> list[zipfile.ZipFile]:
    """Many zip programs write names in the machine's own encoding, and do not say which."""
    archive = _opened(file, ZIP_DEFAULT)
    if len(members := archive.infolist()) > MOST_FILES:
        raise Invalid(_("An archive may hold at most %(count)d files.") % {"count": MOST_FILES})
    unstated = "\n".join(member.orig_filename for member in members if not member.flag_bits & UTF8_NAME)
    if unstated.isascii():
        return [archive]
    encodings = ranked_encodings(unstated.encode(ZIP_DEFAULT), NAME_ENCODINGS)
    return [_opened(file, encoding) for encoding in encodings] or [archive]


def _path_of(member: zipfile.ZipInfo) -> str:
    path = member.filename.replace("\\", "/")
    steps, named = path.split("/"), {"path": quoted(path)}
    if re.match("/|[A-Za-z]:", path) or ".." in steps or stat.S_ISLNK(member.external_attr >> 16):
        raise Invalid(_("The path %(path)s leaves the archive.") % named)
    if member.flag_bits & ENCRYPTED:
        raise Invalid(_("%(path)s has a password. Zip it again without one.") % named)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Invalid(_("%(path)s uses an unusual compression. Zip it again with Deflate.") % named)
    return "/".join(step for step in steps if step not in ("", "."))
