from collections.abc import Mapping
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import Notice, PlayerSettings, User
from accounts.models.prepared import Prepared, Slot, insert
from accounts.players.phrases import Phrase

NOTICES_KEPT = 100


@Prepared
def _oldest(user: Slot, kept: int) -> QuerySet[Notice, int]:
    return Notice.objects.filter(user=user).order_by("-id").values_list("id", flat=True)[kept:]


@Prepared
def _notices(ids: Slot) -> QuerySet[Notice]:
    return Notice.objects.filter(id__in=ids)


def notices_of(user: User) -> QuerySet[Notice]:
    """Those that lead into the workshop tell of unreleased work, so they show only while the reader is on the team."""
    shown = user.notices.filter(about__banned_at=None)
    return shown if user.is_team else shown.exclude(url__startswith=reverse("workshop"))


def notify(
    user: User, text: Phrase, url: str = "", icon: str = "bell", about: User | None = None, *, always: bool = False
) -> None:
    """Does nothing for a player who turned notices off, unless it is one that they must `always` get."""
    if always or user.settings.notifications:
        insert(Notice(user=user, text=text, url=url, icon=icon, about=about))
        _notices.delete(_oldest(user.pk, kept=NOTICES_KEPT))


def notify_each(texts: Mapping[UUID, Phrase], url: str, icon: str) -> None:
    """`notify` for many players at once. Their oldest notices go when they get their next."""
    readers = PlayerSettings.objects.filter(user__in=texts, notifications=True).values_list("user", flat=True)
    Notice.objects.bulk_create(Notice(user_id=user, text=texts[user], url=url, icon=icon) for user in readers)
