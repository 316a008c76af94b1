from django.db import transaction

from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish
from workshop.store.starter import starter_changes
from workshop.store.writing import write


def load_starter_content(draft: Draft) -> bool:
    """Fills and publishes a draft that nobody has ever written to. Says whether it did."""
    if draft.batches.exists():
        return False
    with transaction.atomic():
        draft.lock()
        if draft.batches.exists():
            return False
        write(draft, None, starter_changes(), Origin.STARTER)
        publish(draft, None, "Starter content", "初始内容", "Startinhoud")
    return True
