"""Clears uploads that nothing ever used, such as those of a cancelled upload. Only this app knows the replays."""

from datetime import timedelta

from django.db import transaction
from django.db.models.fields.json import KT
from django.dispatch import receiver
from django.utils import timezone

from accounts.players.signals import tidying
from battle.models import Audience, Replay
from workshop.art.assets import SLOTS
from workshop.art.media import MEDIA, Medium
from workshop.art.storage import media_path
from workshop.models import Revision
from workshop.store.draft import Draft
from workshop.store.tables import among

KEPT_FOR = timedelta(days=7)


@receiver(tidying)
def clear_unused_uploads(**signal: object) -> None:
    for medium in MEDIA:
        _clear(medium)


def _clear(medium: Medium) -> None:
    old = medium.rows.filter(released=False, created_at__lt=timezone.now() - KEPT_FOR)
    unused = _outside_replays(_outside_history(medium, set(old.values_list("hash", flat=True))))
    if unused:
        with transaction.atomic():
            # The slow search held up no writer, so one may have used an upload meanwhile, or sent it again.
            Draft().lock()
            for piece in among(old, "hash", _outside_history(medium, unused)):
                for digest in piece.select_for_update().values_list("hash", flat=True):
                    media_path(medium.folder, digest).unlink(missing_ok=True)
                piece.delete()


def _outside_history(medium: Medium, digests: set[str]) -> set[str]:
    for slot in SLOTS:
        if digests and slot.medium is medium:
            used = Revision.objects.filter(kind=slot.kind).values_list(KT(f"values__{slot.field}"), flat=True)
            digests = digests - set(used)
    return digests


def _outside_replays(digests: set[str]) -> set[str]:
    """A preview's replay may hold an upload from a form that was never saved."""
    for replay in Replay.objects.filter(audience=Audience.TEAM).iterator(100) if digests else ():
        digests = digests - {picture["entry"].get(picture["field"]) for picture in replay.document["pictures"]}
        digests = digests - set(replay.document.get("sounds", ()))
    return digests
