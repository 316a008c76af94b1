from django.conf import settings
from django.db import models

from workshop.specs.text import text_in


class Release(models.Model):
    """A frozen catalogue. The one with the highest number is current."""

    number = models.PositiveIntegerField(primary_key=True)
    note = models.TextField(blank=True)
    note_zh = models.TextField(blank=True)
    note_nl = models.TextField(blank=True)
    digest = models.CharField(max_length=64)
    last_batch = models.PositiveBigIntegerField(
        default=0, help_text="It was made from the draft as this batch left it."
    )
    differing_kinds = models.JSONField(default=list, help_text="The kinds in which it is not simply that draft.")
    restores = models.PositiveIntegerField(null=True, help_text="The release that a rollback went back to.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def local_note(self) -> str:
        return text_in({"note": self.note, "note_zh": self.note_zh, "note_nl": self.note_nl}, "note")


class FrozenCatalogue(models.Model):
    """Apart from its releases, which a rollback repeats and which SQLite could not read without passing over it."""

    digest = models.CharField(primary_key=True, max_length=64)
    gzipped = models.BinaryField()
