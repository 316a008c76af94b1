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
from workshop.content.catalogue import Entry, Library
from workshop.content.diff import RecordChange
from workshop.content.kinds import Kind, kind_or_404
from workshop.content.side_effects import side_effects
from workshop.content.trait_words import trait_sentence
from workshop.models import Origin
from workshop.pages.editor.clashes import described
from workshop.pages.editor.form import TRAIT, RecordForm, TraitForm
from workshop.pages.editor.pages import summary_context
from workshop.pages.editor.submission import Submission
from workshop.pages.loadouts.views import refreshed
from workshop.specs.text import title
from workshop.store.history.revisions import newest_of, targets_of
from workshop.store.opening import draft_of
from workshop.store.writing import Cause, Change, Problem, Refused, Written, write


@team_only
@require_POST
def check(request: HttpRequest, kind: str) -> HttpResponse:
    """Finds all that a save would, so that a late answer never unmarks what a save has marked."""
    submission = Submission(draft_of(request), kind_or_404(kind), request.POST)
    problems = {}
    try:
        _write(request, submission, dry_run=True)
    except Refused as refusal:
        problems = _by_input(submission, refusal)
    named = {**submission.entry, "id": request.POST.get("id") or submission.entry["id"]}
    # A warning calls a record by its name, and finds its users by the id that they know.
    titled = {**submission.entry, "name": named["name"] or named["name_zh"] or named["id"]}
    errors = {name: problem.message for name, problem in problems.items() if not problem.clash}
    answer = {
        "errors": errors | submission.all_errors,
        "heading": render_to_string("workshop/editor/heading.html", {"kind": submission.kind, "entry": named}),
        "summary": render_to_string(
            "workshop/editor/summary.html", summary_context(submission.draft, submission.kind, titled)
        ),
        "newer": _newer(submission),
        **_about_traits(submission),
    }
    if any(record.is_outdated for record in submission.records):
        answer |= _catching_up(request, submission, problems)
    return JsonResponse(answer)


def _write(request: HttpRequest, submission: Submission, *, dry_run: bool = False) -> Written:
    changes = [change for _record, change in submission.changes]
    return write(submission.draft, user_of(request), changes, Origin.FORM, dry_run=dry_run)


def _by_input(submission: Submission, refusal: Refused) -> dict[str, Problem]:
    return {submission.changes[problem.index][0].prefix + problem.field: problem for problem in refusal.problems}


def _about_traits(submission: Submission) -> dict[str, Any]:
    """What each trait now does, by its prefix, and where each formula's mistake is."""
    traits = [record for record in submission.records if record.kind is TRAIT]
    library: Library = submission.draft
    if traits and submission.kind.key == "status" and not submission.saved:
        library = library.with_entry("status", {**submission.entry, "id": _("This status")})
    return {
        "sentences": {one.prefix: trait_sentence(library, one.entry) for one in traits if not one.places},
        "places": {one.prefix + name: place for one in traits for name, place in one.places.items()},
    }


def _newer(submission: Submission) -> str:
    """A notice of what has been saved since the form was drawn."""
    lines = []
    for record in submission.records:
        if (uid := record.uid) and record.is_outdated and record.shown_revision:
            targets: dict[str, Entry] = {}
            newest = newest_of(record.draft, [uid])[uid].values
            change = RecordChange(record.kind, uid, record.shown_revision.values, newest, targets)
            targets.update(targets_of(record.draft, [change]))
            lines += [f"{title(newest)}: {field}" if record.key else str(field) for field in change.fields]
    return render_to_string("workshop/editor/newer.html", {"lines": lines}) if lines else ""


@team_only
@require_POST
def save(request: HttpRequest, kind: str) -> HttpResponse:
    submission = Submission(draft_of(request), kind_or_404(kind), request.POST)
    if submission.all_errors:
        return JsonResponse({"errors": submission.all_errors, **_about_traits(submission)}, status=Cause.INVALID)
    try:
        written = _write(request, submission)
    except Refused as refusal:
        problems = _by_input(submission, refusal)
        answer: dict[str, Any] = {"errors": {name: problem.message for name, problem in problems.items()}}
        if any(problem.clash for problem in refusal.problems):
            answer |= _catching_up(request, submission, problems)
        return JsonResponse(answer, status=refusal.status)
    draft, outcome = submission.draft, written.outcomes[0]
    entry = draft.get(kind, outcome.uid, "uid")
    saved = next(iter(draft.versioned(submission.kind, [outcome.uid])), None)
    traits = draft.versioned(TRAIT, [card.key for card in submission.cards])
    return JsonResponse(
        {
            "errors": {},
            "message": _("Saved.") if written.batch else _("Nothing has changed."),
            "warnings": side_effects(draft, kind, entry) if entry else [],
            "uid": outcome.uid,
            "url": reverse("record_edit", args=[kind, outcome.id]),
            **_state(request, submission.kind, saved, traits),
        }
    )


def _catching_up(request: HttpRequest, submission: Submission, problems: dict[str, Problem]) -> dict[str, Any]:
    """The state is from before the clashes were sought, so it never covers a save that they missed."""
    library: Library = submission.draft
    for card in (card for card in submission.cards if not card.saved):
        library = library.with_entry("trait", card.named_entry)
    clashes = {name: described(library, problem) for name, problem in problems.items() if problem.clash}
    traits = [card.saved for card in submission.cards if card.saved]
    return {"clashes": clashes, **_state(request, submission.kind, submission.saved, traits)}


def _state(request: HttpRequest, kind: Kind, entry: Entry | None, traits: list[Entry]) -> dict[str, Any]:
    """`cards` holds the hidden inputs of the traits' cards."""
    draft, user = draft_of(request), user_of(request)
    state = {"cards": {}, **(RecordForm(draft, kind, entry, user).state() if entry else {"texts": {}})}
    for card in (TraitForm(draft, trait, user, trait["uid"]) for trait in traits):
        state["texts"] |= card.state()["texts"]
        state["cards"] |= card.hidden_inputs
    return state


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
