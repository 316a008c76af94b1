"""What an open form asks of the server. Answers are data, not a new form, so that typing is never replaced."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import designers_only, team_only, user_of
from workshop.draft import current_draft, versioned_entries
from workshop.editor.form import RecordForm
from workshop.editor.pages import summary_context
from workshop.editor.submission import Submission
from workshop.kinds import Kind, kind_or_404
from workshop.loadouts.views import refreshed
from workshop.models import Origin
from workshop.writing import Cause, Change, Refused, write


@team_only
@require_POST
def check(request: HttpRequest, kind: str) -> HttpResponse:
    submission = Submission(kind_or_404(kind), request.POST)
    context = {"kind": submission.kind, "entry": submission.entry}
    named = {**submission.entry, "id": request.POST.get("id") or submission.entry["id"]}
    return JsonResponse(
        {
            "errors": submission.errors,
            "heading": render_to_string("editor/heading.html", {**context, "entry": named}),
            "summary": render_to_string("editor/summary.html", summary_context(submission.kind, submission.entry)),
        }
    )


@team_only
@require_POST
def save(request: HttpRequest, kind: str) -> HttpResponse:
    submission = Submission(kind_or_404(kind), request.POST)
    if submission.errors:
        return JsonResponse({"errors": submission.errors}, status=Cause.INVALID)
    try:
        [outcome] = write(user_of(request), [submission.change], Origin.FORM).outcomes
    except Refused as refusal:
        answer: dict[str, Any] = {"errors": {problem.field: problem.message for problem in refusal.problems}}
        if clashes := [problem.field for problem in refusal.problems if problem.clash]:
            answer |= {"clashes": clashes, **_state(request, submission.kind, submission.uid)}
        return JsonResponse(answer, status=refusal.status)
    return JsonResponse(
        {
            "errors": {},
            "message": _("Saved.") if outcome.action else _("Nothing has changed."),
            "uid": outcome.uid,
            "url": reverse("record_edit", args=[kind, outcome.id]),
            **_state(request, submission.kind, outcome.uid),
        }
    )


def _state(request: HttpRequest, kind: Kind, uid: str | None) -> dict[str, Any]:
    entries = versioned_entries(kind, kind.records.filter(uid=uid))
    return RecordForm(kind, entries[0], user_of(request)).state() if entries else {}


@designers_only
@require_POST
def delete(request: HttpRequest, kind: str) -> HttpResponse:
    submission = Submission(kind_or_404(kind), request.POST)
    try:
        change = Change(kind, uid=submission.uid, version=submission.version, delete=True)
        [outcome] = write(user_of(request), [change], Origin.FORM).outcomes
    except Refused as refusal:
        return render(request, "editor/uses.html#refusal", {"problems": refusal.problems}, status=Cause.CONFLICT)
    messages.success(request, _("Deleted “%(id)s”. The activity page can bring it back.") % {"id": outcome.id})
    return HttpResponseClientRedirect(reverse("record_list", args=[kind]))


@team_only
@require_POST
def draft_loadout(request: HttpRequest) -> HttpResponse:
    return refreshed(request, current_draft())
