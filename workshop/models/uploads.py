from typing import ClassVar, Self

from django.conf import settings
from django.db import models

from workshop.specs import SoundHash, SpriteHash, UploadHash


class Upload(models.Model):
    """A file, stored once under the SHA-256 of its bytes and never changed."""

    hash = models.CharField(primary_key=True, max_length=64)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    released = models.BooleanField(default=False, help_text="Public for good, since old replays may show it.")

    objects: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True


class Sprite(Upload):
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()


class Sound(Upload):
    seconds = models.FloatField()


UPLOAD_TABLES: dict[type[UploadHash], type[Upload]] = {SpriteHash: Sprite, SoundHash: Sound}
