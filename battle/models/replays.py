import secrets
import zlib
from functools import cached_property
from typing import Any

import orjson
from django.conf import settings
from django.db import models
from django.urls import reverse


class Audience(models.TextChoices):
    TEAM = "team"
    """For whatever was made from the draft or a branch."""
    ANYONE = "anyone"
    """Anyone who has the link, which cannot be guessed."""


def new_key() -> str:
    return secrets.token_hex(10)


class Replay(models.Model):
    """A fight as it was, with its own copy of every name, number and picture that it shows.

    It changes only to take out the name of a player who leaves.
    """

    key = models.CharField(max_length=20, unique=True, default=new_key)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="replays")
    audience = models.CharField(max_length=8, choices=Audience)
    created_at = models.DateTimeField(auto_now_add=True)
    digest = models.CharField(max_length=64)
    on_shelf = models.BooleanField(default=False)
    """Saved from a preview, and so listed for its owner to delete. The ladder looks after its own."""
    branch_name = models.CharField(max_length=64, default="")
    """Of the branch that it was made from, which may be gone."""
    caption = models.JSONField()
    """The document's mode, winner, length and names, so that a list need not unpack it."""
    packed = models.BinaryField()

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.key])

    @property
    def data_url(self) -> str:
        return reverse("replay_data", args=[self.key])

    @property
    def image_url(self) -> str:
        return reverse("replay_image", args=[self.key])

    @cached_property
    def document(self) -> dict[str, Any]:
        return dict(orjson.loads(zlib.decompress(self.packed)))


class Appearance(models.Model):
    """Whose build is on one side of a shelved replay. The build itself may be deleted long before its player leaves."""

    replay = models.ForeignKey(Replay, models.CASCADE, related_name="appearances")
    side = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
