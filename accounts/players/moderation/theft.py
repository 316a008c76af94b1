"""Winning back a stolen account: an admin locks it, and a reset link opens it again."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.players.locking import players_locked
from accounts.players.membership import shut_out
from accounts.players.moderation.log import log_act
from accounts.players.phrases import phrase

FORMER_EMAILS_KEPT_FOR = timedelta(days=30)


def lock(admin: User, player: User, reason: str = "") -> None:
    """The address goes too, since it may be the thief's. Reset links are signed with it and the password."""
    with players_locked():
        player.refresh_from_db()
        shut_out(admin, player)
        player.set_unusable_password()
        player.locked_at = timezone.now()
        player.save(update_fields=["password", "locked_at"])
        change_email(player, "")
        log_act(admin, phrase(gettext_lazy("Locked the account")), player, reason)


def change_email(user: User, address: str) -> None:
    with players_locked(user.pk):
        if (former := _still_let_in(user).email) and former != address:
            user.former_emails.update_or_create(address=former, defaults={"ended_at": timezone.now()})
        user.email = address
        user.save(update_fields=["email"])


def store_password(user: User) -> None:
    """Stores the one that was set on `user`, and no other column: a role may have changed while it was hashed."""
    with players_locked(user.pk):
        _still_let_in(user)
        user.locked_at = None
        user.save(update_fields=["password", "locked_at"])


def _still_let_in(user: User) -> User:
    """A thief's request may have been under way when the account was locked."""
    if stored := User.objects.filter(pk=user.pk, times_shut_out=user.times_shut_out).first():
        return stored
    raise PermissionDenied(_("You were signed out, so that was not done. Sign in and try again."))
