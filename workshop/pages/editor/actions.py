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

from accounts.access.guards import designers_only, team_only, user_of
from workshop.content.catalogue import Entry
from workshop.content.diff import RecordChange
from workshop.content.kinds import Kind, kind_or_404
from workshop.content.side_effects import side_effects
from workshop.models import Origin
from workshop.pages.editor.clashes import described
from workshop.pages.editor.form import RecordForm
from workshop.pages.editor.pages import summary_context
from workshop.pages.editor.submission import Submission
from workshop.pages.loadouts.views import refreshed
from workshop.store.history.revisions import newest_of, targets_of
from workshop.store.opening import draft_of
from workshop.store.writing import Cause, Change, Problem, Refused, write


@team_only
@require_POST
def check(request: HttpRequest, kind: str) -> HttpResponse:
    """Finds all that a save would, so that a late answer never unmarks what a save has marked."""
    submission = Submission(draft_of(request), kind_or_404(kind), request.POST)
    problems = []
    try:
        write(submission.draft, user_of(request), [submission.change], Origin.FORM, dry_run=True)
    except Refused as refusal:
        problems = refusal.problems
    named = {**submission.entry, "id": request.POST.get("id") or submission.entry["id"]}
    # A warning calls a record by its name, and finds its users by the id that they know.
    titled = {**submission.entry, "name": named["name"] or named["name_zh"] or named["id"]}
    answer = {
        "errors": {problem.field: problem.message for problem in problems if not problem.clash} | submission.errors,
        "heading": render_to_string("workshop/editor/heading.html", {"kind": submission.kind, "entry": named}),
        "summary": render_to_string(
            "workshop/editor/summary.html", summary_context(submission.draft, submission.kind, titled)
        ),
        "newer": _newer(submission),
    }
    if submission.is_outdated:
        answer |= _catching_up(request, submission, problems)
    return JsonResponse(answer)


def _newer(submission: Submission) -> str:
    """A notice of what has been saved since the form was drawn."""
    kind, uid = submission.kind, submission.uid
    if not (uid and submission.is_outdated and submission.shown_revision):
        return ""
    targets: dict[str, Entry] = {}
    change = RecordChange(
        kind, uid, submission.shown_revision.values, newest_of(submission.draft, [uid])[uid].values, targets
    )
    targets.update(targets_of(submission.draft, [change]))
    return render_to_string("workshop/editor/newer.html", {"change": change}) if change.fields else ""


@team_only
@require_POST
def save(request: HttpRequest, kind: str) -> HttpResponse:
    submission = Submission(draft_of(request), kind_or_404(kind), request.POST)
    if submission.errors:
        return JsonResponse({"errors": submission.errors}, status=Cause.INVALID)
    try:
        [outcome] = write(submission.draft, user_of(request), [submission.change], Origin.FORM).outcomes
    except Refused as refusal:
        answer: dict[str, Any] = {"errors": {problem.field: problem.message for problem in refusal.problems}}
        if any(problem.clash for problem in refusal.problems):
            answer |= _catching_up(request, submission, refusal.problems)
        return JsonResponse(answer, status=refusal.status)
    draft = submission.draft
    entry = draft.get(kind, outcome.uid, "uid")
    return JsonResponse(
        {
            "errors": {},
            "message": _("Saved.") if outcome.action else _("Nothing has changed."),
            "warnings": side_effects(draft, kind, entry) if entry else [],
            "uid": outcome.uid,
            "url": reverse("record_edit", args=[kind, outcome.id]),
            **_state(request, submission.kind, outcome.uid),
        }
    )


def _catching_up(request: HttpRequest, submission: Submission, problems: list[Problem]) -> dict[str, Any]:
    """The state is from before the clashes were sought, so it never covers a save that they missed."""
    if submission.saved is None:
        return {}
    clashes = {problem.field: described(submission.draft, problem) for problem in problems if problem.clash}
    return {
        "clashes": clashes,
        **RecordForm(submission.draft, submission.kind, submission.saved, user_of(request)).state(),
    }


def _state(request: HttpRequest, kind: Kind, uid: str) -> dict[str, Any]:
    entries = draft_of(request).versioned(kind, [uid])
    return RecordForm(draft_of(request), kind, entries[0], user_of(request)).state() if entries else {}


@designers_only
@require_POST
def delete(request: HttpRequest, kind: str) -> HttpResponse:
    submission = Submission(draft_of(request), kind_or_404(kind), request.POST)
    try:
        change = Change(kind, uid=submission.uid, version=submission.version, delete=True)
        [outcome] = write(submission.draft, user_of(request), [change], Origin.FORM).outcomes
    except Refused as refusal:
        return render(
            request, "workshop/editor/uses.html#refusal", {"problems": refusal.problems}, status=Cause.CONFLICT
        )
    messages.success(request, _("Deleted “%(id)s”. The activity page can bring it back.") % {"id": outcome.id})
    return HttpResponseClientRedirect(reverse("record_list", args=[kind]))


@team_only
@require_POST
def draft_loadout(request: HttpRequest) -> HttpResponse:
    return refreshed(request, draft_of(request))
