"""Results are kept for good; replays only for a player's latest matches and those they save."""

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from accounts.locking import players_locked
from accounts.models import User
from accounts.refusals import NotAllowed
from battle.models import Match, MatchSide, Replay

LATEST_KEPT = 20
MOST_SAVED = 100


def trim_replays(user: User) -> None:
    latest = list(user.match_sides.order_by("-day", "-id").values_list("id", flat=True)[:LATEST_KEPT])
    stale = user.match_sides.filter(keeps_replay=True, saved=False).exclude(id__in=latest)
    if matches := list(stale.values_list("match", flat=True)):
        stale.update(keeps_replay=False)
        wanted = MatchSide.objects.filter(match=OuterRef("match_replay__match"), keeps_replay=True)
        Replay.objects.filter(~Exists(wanted), match_replay__match__in=matches).only("pk").delete()


def save_replays(user: User, side: MatchSide, saved: bool) -> None:
    with players_locked():
        side.refresh_from_db(fields=["keeps_replay", "saved"])
        if saved and not side.saved:
            if not side.keeps_replay:
                raise NotAllowed(_("This match has no replays to save."))
            if user.match_sides.filter(keeps_replay=True, saved=True).count() >= MOST_SAVED:
                raise NotAllowed(_("You can save %(count)d matches. Unsave one first.") % {"count": MOST_SAVED})
        side.saved = saved
        side.save(update_fields=["saved"])
        trim_replays(user)
        side.refresh_from_db(fields=["keeps_replay"])


def forget_player(user: User) -> None:
    """Opponents keep their results, with nobody on the other side. Stored replays go, as they name the builds."""
    matches = user.match_sides.values("match")
    Replay.objects.filter(match_replay__match__in=matches).only("pk").delete()
    user.match_sides.update(keeps_replay=False)
    others = MatchSide.objects.filter(match__in=matches).exclude(user=user)
    others.update(rival=None)
    Match.objects.filter(pk__in=matches).exclude(pk__in=others.exclude(user=None).values("match")).delete()
