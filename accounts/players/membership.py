"""Roles, invitations and leaving. Through all of them the site keeps an admin."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import AdminAct, Invitation, Role, User
from accounts.models.tokens import token_digest
from accounts.players.locking import players_locked
from accounts.players.names import passes_for_team
from accounts.players.phrases import phrase
from accounts.players.refusals import NotAllowed
from accounts.players.signals import avatar_dropped

INVITATION_LASTS = timedelta(days=7)
MADE_RESET_LINK = gettext_lazy("Made a reset link")


def _keep_an_admin(leaving: User) -> None:
    if list(User.objects.visible().filter(role=Role.ADMIN, locked_at=None)[:2]) == [leaving]:
        raise NotAllowed(_("The site needs an admin. Make someone else an admin first."))


def _withdraw_links(admin: User) -> None:
    """Or a former admin could invite themselves back, or take over an account."""
    admin.invitations.all().delete()
    since = timezone.now() - timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    made = AdminAct.objects.filter(admin=admin, text=phrase(MADE_RESET_LINK), created_at__gt=since)
    for user in User.objects.filter(pk__in=made.values("player")):
        # A reset link is signed with the second of its account's last sign-in, which nothing else reads.
        user.last_login = (user.last_login or user.created_at) + timedelta(seconds=1)
        user.save(update_fields=["last_login"])


def change_role(user: User, role: str) -> None:
    with players_locked():
        if role != Role.ADMIN:
            _keep_an_admin(user)
            _withdraw_links(user)
        user.role = role
        user.name_in_doubt |= not user.is_team and passes_for_team(user.display_name)
        user.save(update_fields=["role", "name_in_doubt"])


def shut_out(admin: User, user: User) -> None:
    """Ends their sessions, tokens and links. Call it inside `players_locked`, with `user` freshly read."""
    if user == admin:
        raise NotAllowed(_("You cannot do that to your own account."))
    _keep_an_admin(user)
    user.times_shut_out += 1
    user.save(update_fields=["times_shut_out"])
    user.tokens.all().delete()
    _withdraw_links(user)


def delete_account(user: User) -> None:
    with players_locked():
        _keep_an_admin(user)
        user.admin_acts.update(reason="", removed="")
        user.delete()
    avatar_dropped.send(User, avatar_id=user.avatar_id)


def invite(admin: User, role: str, note: str = "") -> str:
    """Returns the link's secret, which is not kept."""
    secret, now = secrets.token_urlsafe(24), timezone.now()
    admin.invitations.create(digest=token_digest(secret), role=role, note=note, expires_at=now + INVITATION_LASTS)
    return secret


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).order_by("-id")


def outranks(role: str, other: str) -> bool:
    return Role.values.index(role) < Role.values.index(other)
