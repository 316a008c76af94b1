from typing import Any, cast

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.players.friends import friends_of
from accounts.players.notices import notices_of
from accounts.players.phrases import worded
from accounts.players.schemas import Me, Paid, PastPlace
from accounts.players.seasons import places_of
from accounts.players.signals import exporting

FORMAT_VERSION = 1


def everything_about(user: User) -> dict[str, Any]:
    payments = user.payments.prefetch_related("entries").order_by("id")
    notices = notices_of(user).order_by("id")
    sections = {
        "format_version": FORMAT_VERSION,
        "exported_at": timezone.now(),
        "player": Me.from_orm(user).model_dump(),
        "ledger": [Paid.from_orm(payment).model_dump() for payment in payments.iterator(chunk_size=500)],
        "daily_logins": list(user.logins.order_by("date").values("date", "streak", "reward_claimed")),
        "seasons": [PastPlace.from_orm(place).model_dump() for place in places_of(user)],
        "friends": _usernames(friends_of(user)),
        "friend_requests_sent": _usernames(User.objects.visible().filter(requests_received__sender=user)),
        "friend_requests_received": _usernames(User.objects.visible().filter(requests_sent__recipient=user)),
        "notices": [{"created_at": each.created_at, "text": worded(each.text)} for each in notices],
        "api_tokens": list(user.tokens.order_by("id").values("label", "created_at")),
        "former_emails": list(user.former_emails.order_by("id").values("address", "ended_at")),
        "reports_sent": list(
            user.complaints_made.order_by("id").values("aspect", "note", "created_at", about=F("player__username"))
        ),
        "moderation": [
            {"created_at": act.created_at, "text": worded(act.text), "removed": act.removed}
            for act in user.admin_acts.order_by("id")
        ],
    }
    for _receiver, more in exporting.send(User, user=user):
        sections |= cast(dict[str, Any], more)
    return sections


def _usernames(players: QuerySet[User]) -> list[str]:
    return sorted(players.values_list("username", flat=True))
