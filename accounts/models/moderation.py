"""What players report, and what admins do about it."""

from django.db import models
from django.utils import timezone

from accounts.models.user import LONGEST_REASON, User


class AdminAct(models.Model):
    """A line of the log. It outlasts the accounts in it, so its text names nobody."""

    admin = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="admin_acts")
    text = models.JSONField()
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    removed = models.TextField(blank=True, help_text="The words that were taken down.")
    created_at = models.DateTimeField(default=timezone.now)
