"""Players' reports."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Aspect, Role, User
from accounts.players.locking import players_locked
from accounts.players.moderation.log import log_act
from accounts.players.notices import notify
from accounts.players.phrases import phrase
from accounts.players.refusals import NotAllowed


def complain(reporter: User, player: User, aspect: str, note: str, seen: str = "", build_number: int = 0) -> None:
    """Reporting the same thing again only replaces the note."""
    if reporter == player:
        raise NotAllowed(_("You cannot report yourself."))
    if aspect == Aspect.NAME:
        seen = f"{player.display_name} @{player.username}"
    admins = list(User.objects.filter(role=Role.ADMIN).select_related("settings"))
    with players_locked(reporter.pk, player.pk, *(admin.pk for admin in admins)):
        reporter.complaints_made.update_or_create(
            player=player,
            aspect=aspect,
            build_number=build_number,
            defaults={"note": note} if note else {},
            create_defaults={"note": note, "seen": seen},
        )
        queue = reverse("complaints")
        for admin in admins:
            admin.notices.filter(url=queue).delete()
            notify(admin, phrase(gettext_lazy("Players' reports are waiting.")), queue, "warning")


def dismiss(admin: User, player: User, up_to: int) -> None:
    """A report that came after the admin looked stays."""
    with players_locked():
        if player.complaints.filter(id__lte=up_to).delete()[0]:
            log_act(admin, phrase(gettext_lazy("Dismissed the reports")), player)
