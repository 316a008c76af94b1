"""A backup is one zip: the database and the uploaded pictures."""

import os
import shutil
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import orjson
from django.conf import settings
from django.utils import timezone

from workshop.backups.database import has_tables, load_database, save_database
from workshop.specs import Invalid

FORMAT_VERSION = 1
MANIFEST, DATABASE, MEDIA = "backup.json", "database.sqlite3", "media"


def write_backup(path: Path) -> None:
    """The file appears whole or not at all, readable by its owner alone."""
    media = Path(settings.MEDIA_ROOT)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft, database = Path(scratch, "backup.zip"), Path(scratch, DATABASE)
        # A sprite's file exists before its row and never changes, so files listed after this copy cover it.
        save_database(database)
        with draft.open("wb") as output:
            with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(MANIFEST, orjson.dumps({"format_version": FORMAT_VERSION}))
                archive.write(database, DATABASE)
                for file in sorted(media.rglob("*.png")):
                    with suppress(FileNotFoundError):  # An avatar that was just replaced.
                        archive.write(file, f"{MEDIA}/{file.relative_to(media).as_posix()}", ZIP_STORED)
            output.flush()
            os.fsync(output.fileno())
        draft.chmod(0o600)
        draft.replace(path)


def safety_backup(reason: str) -> Path:
    path = Path(settings.HOME, "backups", f"{timezone.now():%Y%m%d-%H%M%S-%f}-before-{reason}.zip")
    write_backup(path)
    return path


def restore_backup(path: Path) -> Path | None:
    """Returns where it kept what the home held before, if it held anything."""
    with tempfile.TemporaryDirectory(dir=settings.HOME) as scratch:
        unpacked = Path(scratch)
        try:
            with ZipFile(path) as archive:
                version = orjson.loads(archive.read(MANIFEST))["format_version"]
                archive.getinfo(DATABASE)
                archive.extractall(unpacked)
        except (BadZipFile, KeyError, ValueError, EOFError, zlib.error):
            raise Invalid(f"{path} is not a whole Spinforge backup.") from None
        if version != FORMAT_VERSION:
            raise Invalid(f"{path} comes from a newer Spinforge. Upgrade first.")
        kept = safety_backup("restore") if has_tables() else None
        if (unpacked / MEDIA).is_dir():
            shutil.copytree(unpacked / MEDIA, settings.MEDIA_ROOT, dirs_exist_ok=True)
        load_database(unpacked / DATABASE)
    return kept
