"""The part of a build's page that takes simulating, which the page asks for once it has loaded."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access.guards import viewer_of
from battle.game.builds.details import LoadoutDetails
from battle.game.ladder.prospects import Edge, prospects_of, typical_duel
from battle.game.ladder.sparring import DUELS_A_PAIR, in_slices
from battle.models.builds import visible_builds
from battle.replays.views import document_response
from workshop.store.releases.current import ReleasedContent


@require_safe
@in_slices
def against_the_field(request: HttpRequest, pk: int) -> HttpResponse:
    release, build = ReleasedContent.current(), get_object_or_404(visible_builds(viewer_of(request)), pk=pk)
    context: dict[str, object] = {"build": build, "duels": DUELS_A_PAIR}
    if prospects := prospects_of(request, release.catalogue, build):
        rows = [(meeting, LoadoutDetails.of(meeting.rival, release)) for meeting in prospects.meetings]
        groups = [
            (edge, heading, [row for row in ordered if row[0].edge == edge])
            for edge, heading, ordered in (
                (Edge.BEATS, _("It beats"), rows),
                (Edge.LOSES, _("It loses to"), rows[::-1]),
                (Edge.CLOSE, _("Too close to call"), rows),
            )
        ]
        closest = min(prospects.meetings, key=lambda meeting: abs(meeting.score.value - 0.5))
        context |= {"prospects": prospects, "groups": groups, "featured": closest.rival}
    return render(request, "battle/game/builds/field.html", context)


@require_safe
def replay(request: HttpRequest, pk: int, rival: int) -> HttpResponse:
    a, b = (get_object_or_404(visible_builds(viewer_of(request)), pk=key) for key in (pk, rival))
    return document_response(typical_duel(request, ReleasedContent.current().catalogue, a, b))
