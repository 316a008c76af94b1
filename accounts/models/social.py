from django.db import models
from django.utils import timezone

from accounts.models.user import User


class Friendship(models.Model):
    """Kept in both directions, so that one index lists a player's friends."""

    user = models.ForeignKey(User, models.CASCADE, related_name="friendships", db_index=False)
    friend = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "friend"], name="friends_once")]


class FriendRequest(models.Model):
    sender = models.ForeignKey(User, models.CASCADE, related_name="requests_sent", db_index=False)
    recipient = models.ForeignKey(User, models.CASCADE, related_name="requests_received")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sender", "recipient"], name="asked_once")]


class Notice(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    # The other player that it tells of, if any. It goes when they delete their account.
    about = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    text = models.JSONField()
    icon = models.CharField(max_length=20)
    url = models.CharField(max_length=300, blank=True)
    read = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["user", "read"])]
