from django.conf import settings
from django.db import models
from django.db.models.functions import Lower


class Branch(models.Model):
    """Unfinished work, kept apart from the draft. A merged one stays, closed, with its comments."""

    name = models.CharField(max_length=64)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    caught_up = models.PositiveBigIntegerField(default=0, help_text="The draft's last batch that it has taken in.")
    merged_at = models.DateTimeField(null=True)
    merged_in = models.OneToOneField("workshop.Batch", models.SET_NULL, null=True, related_name="merged_branch")

    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("name"), condition=models.Q(merged_at=None), name="one_open_branch_a_name")
        ]


class BranchRecord(models.Model):
    """A record that a branch has touched. References are uids, as in revisions."""

    branch = models.ForeignKey(Branch, models.CASCADE, related_name="records", db_index=False)
    kind = models.CharField(max_length=20)
    uid = models.UUIDField()
    forked_at = models.PositiveIntegerField(help_text="The draft's last version in the record's history here.")
    version = models.PositiveIntegerField()
    updated_at = models.DateTimeField()
    base = models.JSONField(null=True, help_text="The draft's values that it started from; null for a new record.")
    values = models.JSONField(null=True, help_text="What it holds; null for a deleted record.")
    blocked = models.JSONField(
        default=dict,
        help_text="The `id`, `index` or `deleted` that it wants, and that the draft's later work prevents.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["branch", "uid"], name="touched_once")]


class Comment(models.Model):
    branch = models.ForeignKey(Branch, models.CASCADE, related_name="comments")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    record_uid = models.UUIDField(null=True, help_text="Null for a comment on the whole branch.")
    kind = models.CharField(max_length=20, blank=True)
    record_id = models.CharField(max_length=64, blank=True, help_text="As it was then, in case no trace of it stays.")
    field = models.CharField(max_length=64, blank=True)
    text = models.TextField()
    phrases = models.JSONField(null=True, help_text="Of a comment by the lab, which each reads in their own language.")


class Approval(models.Model):
    branch = models.ForeignKey(Branch, models.CASCADE, related_name="approvals", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now=True)
    last_edit = models.PositiveBigIntegerField(help_text="The branch's latest batch then. A later one lapses it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["branch", "user"], name="one_approval_each")]


class MergePolicy(models.Model):
    """One row."""

    needs_approval = models.BooleanField(default=False)
