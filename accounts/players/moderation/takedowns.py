"""Taking down what a player shows. It may never come back, and nothing else may take its place for a while."""

import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.models import Aspect, Notice, Takedown, User
from accounts.models.lookalikes import look_of
from accounts.models.user import STOCK_AVATARS, random_avatar
from accounts.players.locking import players_locked
from accounts.players.moderation.log import log_act
from accounts.players.notices import notify
from accounts.players.phrases import Phrase, phrase
from accounts.players.refusals import NotAllowed
from accounts.players.signals import avatar_dropped

PAUSE = timedelta(days=7)


def refuse_taken_down(player: User, aspect: Aspect, looks: Iterable[str], *, is_shown: bool = True) -> None:
    """Raises NotAllowed. Only what others would see has to wait for the pause to end."""
    takedowns = list(player.takedowns.filter(aspect=aspect).order_by("-id"))
    if takedowns and not {takedown.look for takedown in takedowns}.isdisjoint(filter(None, looks)):
        raise NotAllowed(_("An admin took that down, so it cannot be used again."))
    if takedowns and is_shown and (left := takedowns[0].created_at + PAUSE - timezone.now()) > timedelta():
        days = -(-left // timedelta(days=1))
        message = ngettext(
            "An admin took down your last one. You can show another in %(days)s day.",
            "An admin took down your last one. You can show another in %(days)s days.",
            days,
        )
        raise NotAllowed(message % {"days": days})


def record_takedown(player: User, aspect: Aspect, looks: Iterable[str], told: Phrase, url: str, build: int = 0) -> None:
    Takedown.objects.bulk_create(Takedown(player=player, aspect=aspect, look=look) for look in set(looks))
    player.complaints.filter(aspect=aspect, build_number=build).delete()
    notify(player, told, url, "warning", always=True)


def take_down_name(admin: User, player: User, reason: str, *, username_too: bool = False) -> None:
    """A user name is shown too, so it goes with a display name that looks like it. It still signs its owner in."""
    with players_locked():
        player.refresh_from_db()
        removed = [player.display_name]
        text = gettext_lazy("An admin took down your display name. The reason: %(reason)s")
        is_neutral = bool(player.former_username_key)  # Replacing it again would stop it from signing them in.
        if not is_neutral and (username_too or player.username_look == player.display_name_look):
            removed.append(player.username)
            player.former_username_key, player.username = player.username_key, _unused_name()
            text = gettext_lazy("An admin took down your name, and you are now %(name)s. The reason: %(reason)s")
        player.display_name, player.name_in_doubt = player.username, False
        player.save()
        Notice.objects.filter(about=player).delete()  # They quote the name.
        told = phrase(text, name=player.username, reason=reason)
        record_takedown(player, Aspect.NAME, map(look_of, removed), told, reverse("account"))
        log_act(admin, phrase(gettext_lazy("Took down a name")), player, reason, "\n".join(dict.fromkeys(removed)))


def _unused_name() -> str:
    while True:
        look = look_of(name := f"player-{secrets.randbelow(10**7):07}")
        alike = User.objects.filter(username_look=look) | User.objects.filter(display_name_look=look)
        if not (alike | User.objects.signing_in_as(name)).exists():
            return name


def take_down_avatar(admin: User, player: User, reason: str) -> None:
    with players_locked():
        player.refresh_from_db()
        if (picture := player.avatar_id) in STOCK_AVATARS:
            raise NotAllowed(_("This player has no picture of their own."))
        player.avatar_id = random_avatar()
        player.save(update_fields=["avatar_id"])
        told = phrase(gettext_lazy("An admin took down your picture. The reason: %(reason)s"), reason=reason)
        record_takedown(player, Aspect.AVATAR, [picture], told, reverse("account"))
        log_act(admin, phrase(gettext_lazy("Took down a picture")), player, reason)
        avatar_dropped.send(User, avatar_id=picture)


def pardon(admin: User, player: User, reason: str = "") -> None:
    with players_locked():
        if player.takedowns.all().delete()[0]:
            log_act(admin, phrase(gettext_lazy("Allowed what was taken down")), player, reason)
