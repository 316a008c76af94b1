from django.db import models


class TranslationSource(models.Model):
    """A translator's word that a text says what this source said. It names both, so it holds in any branch."""

    record_uid = models.UUIDField(db_index=True)
    field = models.CharField(max_length=40)
    text = models.TextField()
    source = models.TextField()
