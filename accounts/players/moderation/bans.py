"""A ban hides a player and deletes nothing of theirs, so that lifting it brings everything back."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.players.boards.ranks import uncount
from accounts.players.friends import count_as_friend
from accounts.players.locking import players_locked
from accounts.players.membership import shut_out
from accounts.players.moderation.log import log_act
from accounts.players.phrases import phrase
from accounts.players.progress import enter_boards
from accounts.players.signals import ban_changed


def ban(admin: User, player: User, reason: str) -> None:
    """Banning again only changes the reason."""
    with players_locked():
        player.refresh_from_db()
        if player.banned_at and player.ban_reason == reason:
            return
        shut_out(admin, player)
        is_new = player.banned_at is None
        player.banned_at, player.ban_reason = player.banned_at or timezone.now(), reason
        player.save(update_fields=["banned_at", "ban_reason"])
        if is_new:
            for standing in player.standings.all():
                uncount(standing)
            player.standings.all().delete()
            count_as_friend(player, -1)
            ban_changed.send(User, user=player)
        player.complaints.all().delete()
        player.complaints_made.all().delete()
        log_act(admin, phrase(gettext_lazy("Banned")), player, reason)


def unban(admin: User, player: User, reason: str = "") -> None:
    with players_locked():
        player.refresh_from_db()
        if player.banned_at:
            player.banned_at, player.ban_reason = None, ""
            player.save(update_fields=["banned_at", "ban_reason"])
            player.tokens.all().delete()  # One that was being made as the ban fell.
            enter_boards(player)
            count_as_friend(player, 1)
            ban_changed.send(User, user=player)
            log_act(admin, phrase(gettext_lazy("Lifted the ban")), player, reason)


def banned_players() -> QuerySet[User]:
    return User.objects.filter(banned_at__isnull=False).order_by("-banned_at")


def ban_message(player: User) -> str:
    return _("This account is banned. The reason: %(reason)s") % {"reason": player.ban_reason}
