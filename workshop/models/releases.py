from django.conf import settings
from django.db import models


class Release(models.Model):
    """A frozen catalogue. The one with the highest number is current."""

    number = models.PositiveIntegerField(primary_key=True)
    note = models.TextField(blank=True)
    catalogue = models.BinaryField()
    digest = models.CharField(max_length=64)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
