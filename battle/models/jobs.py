import zlib

from django.conf import settings as site
from django.db import models
from django.utils.translation import gettext_lazy as _

from workshop.content.catalogue import Catalogue
from workshop.models import Branch

REPORT_FORMAT = 2


class JobStatus(models.TextChoices):
    QUEUED = "queued", _("Queued")
    RUNNING = "running", _("Running")
    DONE = "done", _("Done")
    FAILED = "failed", _("Failed")
    CANCELLED = "cancelled", _("Cancelled")


UNFINISHED = (JobStatus.QUEUED, JobStatus.RUNNING)


class Job(models.Model):
    """One run of a lab study and, from its first partial result on, its report."""

    format_version = models.PositiveSmallIntegerField(default=REPORT_FORMAT)
    kind = models.CharField(max_length=20)
    settings = models.JSONField()
    subject = models.JSONField(null=True, help_text="The id and names that the build under study had.")
    user = models.ForeignKey(site.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)
    kept = models.BooleanField(default=False)

    branch = models.ForeignKey(Branch, models.SET_NULL, null=True, related_name="+")
    branch_name = models.CharField(max_length=64, default="", help_text="Outlasts the branch. Empty for the draft.")
    is_selection = models.BooleanField(default=False, help_text="It ran on the changes ticked for publishing.")
    against_branch = models.ForeignKey(Branch, models.SET_NULL, null=True, related_name="+")

    engine_version = models.PositiveIntegerField()
    code_fingerprint = models.CharField(max_length=64, default="")
    draft_stamp = models.UUIDField(null=True)
    digest = models.CharField(max_length=64)
    catalogue = models.BinaryField()
    release_number = models.PositiveIntegerField(null=True)
    release_catalogue = models.BinaryField(default=b"")
    """What it is compared with, be that a release, the draft or a branch."""

    status = models.CharField(max_length=10, choices=JobStatus, default=JobStatus.QUEUED, db_index=True)
    duels_done = models.PositiveBigIntegerField(default=0)
    duels_stopped = models.PositiveBigIntegerField(null=True, help_text="Empty in format 1, which did not count.")
    duels_expected = models.PositiveBigIntegerField(default=0)
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)

    def frozen_draft(self) -> Catalogue:
        """What the job fights with: the part of the draft that it needs, as that was at the start."""
        return Catalogue.from_json(zlib.decompress(self.catalogue))

    def frozen_baseline(self) -> Catalogue:
        return Catalogue.from_json(zlib.decompress(self.release_catalogue))

    @property
    def against(self) -> str:
        """`draft`, `release` or a branch's name, if it is a comparison."""
        return "release" if self.release_number else str(self.settings.get("against", ""))

    @property
    def open_branch(self) -> Branch | None:
        return self.branch if self.branch and not self.branch.merged_at else None

    @property
    def has_lost_branch(self) -> bool:
        return bool(self.branch_name) and self.open_branch is None

    @property
    def is_unfinished(self) -> bool:
        return self.status in UNFINISHED

    @property
    def progress(self) -> float:
        return 1.0 if self.status == JobStatus.DONE else self.duels_done / max(self.duels_expected, self.duels_done, 1)


class Chunk(models.Model):
    """A piece of a round that is safe to repeat. One without a task plans that round. All go when the job ends."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="chunks", db_index=False)
    round = models.PositiveIntegerField()
    place = models.PositiveIntegerField(default=0)
    task = models.BinaryField(default=b"")
    done = models.BooleanField(default=False)
    answer = models.BinaryField(default=b"")
    attempts = models.PositiveSmallIntegerField(default=0)
    leased_until = models.DateTimeField(null=True)
    error = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["job", "done"])]
