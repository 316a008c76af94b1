"""The files of one import, whether they come as a folder, an archive or an upload."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import IO

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from workshop.art.images import MIB
from workshop.exchange.archives import MOST_FILES, MOST_UNPACKED, Archive, is_archive, is_litter
from workshop.exchange.reading import Unreadable, listed, naming, printable

WORKBOOK_PART = "xl/workbook.xml"
# What marks a zip as an .ods, .xlsb or .numbers file.
OTHER_WORKBOOK_PARTS = ("META-INF/manifest.xml", "xl/workbook.bin", "Index/Document.iwa")
# Below this, only assets/ is searched: a game's checkout can hold gigabytes of other things.
DEEPEST_FOLDER = 2


class Bundle:
    """Files are read on demand, and only what is read counts against the limit."""

    def __init__(self, label: str) -> None:
        self.label = printable(label)
        self.sizes: dict[str, int] = {}
        self._loaders: dict[str, Callable[[], bytes]] = {}
        self.other_readings: dict[str, list[str]] = {}
        """What else a name in a zip may say, where the zip does not state its encoding."""
        self.used: set[str] = set()
        self._spent = 0

    @classmethod
    def of_path(cls, path: Path) -> "Bundle":
        bundle = cls(path.resolve().name)
        if not path.exists():
            raise Unreadable(str(path), _("There is no such file or folder."))
        if path.is_dir():
            bundle._add_folder(path.resolve())
            return bundle
        bundle._check(bundle.label, path.stat().st_size)
        bundle._add_chosen(bundle.label, path.read_bytes())
        if (journal := path.with_name(f"{path.name}-wal")).is_file():
            bundle._add(f"{bundle.label}-wal", journal.stat().st_size, journal.read_bytes)
        return bundle

    @classmethod
    def of_uploads(cls, uploads: Iterable[tuple[str, UploadedFile]]) -> "Bundle":
        """Each upload comes with its path in the chosen folder, or just its name."""
        named = {printable(name, 500): upload for name, upload in uploads}
        bundle = cls(listed(dict.fromkeys(name.split("/")[0] for name in named), 3))
        bundle._check(bundle.label, sum(upload.size or 0 for upload in named.values()))
        for name, upload in named.items():
            if "/" in name:
                bundle._add(name, upload.size or 0, partial(_whole, upload))
            else:
                bundle._add_chosen(name, _whole(upload))
        return bundle

    def read(self, name: str) -> bytes:
        self.used.add(name)
        self.spend(name, self.sizes[name])
        with naming(name):
            return self._loaders[name]()

    def spend(self, name: str, size: int) -> None:
        self._spent += size
        self._check(name, self._spent)

    def _check(self, name: str, size: int) -> None:
        if size > MOST_UNPACKED:
            raise Unreadable(name, _("An import may be at most %(size)d MiB unpacked.") % {"size": MOST_UNPACKED / MIB})

    def _add(self, name: str, size: int, load: Callable[[], bytes]) -> None:
        # Office keeps a lock file, named ~$…, beside an open workbook.
        if not is_litter(name) and not name.rpartition("/")[2].startswith("~$"):
            self.sizes[name], self._loaders[name] = size, load

    def _add_chosen(self, name: str, data: bytes) -> None:
        """A file that someone picked: an archive stands for what it holds."""
        with naming(name):
            archive = Archive(data) if is_archive(data) else None
        if archive is None or any(part in archive for part in (WORKBOOK_PART, *OTHER_WORKBOOK_PARTS)):
            self.sizes[name], self._loaders[name] = len(data), lambda: data
            return
        for path in archive:
            self._add(
                inside := f"{name}/{printable(path, 500)}", archive.size(path), partial(archive.__getitem__, path)
            )
            self.other_readings[inside] = [f"{name}/{printable(other, 500)}" for other in archive.other_readings(path)]

    def _add_folder(self, root: Path) -> None:
        for folder, folders, files in os.walk(root):
            steps = (self.label, *Path(folder).relative_to(root).parts)
            deeper = len(steps) <= DEEPEST_FOLDER or "assets" in steps
            folders[:] = sorted(name for name in folders if deeper and not name.startswith("."))
            for path in sorted(Path(folder, name) for name in files):
                if path.is_file() and path.resolve().is_relative_to(root):
                    self._add(printable("/".join((*steps, path.name)), 500), path.stat().st_size, path.read_bytes)
            if len(self.sizes) > MOST_FILES:
                raise Unreadable(self.label, _("A folder may hold at most %(count)d files.") % {"count": MOST_FILES})


def _whole(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()
