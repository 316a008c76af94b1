import zlib
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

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
from battle.lab.pages.shortcuts import settings_for_field
from battle.lab.pages.tune_form import TuneForm
from battle.lab.reports import actions, applying
from battle.lab.reports.follow_ups import follow_up, follow_up_url
from battle.lab.reports.meta.verdict import MetaVerdict
from battle.lab.reports.prediction import metas_of
from battle.lab.reports.presenters import report_context
from battle.lab.reports.proposals import propose
from battle.lab.reports.sides import draft_of_job, other_side, other_side_was_edited, own_side
from battle.lab.studies import STUDIES, Best, Exploits, Study, Tune, study_of
from battle.lab.studies.searching.study import SearchingStudy
from battle.models import Job, JobStatus
from battle.models.jobs import UNFINISHED
from battle.previews.contents import ChosenContent, branch_choices
from workshop.content.side_effects import side_effects
from workshop.pages.branch_links import link_in
from workshop.pages.paging import page_of
from workshop.specs import Invalid
from workshop.specs.numbers import read_whole
from workshop.store.draft import Draft
from workshop.store.opening import draft_of
from workshop.store.writing import Refused

REPORTS_A_PAGE = 20
WARNINGS_SHOWN = 5
PATIENCE = timedelta(seconds=8)
FRAMES = {"report": "report", "release_check": "release_check", "compare": "release_check"}
"""Where a job can be shown, with the template that draws it there."""
UNLISTED = (Best, Exploits)
"""The meta covers the one, and the publish page runs the other."""


@team_only
@require_GET
def home(request: HttpRequest) -> HttpResponse:
    page = page_of(request, jobs().defer("result").select_related("user", "branch", "against_branch"), REPORTS_A_PAGE)
    context = {
        "studies": [study for study in STUDIES.values() if study not in UNLISTED],
        "builds": draft_of(request).search("build", limit=100),
        "page": page,
        "reports": [(job, STUDIES[job.kind], own_side(job), other_side(job)) for job in page],
        "here": ChosenContent.of(draft_of(request)),
        "has_branches": bool(branch_choices()),
        "recent": RECENT_REPORTS,
        **_last_meta(draft_of(request)),
    }
    return render(request, "battle/lab/home.html", context)


def _last_meta(draft: Draft) -> dict[str, Any]:
    here = metas_of(draft)
    last = here.filter(status=JobStatus.DONE).first()
    return {
        "running_meta": here.filter(status__in=UNFINISHED).first(),
        "last_meta": last,
        "verdict": last and last.result and MetaVerdict.of(last.result),
        "is_outdated": last and last.draft_stamp != draft.stamp.uuid,
    }


@team_only
@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, study: str) -> HttpResponse:
    if study not in STUDIES:
        raise Http404
    data = request.POST if request.method == "POST" else request.GET
    if "report" in data:
        return _follow_up(request, STUDIES[study], data)
    form, status = (TuneForm if study == Tune.key else StudyForm)(STUDIES[study], data, draft_of(request)), 200
    if request.method == "POST":
        try:
            url = reverse("lab_report", args=[start(draft_of(request), form.read(), user_of(request)).pk])
            return HttpResponseClientRedirect(url) if from_htmx(request) else redirect(url)
        except Invalid as error:
            form.refuse(error)
            status = 422
    tabs = [one for one in STUDIES.values() if one not in UNLISTED or one is form.study]
    context = {"form": form, "study": form.study, "studies": tabs, "shared": " ".join(SHARED)}
    return render(request, "battle/lab/new.html", context, status=status)


def _follow_up(request: HttpRequest, study: type[Study], data: QueryDict) -> HttpResponse:
    """A POST starts the study, unless something stands in its way. Otherwise its form opens, filled in."""
    try:
        job = get_object_or_404(jobs(), pk=read_whole(data["report"], 1, 2**62))
    except Invalid:
        raise Http404 from None
    draft = draft_of_job(job)
    settings, warnings = follow_up(job, study, data, draft)
    if request.method == "POST" and not warnings:
        try:
            return _to_report(start(draft, study.read(**settings), user_of(request)))
        except Invalid as error:
            warnings = [str(error)]
    for warning in warnings[:WARNINGS_SHOWN]:
        messages.warning(request, warning)
    return redirect(_beside(job, f"{reverse('lab_new', args=[study.key])}?{query_for(settings, draft)}"))


