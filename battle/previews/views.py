"""A preview is requests with one form and one set of options: its choices, its report, a replay, and saving that."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access.guards import on_team, signed_in, team_only, user_of
from battle.models import Audience
from battle.previews import controls, duels, dummy, waves
from battle.previews.figures import Report, budget_lines
from battle.previews.options import read_options
from battle.previews.staging import Staging
from battle.previews.subjects import content_for, edited_record, players_loadout
from battle.previews.trait_rows import trait_report
from battle.replays import Document
from battle.replays.limits import MANY_FIGHTS, MOST_DUELS, SINGLE_FIGHT, most_duels, simulating
from battle.replays.store import shelve
from battle.replays.views import document_response
from workshop.content.catalogue import Missing
from workshop.specs import Invalid
from workshop.specs.base import local_digits
from workshop.store.branches.names import NoSuchBranch

MATCHUP, LOADOUT = "matchup", "loadout"
"""The two topics that are not kinds of content."""


class Tab(NamedTuple):
    report: Callable[[Staging, int], Report]
    replay: Callable[[Staging], Document]
    cost: int = MANY_FIGHTS


TABS = {
    "duels": Tab(duels.win_rate_report, duels.replay),
    "aim": Tab(duels.aimed_report, duels.replay, SINGLE_FIGHT),
    "dummy": Tab(dummy.report, dummy.replay, SINGLE_FIGHT),
    "gauntlet": Tab(waves.report, waves.replay),
    "wave": Tab(waves.report, waves.replay),
}


def staging_for(request: HttpRequest, topic: str, query: dict[str, str]) -> Staging:
    if topic == MATCHUP:
        subject = content_for(request, query.get("content", ""))
    else:
        subject = players_loadout(request) if topic == LOADOUT else edited_record(request, topic)
    return Staging(request, subject, read_options(query, **subject.default_options))


def guarded_by_topic(
    view: Callable[[HttpRequest, str], HttpResponse],
) -> Callable[[HttpRequest, str], HttpResponseBase]:
    @wraps(view)
    def guarded(request: HttpRequest, topic: str) -> HttpResponseBase:
        try:
            guard = signed_in if topic == LOADOUT else team_only
            return (view if topic == MATCHUP else guard(view))(request, topic)
        except Invalid as error:
            context = {"message": error, "is_missing": isinstance(error, Missing | NoSuchBranch)}
            return render(request, "battle/previews/problem.html", context, status=422)

    return guarded


@require_safe
def matchup(request: HttpRequest) -> HttpResponse:
    return render(request, "battle/previews/matchup.html")


def _controls(request: HttpRequest, topic: str) -> Report:
    """Drawn even for a link with a bad number in it, so that the number can be put right."""
    query = request.GET.dict()
    chosen = {key: query.get(key, "") for key in ("a", "b", "map", "content", "against")}
    chooses_content = on_team(request) and topic != LOADOUT
    complaints = controls.drop_closed_branches(chosen) if chooses_content else {}
    staging = staging_for(request, topic, chosen)
    complaints |= controls.drop_unknown_choices(staging)
    pickers = list(controls.pickers(staging, query.get("find", "")))
    if chooses_content:
        pickers += controls.content_pickers(staging)
    return {
        "complaints": complaints,
        "pickers": pickers,
        "options": {name: query.get(name) or str(value) for name, value in asdict(staging.options).items()},
        "subject": staging.subject,
        "is_outsiders_matchup": topic == MATCHUP and not on_team(request),
        "wanted_content": query.get("content"),
        "most_duels": most_duels(request),
    }


@guarded_by_topic
def choices(request: HttpRequest, topic: str) -> HttpResponse:
    return render(request, "battle/previews/controls.html", _controls(request, topic))


@guarded_by_topic
def report(request: HttpRequest, topic: str) -> HttpResponse:
    staging = staging_for(request, topic, request.GET.dict())
    view, scene = staging.options.view, staging.now
    if staging.subject.is_draft and staging.options.duels > MOST_DUELS:
        message = _("One request runs at most %(limit)s duels.") % {"limit": local_digits(f"{MOST_DUELS:,}")}
        return render(request, "battle/previews/problem.html", {"message": message, "staging": staging}, status=422)
    with simulating(request, TABS[view].cost) as threads:
        context = TABS[view].report(staging, threads)
        context |= trait_report(staging, context["results"])
    budgets = budget_lines(scene.catalogue, context["results"])
    return render(request, f"battle/previews/{view}.html", {**context, "staging": staging, "budgets": budgets})


def _replay(staging: Staging) -> Document:
    with simulating(staging.request, SINGLE_FIGHT):
        return TABS[staging.options.view].replay(staging)


@guarded_by_topic
def replay(request: HttpRequest, topic: str) -> HttpResponse:
    return document_response(_replay(staging_for(request, topic, request.GET.dict())))


@require_POST
@signed_in
@guarded_by_topic
def save(request: HttpRequest, topic: str) -> HttpResponse:
    staging = staging_for(request, topic, request.GET.dict())
    if request.GET.get("scene", staging.now.fingerprint) != staging.now.fingerprint:
        raise Invalid(_("The content changed after this fight was shown. Watch the new one, then save it."))
    audience = Audience.TEAM if staging.subject.is_draft else Audience.ANYONE
    kept = shelve(_replay(staging), user_of(request), audience, staging.subject.branch_name)
    return JsonResponse({"url": kept.get_absolute_url()})
