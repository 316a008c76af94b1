"""The changes that players do not have yet: reviewing, publishing, moving and discarding them."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.access.guards import designers_only, team_only, user_of
from accounts.access.scripted import from_htmx
from accounts.folding import fold
from workshop.content.diff import RecordChange
from workshop.models import Origin
from workshop.pages.paging import page_number, page_of
from workshop.pages.posted import number_in
from workshop.pages.releases.forms import CHANGES_A_PAGE, announce, cause_and_status, notes_in
from workshop.pages.releases.ticks import Ticks, ticked_candidate
from workshop.specs import Invalid
from workshop.specs.text import search_text, title
from workshop.store.branches.moving import move_to_branch, plan_move
from workshop.store.branches.names import listed_branches
from workshop.store.history.reversal import Reversal
from workshop.store.opening import draft_of
from workshop.store.releases import publishing
from workshop.store.releases.changes import fingerprint, unpublished_changes
from workshop.store.releases.current import current_release
from workshop.store.releases.taking_back import as_made_in_draft
from workshop.store.writing import Refused, write
from workshop.store.writing.wording import worded


@team_only
def publish_page(request: HttpRequest) -> HttpResponse:
    return _publish_page(request)


def _place(request: HttpRequest) -> str:
    """The query for where in the list of changes the person is."""
    search = request.GET.get("q")
    return urlencode({"page": page_number(request.GET), **({"q": search} if search else {})})


def _found(changes: list[RecordChange], search: str) -> list[RecordChange]:
    if not (words := fold(search).split()):
        return changes
    texts = (f"{change.kind.key} {search_text(change.entry)}" for change in changes)
    return [change for change, text in zip(changes, texts, strict=True) if all(word in text for word in words)]


def _publish_page(request: HttpRequest, error: str = "", status: int = 200) -> HttpResponse:
    ticks, candidate = Ticks.of(request), ticked_candidate(request)
    page = page_of(request, _found(candidate.unpublished, request.GET.get("q", "")), CHANGES_A_PAGE)
    context = {
        "draft": candidate,
        "current": current_release(),
        "page": page,
        "ticks": ticks,
        "rows": ticks.rows(draft_of(request), candidate, list(page)),
        "is_long": len(candidate.unpublished) > CHANGES_A_PAGE,
        "place": _place(request),
        "error": error,
        "from_htmx": from_htmx(request),
    }
    return render(request, "workshop/releases/publish.html", context, status=status)


@designers_only
@require_POST
def publish_draft(request: HttpRequest) -> HttpResponse:
    form, shipped = request.POST, ticked_candidate(request)
    try:
        # A save that changes nothing that ships is no reason to ask again.
        if form.get("shown") != shipped.shown:
            raise publishing.Outdated(_("The draft changed while you were reading. Look it over and publish again."))
        release = publishing.publish(draft_of(request), user_of(request), *notes_in(form), shipped=shipped)
    except Invalid as error:
        return _publish_page(request, *cause_and_status(error))
    return announce(request, release)


@designers_only
def move_changes(request: HttpRequest) -> HttpResponse:
    draft, ticks, form = draft_of(request), Ticks.of(request), request.POST
    error, status = "", 200
    if request.method == "POST":
        try:
            name, shown = form.get("name", ""), form.get("shown", "")
            branch = move_to_branch(draft, user_of(request), ticks.uids(draft), name, shown)
        except Invalid as refusal:
            error, status = cause_and_status(refusal)
        except Refused as refusal:
            error, status = worded(refusal), 409
        else:
            messages.success(request, _("Moved to the branch “%(name)s”.") % {"name": branch.name})
            return HttpResponseClientRedirect(reverse("publish"))
    move = plan_move(draft, ticks.uids(draft))
    context = {
        "move": move,
        "shown": fingerprint(move.changes),
        "page": page_of(request, move.changes, CHANGES_A_PAGE),
        "ticks": ticks,
        "branches": listed_branches(),
        "error": error,
    }
    return render(request, "workshop/releases/move.html", context, status=status)


@designers_only
@require_POST
def discard_change(request: HttpRequest) -> HttpResponse:
    """Puts one record back as the current release has it."""
    draft, user, form = draft_of(request), user_of(request), request.POST
    changes = _with_deleted_needs(unpublished_changes(draft), form.get("uid", ""))
    back = redirect(f"{reverse('publish')}?{_place(request)}&{Ticks.of(request).query}".removesuffix("&"))
    unseen = draft.revisions.filter(batch__gt=number_in(form.get("seen")), record_uid__in=[one.uid for one in changes])
    if "seen" in form and unseen.exists():
        stale = _("Nothing was discarded, because someone saved this record meanwhile. Look it over and try again.")
        messages.error(request, stale)
        return back
    reversal = Reversal(draft, user, as_made_in_draft(draft, changes, published=False))
    for obstacle in reversal.obstacles:
        messages.error(request, f"{title(obstacle.change.entry)}: {obstacle.message}")
    try:
        if not reversal.obstacles and write(draft, user, reversal.writes, Origin.RESTORE).batch:
            messages.success(request, _("Discarded. The activity feed can undo this."))
            if needed := ", ".join(title(change.entry) for change in changes[1:]):
                messages.info(request, _("Brought back too, because it needs them: %(names)s.") % {"names": needed})
    except Refused as refusal:
        messages.error(request, worded(refusal))
    return back


def _with_deleted_needs(changes: list[RecordChange], uid: str) -> list[RecordChange]:
    """That record's change, then the deletions of whatever it used before."""
    deletions = {change.uid: change for change in changes if change.after is None and change.uid != uid}
    chosen = [change for change in changes if change.uid == uid]
    for change in chosen:
        for needed in change.kind.referenced(change.before):
            if needed in deletions:
                chosen.append(deletions.pop(needed))
    return chosen
