"""What differs between sprites and sounds. Storing, serving, packing and matching treat them alike."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Manager
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from workshop.art.images import Png, check_size, read_image
from workshop.art.sounds import Ogg, check_sound_size, read_sound
from workshop.models import UPLOAD_TABLES, Upload
from workshop.specs import SoundHash, SpriteHash, UploadHash

ArtFile = Png | Ogg


@dataclass(frozen=True, eq=False)
class Medium:
    spec: type[UploadHash]
    file: type[ArtFile]
    folder: str
    """In the home's media folder, and in a pack."""
    content_type: str
    names: re.Pattern[str]
    """Finds the ending of a file that it can read."""
    check_size: Callable[[int], None]
    read: Callable[[bytes], ArtFile]
    lost: StrOrPromise

    @property
    def rows(self) -> Manager[Upload]:
        return UPLOAD_TABLES[self.spec].objects

    @property
    def suffix(self) -> str:
        return "." + self.content_type.partition("/")[2]


SPRITES = Medium(
    SpriteHash,
    Png,
    "sprites",
    "image/png",
    re.compile(r"\.(png|webp|jpe?g|gif)$", re.IGNORECASE),
    check_size,
    read_image,
    _("The file of sprite %s is missing or damaged on the server. Upload the image again to repair it."),
)
SOUNDS = Medium(
    SoundHash,
    Ogg,
    "sounds",
    "audio/ogg",
    re.compile(r"\.(wav|mp3|flac|og[ga]|opus)$", re.IGNORECASE),
    check_sound_size,
    read_sound,
    _("The file of sound %s is missing or damaged on the server. Upload the sound again to repair it."),
)
MEDIA = (SPRITES, SOUNDS)


def medium_of(file: ArtFile) -> Medium:
    return next(medium for medium in MEDIA if isinstance(file, medium.file))


def medium_named(file_name: str) -> Medium | None:
    return next((medium for medium in MEDIA if medium.names.search(file_name)), None)
