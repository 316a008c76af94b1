from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access.guards import viewer_of
from accounts.players.lookup import player_or_404
from battle.game.builds.details import with_details
from battle.game.builds.listings import listed_builds
from battle.game.ladder.history import history
from battle.game.rewards.goals import task_of
from workshop.store.releases.current import ReleasedContent

BUILDS_SHOWN = 4
MATCHES_SHOWN = 5


@require_safe
def fragment(request: HttpRequest, username: str) -> HttpResponse:
    """The part of a profile that needs content. A list of matches would show when a hidden player plays."""
    player, release = player_or_404(username), ReleasedContent.current()
    own = player == viewer_of(request)
    earned = list(player.achievements.order_by("-id").values_list("achievement_id", flat=True))
    medals = release.catalogue.find("achievement", earned, "uid")
    context = {
        "player": player,
        "outsider": not own,
        "medals": [(entry, task_of(entry["counter"], entry["threshold"])) for entry in medals],
        "total": len(release.catalogue.every("achievement")),
        "cards": with_details(listed_builds([str(player.pk)], "rating", 0, BUILDS_SHOWN), release),
        "rows": history(player, 0, MATCHES_SHOWN) if own or player.settings.show_online_status else [],
    }
    return render(request, "battle/game/play/profile.html", context)
