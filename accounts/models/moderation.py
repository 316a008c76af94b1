"""What players report, and what admins do about it."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.lookalikes import LONGEST_LOOK
from accounts.models.user import LONGEST_REASON, User


class Aspect(models.TextChoices):
    NAME = "name", _("Name")
    AVATAR = "avatar", _("Avatar")
    BUILD = "build", _("Build")
    CONDUCT = "conduct", _("Cheating or harassment")


class Complaint(models.Model):
    """A player's report, kept until an admin has dealt with it."""

    reporter = models.ForeignKey(User, models.CASCADE, related_name="complaints_made", db_index=False)
    player = models.ForeignKey(User, models.CASCADE, related_name="complaints")
    aspect = models.CharField(max_length=10, choices=Aspect)
    build_number = models.PositiveBigIntegerField(default=0, help_text="No link, since the build may be deleted.")
    seen = models.TextField(blank=True, help_text="The words as they were when reported.")
    note = models.CharField(max_length=LONGEST_REASON, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["reporter", "player", "aspect", "build_number"], name="reported_once")
        ]


class Takedown(models.Model):
    """Something that its player may not put back."""

    player = models.ForeignKey(User, models.CASCADE, related_name="takedowns")
    aspect = models.CharField(max_length=10, choices=Aspect)
    look = models.CharField(max_length=LONGEST_LOOK, help_text="Of the words, or the hash of the picture.")
    created_at = models.DateTimeField(default=timezone.now)


class FormerEmail(models.Model):
    """Tells an admin where the owner of a stolen account can be reached."""

    user = models.ForeignKey(User, models.CASCADE, related_name="former_emails")
    address = models.EmailField()
    ended_at = models.DateTimeField(default=timezone.now)


class AdminAct(models.Model):
    """A line of the log. It outlasts the accounts in it, so its text names nobody."""

    admin = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="admin_acts")
    text = models.JSONField()
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    removed = models.TextField(blank=True, help_text="The words that were taken down.")
    created_at = models.DateTimeField(default=timezone.now)
