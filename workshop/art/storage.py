"""Uploaded sprites: a file under MEDIA_ROOT and a row, both named by the hash."""

import hashlib
import os
import tempfile
from collections.abc import Collection, Iterable
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from workshop.art.images import Png, read_image
from workshop.models import Sprite
from workshop.specs import Invalid


class LostSprite(Invalid):
    def __init__(self, digest: str) -> None:
        message = _("The file of sprite %s is missing or damaged on the server. Upload the image again to repair it.")
        super().__init__(message % digest[:8])


def media_path(folder: str, digest: str) -> Path:
    return Path(settings.MEDIA_ROOT, folder, digest[:2], f"{digest}.png")


def _whole_file(folder: str, digest: str) -> bytes | None:
    try:
        data = media_path(folder, digest).read_bytes()
    except FileNotFoundError:
        return None
    return data if hashlib.sha256(data).hexdigest() == digest else None


def write_file(folder: str, png: Png) -> None:
    """The file appears whole or not at all, and takes the place of a damaged one."""
    if _whole_file(folder, png.hash):
        return
    path = media_path(folder, png.hash)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        with Path(scratch, "unfinished").open("wb") as file:
            file.write(png.data)
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(path)


def store_pngs(pngs: Collection[Png], user: User | None) -> None:
    for png in pngs:
        write_file("sprites", png)
    rows = [Sprite(hash=png.hash, width=png.width, height=png.height, user=user) for png in pngs]
    Sprite.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)


def store_sprite(data: bytes, user: User | None) -> str:
    """Returns the hash. Raises Invalid."""
    png = read_image(data)
    store_pngs([png], user)
    return png.hash


def sprite_bytes(digest: str) -> bytes:
    """Raises LostSprite."""
    if data := _whole_file("sprites", digest):
        return data
    raise LostSprite(digest)


def lost_among(digests: Iterable[str]) -> set[str]:
    """Those whose file is missing or damaged."""
    return {digest for digest in set(digests) if not _whole_file("sprites", digest)}
