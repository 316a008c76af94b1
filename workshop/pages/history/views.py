from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.access.guards import team_only, user_of
from workshop.content.kinds import kind_or_404
from workshop.models import Action, Origin
from workshop.pages.paging import page_of
from workshop.pages.posted import number_in
from workshop.store.history.feed import stories
from workshop.store.history.restoring import restore, reversal_of, undo
from workshop.store.history.revisions import changes_in, newest_of, newest_revisions
from workshop.store.opening import draft_of
from workshop.store.writing import Refused
from workshop.store.writing.wording import worded


@team_only
def record_history(request: HttpRequest, kind: str, uid: UUID) -> HttpResponse:
    draft = draft_of(request)
    newest = newest_of(draft, [str(uid)]).get(str(uid))
    if newest is None or newest.kind != kind:
        raise Http404
    page = page_of(
        request, draft.revisions.select_related("batch__user").filter(record_uid=uid).order_by("-version"), 30
    )
    context = {
        "kind": kind_or_404(kind),
        "entry": newest.values,
        "newest": newest,
        "deleted": newest.action == Action.DELETE,
        "page": page,
        "versions": zip(page, changes_in(draft, list(page)), strict=True),
    }
    return render(request, "workshop/history/record.html", context)


@team_only
def deleted_records(request: HttpRequest) -> HttpResponse:
    draft = draft_of(request)
    deletions = newest_revisions(draft).filter(action=Action.DELETE).select_related("batch__user")
    page = page_of(request, deletions.order_by("-batch", "pk"), 50)
    context = {"page": page, "deletions": list(zip(page, changes_in(draft, list(page)), strict=True))}
    return render(request, "workshop/history/deleted.html", context)


@team_only
@require_POST
def restore_version(request: HttpRequest, kind: str, uid: UUID, version: int) -> HttpResponse:
    draft = draft_of(request)
    revision = get_object_or_404(draft.revisions, kind=kind, record_uid=uid, version=version)
    seen = number_in(request.POST.get("seen")) or None
    try:
        written = restore(draft, user_of(request), revision, seen)
    except Refused as refusal:
        if refusal.problems[0].field == "version":
            stale = _("Nothing was restored, because someone saved this record meanwhile. Look it over and try again.")
            messages.error(request, stale)
        else:
            messages.error(request, worded(refusal))
    else:
        if written.batch:
            names = ", ".join(outcome.id for outcome in written.outcomes)
            messages.success(request, _("Restored: %(records)s.") % {"records": names})
        else:
            messages.info(request, _("The record already has these values."))
    return redirect("record_history", kind, uid)


@team_only
def batch_detail(request: HttpRequest, batch_id: int) -> HttpResponse:
    draft = draft_of(request)
    batch = get_object_or_404(draft.batches.select_related("user"), pk=batch_id)
    page = page_of(request, batch.revisions.order_by("pk"), 100)
    context = {"story": stories(draft, [batch])[0], "page": page, "changes": changes_in(draft, list(page))}
    return render(request, "workshop/history/batch.html", context)


@team_only
def undo_batch(request: HttpRequest, batch_id: int) -> HttpResponse:
    """One step, unless later work stands in the way: then it asks which should win."""
    draft = draft_of(request)
    user, batch = user_of(request), get_object_or_404(draft.batches, pk=batch_id)
    if request.method != "POST":
        # Changing the language, or signing in, comes back to the question's address.
        return redirect("batch", batch.pk)
    if batch.origin == Origin.DRAFT:
        messages.error(request, _("This came from the draft, so it is undone there."))
        return redirect("batch", batch.pk)
    later = request.POST.get("later")
    try:
        reversal = reversal_of(draft, user, batch, overwrite=later == "overwrite")
        if not reversal.is_clean and request.POST.get("token") != reversal.token:
            context = {
                "story": stories(draft, [batch])[0],
                "reversal": reversal_of(draft, user, batch) if later else reversal,
            }
            return render(request, "workshop/history/undo.html", context, status=409)
        made = undo(user, batch, reversal)
    except Refused as refusal:
        messages.error(request, worded(refusal))
        return redirect("batch", batch.pk)
    if made:
        count = len(reversal.writes)
        text = ngettext("Undid the changes to %(count)d record.", "Undid the changes to %(count)d records.", count)
        messages.success(request, text % {"count": count})
    else:
        messages.info(request, _("Nothing was left to undo."))
    for obstacle in reversal.obstacles[:3]:
        messages.warning(request, f"{obstacle.change.entry['id']}: {obstacle.message}")
    return redirect("activity")
