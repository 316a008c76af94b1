from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Origin(models.TextChoices):
    FORM = "form", _("Form")
    GRID = "grid", _("Grid")
    API = "api", _("API")
    IMPORT = "import", _("Import")
    ART = "art", _("Art")
    RESTORE = "restore", _("Restore")
    UNDO = "undo", _("Undo")
    ROLLBACK = "rollback", _("Rollback")
    LAB = "lab", _("Balance lab")
    MERGE = "merge", _("Merge")
    MOVE = "move", _("Moved to a branch")
    DRAFT = "draft", _("From the draft")
    STARTER = "starter", _("Starter content")


class Action(models.TextChoices):
    CREATE = "create", _("Created")
    UPDATE = "update", _("Changed")
    DELETE = "delete", _("Deleted")


class DraftLock(models.Model):
    """One row, which writers take turns to lock."""


class Batch(models.Model):
    """One call of the write function. No user means the command line, or an account since deleted."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    origin = models.CharField(max_length=10, choices=Origin)
    label = models.CharField(max_length=200, blank=True)
    branch = models.ForeignKey("workshop.Branch", models.CASCADE, null=True, related_name="+")
    authors = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", help_text="Of a merged branch.")
    undoes = models.ForeignKey("self", models.SET_NULL, null=True, related_name="undone_by")
    created_at = models.DateTimeField(auto_now_add=True)


class Revision(models.Model):
    """A record as one write left it. References are uids, so that a later rename spoils nothing."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="revisions", db_index=False)
    branch = models.PositiveIntegerField(default=0, help_text="Its batch's, or 0 in the draft.")
    kind = models.CharField(max_length=20)
    record_uid = models.UUIDField()
    record_id = models.CharField(max_length=64)
    version = models.PositiveIntegerField()
    action = models.CharField(max_length=10, choices=Action)
    values = models.JSONField(help_text="Every field; for a delete, as the record last was.")
    before = models.JSONField(help_text="The earlier value of each field that an update changed.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["record_uid", "version", "branch"], name="one_revision_a_version")
        ]
        indexes = [
            # Sums up a batch of any size without reading its values.
            models.Index(fields=["batch", "kind", "action"], name="revisions_of_a_batch"),
            models.Index(fields=["batch"], condition=models.Q(action="delete"), name="deletions"),
        ]
