from django.db import transaction

from workshop.models import Batch, Origin
from workshop.store.draft import lock_draft
from workshop.store.releases.publishing import publish
from workshop.store.starter import starter_changes
from workshop.store.writing import write


def load_starter_content() -> bool:
    """Fills and publishes a draft that nobody has ever written to. Says whether it did."""
    if Batch.objects.exists():
        return False
    with transaction.atomic():
        lock_draft()
        if Batch.objects.exists():
            return False
        write(None, starter_changes(), Origin.STARTER)
        publish(None, "Starter content", "初始内容")
    return True
