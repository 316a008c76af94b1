from django.db import models
from django.utils import timezone


class Tap(models.Model):
    """A page's request that is being answered, or lately was. See `accounts.access.once`."""

    key = models.CharField(max_length=64, primary_key=True)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)
    answer = models.TextField(blank=True, help_text="Encrypted. Empty until there is one.")
