"""A backup is one zip: the database and the uploaded pictures."""

import hashlib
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

from workshop.art import media as art
from workshop.art.storage import lost_among, media_path
from workshop.site.backups.database import has_tables, load_database, move_database, save_database, upgrade_copy
from workshop.specs import Invalid
from workshop.store.damage import Damaged, check_copy, noticing_damage

FORMAT_VERSION = 1
MANIFEST, DATABASE, MEDIA = "backup.json", "database.sqlite3", "media"


def write_backup(path: Path) -> None:
    """The file appears whole or not at all, readable by its owner alone. Raises Damaged."""
    media = Path(settings.MEDIA_ROOT)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft, database = Path(scratch, "backup.zip"), Path(scratch, DATABASE)
        # An upload's file exists before its row and never changes, so files listed after this copy cover it.
        with noticing_damage():
            save_database(database)
        check_copy(database)
        with draft.open("wb") as output:
            with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(MANIFEST, orjson.dumps({"format_version": FORMAT_VERSION}))
                archive.write(database, DATABASE)
                for file in sorted(file for medium in art.MEDIA for file in media.rglob(f"*{medium.suffix}")):
                    with suppress(FileNotFoundError):  # An avatar that was just replaced.
                        archive.write(file, f"{MEDIA}/{file.relative_to(media).as_posix()}", ZIP_STORED)
            output.flush()
            os.fsync(output.fileno())
        draft.chmod(0o600)
        draft.replace(path)


def lost_files_warning() -> str:
    """Empty where all is well."""
    return "\n".join(
        f"{medium.rows.model.__name__} files missing or damaged: {len(lost)}, "
        f"such as {media_path(medium.folder, min(lost))}. The Art page marks those in use; upload them again."
        for medium in art.MEDIA
        if (lost := lost_among(medium, medium.rows.values_list("hash", flat=True)))
    )


def safety_backup(reason: str) -> Path:
    path = _safety_path(f"{reason}.zip")
    write_backup(path)
    return path


def restore_backup(path: Path) -> Path | None:
    """Returns where it kept what the home held before, if it held anything. A refusal changes nothing."""
    with tempfile.TemporaryDirectory(dir=settings.HOME) as scratch:
        unpacked = Path(scratch)
        _unpack(path, unpacked)
        try:
            check_copy(unpacked / DATABASE)
            upgrade_copy(unpacked / DATABASE)
        except Damaged as damage:
            raise Invalid(f"The database in {path} is damaged: {damage}. Nothing was changed.") from None
        kept = _keep_what_is_there()
        if (unpacked / MEDIA).is_dir():
            shutil.copytree(unpacked / MEDIA, settings.MEDIA_ROOT, copy_function=_copy_if_whole, dirs_exist_ok=True)
        load_database(unpacked / DATABASE)
    return kept


def _unpack(path: Path, folder: Path) -> None:
    try:
        with ZipFile(path) as archive:
            version = orjson.loads(archive.read(MANIFEST))["format_version"]
            archive.getinfo(DATABASE)
            archive.extractall(folder)
    except (BadZipFile, KeyError, TypeError, ValueError, EOFError, zlib.error):
        raise Invalid(f"{path} is not a whole Spinforge backup.") from None
    if version != FORMAT_VERSION:
        raise Invalid(f"{path} comes from a newer Spinforge. Upgrade first.")


def _copy_if_whole(file: str, target: str) -> None:
    """A file is named by its hash. A damaged one must not take the place of a whole one."""
    if hashlib.sha256(Path(file).read_bytes()).hexdigest() == Path(file).stem:
        shutil.copy2(file, target)


def _keep_what_is_there() -> Path | None:
    """A damaged database makes no backup, but its files may still hold work that can be salvaged."""
    try:
        with noticing_damage():
            return safety_backup("restore") if has_tables() else None
    except Damaged:
        move_database(folder := _safety_path("restore-damaged"))
        return folder


def _safety_path(ending: str) -> Path:
    return Path(settings.SAFETY_BACKUPS, f"{timezone.now():%Y%m%d-%H%M%S-%f}-before-{ending}")
