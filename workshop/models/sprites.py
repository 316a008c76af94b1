from django.conf import settings
from django.db import models


class Sprite(models.Model):
    """A PNG, stored once under the SHA-256 of its bytes and never changed."""

    hash = models.CharField(primary_key=True, max_length=64)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    released = models.BooleanField(default=False, help_text="Public for good, since old replays may show it.")
