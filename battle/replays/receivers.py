from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import exporting
from battle.replays.store import headline, shelf_of


@receiver(exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    return {
        "saved_replays": [
            {"created_at": replay.created_at, "url": replay.get_absolute_url(), **headline(replay.caption)}
            for replay in shelf_of(user)
        ]
    }
