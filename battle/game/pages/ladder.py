from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.access.guards import signed_in, user_of
from battle.game.builds.details import LoadoutDetails
from battle.game.ladder.debrief import damage_of, why_lost, why_unpaid
from battle.game.ladder.duels import featured_duel
from battle.game.ladder.fighting import play
from battle.game.ladder.history import history, played_or_404
from battle.game.ladder.replays import replay_or_404, set_saved, watchable_duels
from battle.game.ladder.retention import LATEST_KEPT
from battle.game.pages.actions import action
from battle.models.matches import Mode
from battle.previews.figures import damage_rows
from battle.replays.limits import simulating
from workshop.pages.paging import uncounted_page
from workshop.store.releases.current import ReleasedContent

PAGE_SIZE = 20


@action
def fight(request: HttpRequest, mode: Mode) -> HttpResponse:
    with simulating(request):
        side = play(user_of(request), mode)
    return redirect(f"{side.get_absolute_url()}?watch")


@signed_in
@require_safe
def matches(request: HttpRequest) -> HttpResponse:
    user, only_saved = user_of(request), "saved" in request.GET
    page = uncounted_page(request, PAGE_SIZE, lambda start, count: history(user, start, count, only_saved))
    return render(
        request, "battle/game/ladder/matches.html", {"page": page, "only_saved": only_saved, "kept": LATEST_KEPT}
    )


@signed_in
@require_safe
def match_page(request: HttpRequest, pk: int) -> HttpResponse:
    """With `?watch`, the fight plays first. Its script then reveals the rest, and takes that off the address."""
    played = played_or_404(user_of(request), pk)
    catalogue, other = ReleasedContent.numbered(played.match.release).catalogue, played.other
    watchable = watchable_duels(played)
    context = {
        "played": played,
        "match": played.match,
        "own": played.own,
        "own_top": LoadoutDetails(catalogue, played.own.lineup.loadout),
        "other_top": LoadoutDetails(catalogue, other.lineup.loadout) if other and played.opposing_build else None,
        "arena": catalogue.entry("map", played.match.map_id),
        "watchable": watchable,
        "watching": "watch" in request.GET and bool(watchable),
        "featured": featured_duel(played.match),
        "rating_before": (played.own.rating or 0) - played.own.rating_change,
        "reasons": why_lost(played, catalogue),
        "unpaid": why_unpaid(played, catalogue),
        "kept": LATEST_KEPT,
    }
    if played.saw_the_fight:
        context["taken"] = damage_rows(catalogue, damage_of(played.own))
        context["dealt"] = damage_rows(catalogue, damage_of(other)) if other else []
    return render(request, "battle/game/ladder/match.html", context)


@signed_in
@require_safe
def duel(request: HttpRequest, pk: int, index: int, as_page: bool = False) -> HttpResponse:
    """Leads to a duel's replay: its data for the player, or its own page, whose address can be shared."""
    replay = replay_or_404(request, played_or_404(user_of(request), pk), index)
    return redirect(replay if as_page else replay.data_url)


@action
def save(request: HttpRequest, pk: int) -> HttpResponse:
    set_saved(request, pk, request.POST.get("saved") == "yes")
    return redirect("match", pk)
