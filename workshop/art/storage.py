"""Uploaded sprites and sounds: a file under MEDIA_ROOT and a row, both named by the hash."""

import hashlib
import os
import tempfile
from collections.abc import Collection, Iterable
from dataclasses import fields
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from workshop.art.media import MEDIA, SPRITES, ArtFile, Medium, medium_of
from workshop.specs import Invalid
from workshop.store.tables import among


class LostUpload(Invalid):
    """Its row is there, but its file is missing or damaged."""


def media_path(folder: str, digest: str) -> Path:
    suffix = next((medium.suffix for medium in MEDIA if medium.folder == folder), SPRITES.suffix)
    return Path(settings.MEDIA_ROOT, folder, digest[:2], digest + suffix)


def _whole_file(folder: str, digest: str) -> bytes | None:
    try:
        data = media_path(folder, digest).read_bytes()
    except FileNotFoundError:
        return None
    return data if hashlib.sha256(data).hexdigest() == digest else None


def write_file(folder: str, upload: ArtFile) -> None:
    """The file appears whole or not at all, and takes the place of a damaged one."""
    if _whole_file(folder, upload.hash):
        return
    path = media_path(folder, upload.hash)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        with Path(scratch, "unfinished").open("wb") as file:
            file.write(upload.data)
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(path)


def store_uploads(files: Collection[ArtFile], user: User | None) -> None:
    for medium in MEDIA:
        rows, arriving = [], [file for file in files if medium_of(file) is medium]
        # First, so that tidying either spares one that is here already, or has deleted its file by now.
        for again in among(medium.rows.filter(released=False), "hash", (file.hash for file in arriving)):
            again.update(created_at=timezone.now())
        for file in arriving:
            write_file(medium.folder, file)
            facts = {field.name: getattr(file, field.name) for field in fields(file) if field.name != "data"}
            rows.append(medium.rows.model(hash=file.hash, user=user, **facts))
        medium.rows.bulk_create(rows, batch_size=500, ignore_conflicts=True)


def stored_bytes(medium: Medium, digest: str) -> bytes:
    """Raises LostUpload."""
    if data := _whole_file(medium.folder, digest):
        return data
    raise LostUpload(medium.lost % digest[:8])


def sprite_bytes(digest: str) -> bytes:
    return stored_bytes(SPRITES, digest)


def lost_among(medium: Medium, digests: Iterable[str]) -> set[str]:
    """Those whose file is missing or damaged."""
    return {digest for digest in set(digests) if not _whole_file(medium.folder, digest)}
