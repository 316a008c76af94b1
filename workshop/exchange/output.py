"""Writing files so that equal content gives equal bytes, and a failure leaves the old file whole."""

import io
import shutil
import uuid
import zipfile
from collections.abc import Iterable
from pathlib import Path


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files:
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, data, zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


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
