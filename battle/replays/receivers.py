from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.players.signals import exporting
from battle.models import Appearance, Replay
from battle.replays.banned import without_banned
from battle.replays.leavers import builds_unnamed, former_player
from battle.replays.store import headline, shelf_of, unname
from battle.simulator import A, B


@receiver(exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    return {
        "saved_replays": [
            {"created_at": replay.created_at, "url": replay.get_absolute_url(), **headline(replay.caption)}
            for replay in without_banned(shelf_of(user))
        ]
    }


@receiver(pre_delete, sender=User)
def forget(instance: User, **_: Any) -> None:
    for side in (A, B):
        shown = Replay.objects.filter(appearances__user=instance, appearances__side=side)
        unname(shown.exclude(owner=instance), side, former_player())


@receiver(builds_unnamed)
def unname_on_shelves(keys: set[str], names: dict[str, str], **_: Any) -> None:
    for side in (A, B):
        named = {f"caption__builds__{side}__id__in": keys}
        unname(Replay.objects.filter(pk__in=Appearance.objects.values("replay"), **named), side, names)
