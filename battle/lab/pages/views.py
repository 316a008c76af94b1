import zlib
from datetime import timedelta
from typing import Any

import orjson
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect, retarget

from accounts.access.guards import designers_only, team_only, user_of
from accounts.access.scripted import from_htmx
from battle.lab.jobs.queue import start
from battle.lab.jobs.records import RECENT_REPORTS, jobs
from battle.lab.pages.form import SHARED, StudyForm, query_for
from battle.lab.pages.shortcuts import release_check_job, settings_for_field
from battle.lab.reports import actions, applying
from battle.lab.reports.follow_ups import follow_up, follow_up_url
from battle.lab.reports.presenters import report_context
from battle.lab.studies import STUDIES, ClearRates, Matrix, Study
from battle.models import Job, JobStatus
from workshop.content.side_effects import side_effects
from workshop.pages.paging import page_of
from workshop.specs import Invalid
from workshop.specs.numbers import read_whole
from workshop.store.opening import draft_of
from workshop.store.writing import Refused

REPORTS_A_PAGE = 20
WARNINGS_SHOWN = 5
PATIENCE = timedelta(seconds=8)


@team_only
@require_GET
def home(request: HttpRequest) -> HttpResponse:
    page = page_of(request, jobs().defer("result").select_related("user"), REPORTS_A_PAGE)
    context = {
        "studies": STUDIES.values(),
        "builds": draft_of(request).search("build", limit=100),
        "page": page,
        "reports": [(job, STUDIES[job.kind]) for job in page],
        "recent": RECENT_REPORTS,
    }
    return render(request, "battle/lab/home.html", context)


@team_only
@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, study: str) -> HttpResponse:
    if study not in STUDIES:
        raise Http404
    data = request.POST if request.method == "POST" else request.GET
    if "report" in data:
        return _follow_up(request, STUDIES[study], data)
    form, status = StudyForm(STUDIES[study], data, draft_of(request)), 200
    if request.method == "POST":
        try:
            url = reverse("lab_report", args=[start(draft_of(request), form.read(), user_of(request)).pk])
            return HttpResponseClientRedirect(url) if from_htmx(request) else redirect(url)
        except Invalid as error:
            form.refuse(error)
            status = 422
    context = {"form": form, "study": form.study, "studies": STUDIES.values(), "shared": " ".join(SHARED)}
    return render(request, "battle/lab/new.html", context, status=status)


def _follow_up(request: HttpRequest, study: type[Study], data: QueryDict) -> HttpResponse:
    """A POST starts the study, unless something stands in its way. Otherwise its form opens, filled in."""
    try:
        job = get_object_or_404(jobs(), pk=read_whole(data["report"], 1, 2**62))
    except Invalid:
        raise Http404 from None
    draft = draft_of(request)
    settings, warnings = follow_up(job, study, data, draft)
    if request.method == "POST" and not warnings:
        try:
            return redirect("lab_report", start(draft, study.read(**settings), user_of(request)).pk)
        except Invalid as error:
            warnings = [str(error)]
    for warning in warnings[:WARNINGS_SHOWN]:
        messages.warning(request, warning)
    return redirect(f"{reverse('lab_new', args=[study.key])}?{query_for(settings, draft)}")


@team_only
@require_GET
def vary(request: HttpRequest) -> HttpResponse:
    """Opens solve, or sweep for a choice, on a build that uses the field."""
    try:
        study, settings = settings_for_field(draft_of(request), request.GET.get("vary", ""))
    except Invalid as error:
        messages.warning(request, str(error))
        return redirect("lab")
    query = QueryDict(query_for(settings, draft_of(request)), mutable=True)
    for name in request.GET.keys() - {"vary"}:
        query.setlist(name, request.GET.getlist(name))
    return redirect(f"{reverse('lab_new', args=[study])}?{query.urlencode()}")


def _progress_context(job: Job, frame: str) -> dict[str, Any]:
    return {
        "job": job,
        "frame": frame,
        "edition": f"{job.status}-{zlib.crc32(orjson.dumps(job.result))}",
        "unattended": job.status == JobStatus.QUEUED and timezone.now() - job.created_at > PATIENCE,
    }


def _job_context(request: HttpRequest, job: Job, frame: str) -> dict[str, Any]:
    user = user_of(request)
    return {
        **_progress_context(job, frame),
        **report_context(job, draft_of(request)),
        "study": STUDIES[job.kind],
        "result": job.result,
        "body": f"battle/lab/reports/{job.kind}.html",
        "again": follow_up_url(job, job.kind),
        "outdated": job.draft_stamp != draft_of(request).stamp.uuid,
        "may_manage": actions.may_manage(job, user),
        "may_apply": job.status == JobStatus.DONE and user.role in designers_only.roles,
    }


@team_only
@require_GET
def report(request: HttpRequest, job_id: int) -> HttpResponse:
    return render(
        request, "battle/lab/report.html", _job_context(request, get_object_or_404(jobs(), pk=job_id), "report")
    )


@team_only
@require_GET
def progress(request: HttpRequest, job_id: int) -> HttpResponse:
    """Only the bar, until there is something new to show."""
    job = get_object_or_404(jobs(), pk=job_id)
    frame = "release_check" if request.GET.get("frame") == "release_check" else "report"
    context = _progress_context(job, frame)
    if context["edition"] == request.GET.get("edition"):
        return render(request, "battle/lab/progress.html", context)
    return retarget(
        render(request, f"battle/lab/{frame}.html#job", _job_context(request, job, frame)), "closest [data-status]"
    )


@team_only
@require_POST
def release_check(request: HttpRequest) -> HttpResponse:
    study = ClearRates if request.GET.get("study") == ClearRates.key else Matrix
    context: dict[str, Any]
    try:
        job = release_check_job(draft_of(request), study(compare=True), user_of(request))
        context = _job_context(request, job, "release_check") if job else {}
    except Invalid as error:
        context = {"refusal": getattr(error, "message", error)}
    return render(request, "battle/lab/release_check.html#job", {**context, "study": study})


@team_only
@require_POST
def manage(request: HttpRequest, job_id: int) -> HttpResponse:
    job, user = get_object_or_404(jobs(), pk=job_id), user_of(request)
    match request.POST.get("action"):
        case "cancel":
            actions.cancel(job, user)
        case "keep" | "release" as action:
            actions.keep(job, user, action == "keep")
        case "delete":
            actions.delete(job, user)
            return redirect("lab")
    return redirect("lab_report", job_id)


@designers_only
@require_POST
def apply(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_object_or_404(jobs(), pk=job_id)
    try:
        choice = read_whole(request.POST.get("choice", 0), 0, 1000)
        outcome = applying.apply(job, user_of(request), choice, draft_of(request), force="force" in request.POST)
    except (Invalid, Refused) as error:
        messages.error(request, str(error))
        return redirect("lab_report", job_id)
    messages.success(request, _("Saved to the draft."))
    draft, kind = draft_of(request), outcome.kind.key
    for warning in side_effects(draft, kind, draft.entry(kind, outcome.uid, "uid")):
        messages.warning(request, warning)
    return redirect("record_edit", "build", outcome.id) if job.kind == "best" else redirect("lab_report", job_id)
