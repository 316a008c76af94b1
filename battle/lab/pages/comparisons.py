"""What one content does to the builds, the gauntlet and the meta beside another: to publish, review or compare."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from accounts.access.guards import team_only, user_of
from accounts.models import User
from battle.lab.jobs.chunks import end_job
from battle.lab.jobs.queue import enqueue
from battle.lab.jobs.records import content_of, jobs, new_job
from battle.lab.jobs.tasks import Content
from battle.lab.pages.views import job_context
from battle.lab.studies import ClearRates, Exploits, Matrix, Study
from battle.lab.studies.comparing import may_fight_differently
from battle.lab.studies.meta.exploits import changed_records
from battle.models import Job, JobStatus
from battle.models.jobs import UNFINISHED
from battle.previews.contents import DRAFT, RELEASE, ChosenContent, branch_choices, content_choices
from workshop.content.catalogue import Library
from workshop.pages.releases.ticks import Ticks, ticked_candidate
from workshop.specs import Invalid
from workshop.store.draft import Draft
from workshop.store.opening import draft_of

SAME_JOB = ("kind", "release_number", "release_catalogue", "code_fingerprint", "is_selection")
CHECKS = {study.key: study for study in (Matrix, ClearRates, Exploits)}
SEARCHES_LOOKED_AT = 4


@team_only
@require_GET
def page(request: HttpRequest) -> HttpResponse:
    branches = branch_choices()
    defaults = [*branches, DRAFT, RELEASE]
    own = request.GET.get("content") or defaults[0]
    keys = [own, request.GET.get("against") or next(key for key in defaults if key != own)]
    context: dict[str, Any] = {"choices": content_choices(branches), "keys": keys}
    try:
        sides = [ChosenContent.named(key) for key in keys]
    except Invalid as error:
        return render(request, "battle/lab/compare.html", {**context, "refusal": error}, status=404)
    # A study runs where its findings can be acted on, so a release is always the side that it is compared with.
    context["own"], context["other"] = sorted(sides, key=lambda side: side.key == RELEASE)
    return render(request, "battle/lab/compare.html", {**context, "keys": [side.key for side in sides]})


@team_only
@require_POST
def check(request: HttpRequest) -> HttpResponse:
    """One study of the page's draft or branch. Without `against`, it is of what will ship, against the release."""
    study = CHECKS.get(request.GET.get("study", ""), Matrix)
    frame = "compare" if request.GET.get("frame") == "compare" else "release_check"
    draft, against = draft_of(request), request.GET.get("against")
    context: dict[str, Any] = {"study": study, "frame": frame, "against": against or RELEASE}
    try:
        shipped = None if against or draft.branch else ticked_candidate(request).catalogue
        is_selection = shipped is not None and bool(Ticks.of(request).query)
        settings = study.read(against=context["against"])
        job = _job_for(draft, settings, user_of(request), shipped, is_selection=is_selection)
        context |= (
            job_context(request, job, frame) if job else {"is_whole_draft": shipped is not None and not is_selection}
        )
    except NotYet:
        return render(request, "battle/lab/release_check.html#waiting")
    except Invalid as error:
        context["refusal"] = getattr(error, "message", error)
    return render(request, "battle/lab/release_check.html#job", context)


class NotYet(Exception):
    """The search for exploits is long, and would hold up the comparisons that the page shows first."""


def _job_for(draft: Draft, study: Study, user: User, shipped: Library | None, *, is_selection: bool) -> Job | None:
    """A check of this very content, started if need be. None where nothing can differ. Raises Invalid or NotYet."""
    wanted, content = new_job(draft, study, user, shipped)
    wanted.is_selection = is_selection
    found = _earlier(wanted, content)
    if shipped is not None:
        _cancel_earlier_ticks(user, study, but=found)
    is_search = isinstance(study, Exploits)
    if not (changed_records(content) if is_search else may_fight_differently(content.baseline, content.draft)):
        return None
    beside = jobs().filter(branch=draft.branch, draft_stamp=wanted.draft_stamp, settings__compare=True)
    if is_search and not found and beside.filter(status__in=UNFINISHED).exists():
        raise NotYet
    return found or enqueue(wanted, study, content)


def _earlier(wanted: Job, content: Content) -> Job | None:
    same = {name: getattr(wanted, name) for name in (*SAME_JOB, "branch_name", "branch_id", "against_branch_id")}
    earlier = jobs().filter(**same).exclude(status__in=(JobStatus.FAILED, JobStatus.CANCELLED))
    found = next((job for job in earlier.filter(digest=wanted.digest) if job.settings == wanted.settings), None)
    if found or wanted.kind != Exploits.key:
        return found
    # A search's content also holds the last one's finds, so its digest changes whenever another search ends.
    alike = [job for job in earlier.defer("result") if job.settings == wanted.settings][:SEARCHES_LOOKED_AT]
    return next((job for job in alike if not changed_records(Content(content.draft, content_of(job).draft))), None)


def _cancel_earlier_ticks(user: User, study: Study, but: Job | None) -> None:
    """Or else the newest ticks would wait behind them, and at last find the queue full."""
    for job in jobs().filter(user=user, kind=study.key, is_selection=True, status__in=UNFINISHED):
        if job != but:
            end_job(job.pk, JobStatus.CANCELLED)
