from django.db import transaction

from accounts.models import User
from workshop.draft import draft_catalogue, lock_draft
from workshop.models import Release
from workshop.releases.current import current_release


def publish(user: User | None, note: str) -> Release:
    with transaction.atomic():
        lock_draft()
        catalogue, previous = draft_catalogue(), current_release()
        return Release.objects.create(
            number=previous.number + 1 if previous else 1,
            note=note,
            catalogue=catalogue.to_json(),
            digest=catalogue.digest,
            user=user,
        )