def _beside(job: Job, url: str) -> str:
    """That page in the job's branch, or in the draft if it has none open."""
    return link_in(job.branch_name if job.open_branch else None, url)


def _to_report(job: Job) -> HttpResponse:
    return redirect(_beside(job, reverse("lab_report", args=[job.pk])))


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


def job_context(request: HttpRequest, job: Job, frame: str) -> dict[str, Any]:
    """The request must be in the job's branch."""
    user, report = user_of(request), report_context(job, draft_of(request))
    return {
        **_progress_context(job, frame),
        **report,
        "listed": report.get("rows" if frame == "compare" else "moved"),
        "study": STUDIES[job.kind],
        "result": job.result,
        "against": job.against,
        "body": f"battle/lab/reports/{job.kind}.html",
        "again": follow_up_url(job, job.kind),
        "outdated": not job.has_lost_branch and job.draft_stamp != draft_of(request).stamp.uuid,
        "other_outdated": other_side_was_edited(job),
        "may_manage": actions.may_manage(job, user),
        "may_apply": job.status == JobStatus.DONE and not job.has_lost_branch and user.is_designer,
    }


@team_only
@require_GET
def report(request: HttpRequest, job_id: int) -> HttpResponse:
    """Always shown in its own branch, so that whatever it links to is there too."""
    job = get_object_or_404(jobs(), pk=job_id)
    if job.open_branch != draft_of(request).branch:
        return _to_report(job)
    return render(request, "battle/lab/report.html", job_context(request, job, "report"))


@team_only
@require_GET
def progress(request: HttpRequest, job_id: int) -> HttpResponse:
    """Only the bar, until there is something new to show."""
    job = get_object_or_404(jobs(), pk=job_id)
    frame = next((frame for frame in FRAMES if frame == request.GET.get("frame")), "report")
    context = _progress_context(job, frame)
    if context["edition"] == request.GET.get("edition"):
        return render(request, "battle/lab/progress.html", context)
    if job.open_branch != draft_of(request).branch:
        return redirect(_beside(job, request.get_full_path()))
    return retarget(
        render(request, f"battle/lab/{FRAMES[frame]}.html#job", job_context(request, job, frame)),
        "closest [data-status]",
    )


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
    return _to_report(job)


@designers_only
@require_POST
def apply(request: HttpRequest, job_id: int) -> HttpResponse:
    job, draft = get_object_or_404(jobs(), pk=job_id), draft_of(request)
    if job.kind == Tune.key:
        return _to_new_branch(request, job)
    try:
        choice = read_whole(request.POST.get("choice", 0), 0, 1000)
        outcome = applying.apply(job, user_of(request), choice, draft, force="force" in request.POST)
    except (Invalid, Refused) as error:
        messages.error(request, str(error))
        return _to_report(job)
    saved = _("Saved to branch %(name)s.") % {"name": job.branch_name} if job.branch_name else _("Saved to the draft.")
    messages.success(request, saved)
    kind = outcome.kind.key
    for warning in side_effects(draft, kind, draft.entry(kind, outcome.uid, "uid")):
        messages.warning(request, warning)
    if isinstance(study_of(job), SearchingStudy):
        return redirect(_beside(job, reverse("record_edit", args=["build", outcome.id])))
    return _to_report(job)


def _to_new_branch(request: HttpRequest, job: Job) -> HttpResponse:
    name = request.POST.get("into", "")[:200].strip()
    try:
        branch = propose(job, user_of(request), draft_of(request), name or None, force="force" in request.POST)
    except (Invalid, Refused) as error:
        messages.error(request, str(error))
        return redirect(_beside(job, f"{reverse('lab_report', args=[job.pk])}?{urlencode({'into': name})}"))
    return redirect(link_in(None, reverse("branch", args=[branch.name])))
