"""Writing files so that equal content gives equal bytes, and a failure leaves the old file whole."""

import io
import shutil
import uuid
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.utils.translation import gettext as _

from workshop.exchange.reading import Unreadable
from workshop.specs import Invalid


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files:
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, data, zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


@contextmanager
def sparing(path: Path | None) -> Iterator[bytes]:
    """Gives what is in a file that an export will merge into, if anything, and stops the export if that is Invalid."""
    try:
        yield path.read_bytes() if path and path.exists() else b""
    except Invalid as error:
        raise Unreadable(str(path), _("Nothing was exported, so as not to overwrite this file. %s") % error) from None


def create(path: Path, data: bytes) -> None:
    """For a file that is not there yet, in a folder that is."""
    file = path.open("xb")
    try:
        with file:
            file.write(data)
    except OSError:
        path.unlink()
        raise


def save(path: Path, data: bytes) -> None:
    path = path.resolve()
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder, and this export is one file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
