"""The top bar's list of branches, and the way from a page in one of them to the same page in another."""

from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import resolve, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access.guards import team_only
from accounts.access.returning import next_url, previous_url
from workshop.content.kinds import KINDS
from workshop.pages.branch_links import link_in, split_branch, works_in_branches
from workshop.store.branches.names import NoSuchBranch, listed_branches
from workshop.store.draft import Draft
from workshop.store.opening import draft_of, open_draft
from workshop.store.renames import present_id


@team_only
@require_safe
@never_cache
def menu(request: HttpRequest) -> HttpResponse:
    """Fetched as the menu opens, since colleagues change the list and scripts change the page's address."""
    page = previous_url(request, "activity")
    context = {
        "branches": listed_branches(),
        "current": split_branch(unquote(urlsplit(page).path))[0],
        "switch": reverse("switch_branch", query={"next": page}),
    }
    return render(request, "workshop/switching/choices.html", context)


@team_only
@require_safe
def switch(request: HttpRequest) -> HttpResponse:
    """`next` is a page of any branch. This leads to the same page here, or to the nearest that exists here."""
    draft, page = draft_of(request), next_url(request, "activity")
    parts = urlsplit(page)
    source_name, path = split_branch(unquote(parts.path))
    if not works_in_branches(path):
        return redirect("activity" if draft.branch else link_in(None, page))
    try:
        source = open_draft(source_name)
    except NoSuchBranch:
        source = draft
    found = resolve(path, settings.ROOT_URLCONF).kwargs
    kind, copied = found.get("kind"), QueryDict(parts.query).get("copy")
    if "job_id" in found and source.branch != draft.branch:
        # A report opens only where it was run.
        return redirect("lab")
    if "batch_id" in found and not draft.batches.filter(pk=found["batch_id"]).exists():
        return redirect("activity")
    if kind in KINDS and "uid" in found and not draft.revisions.filter(record_uid=found["uid"]).exists():
        return _to_list(request, kind)
    if kind in KINDS and (record_id := found.get("record_id", copied)):
        if (own_id := _id_in(draft, source, kind, record_id)) is None:
            return _to_list(request, kind)
        if own_id != record_id and copied:
            return redirect(reverse("record_new", args=[kind], query={"copy": own_id}))
        if own_id != record_id:
            return redirect("record_edit", kind, own_id)
    return redirect(link_in(draft.branch.name if draft.branch else None, page))


def _id_in(draft: Draft, source: Draft, kind: str, record_id: str) -> str | None:
    """The record may go by another id here, and its id may be another record's."""
    entry = source.get(kind, present_id(source, kind, record_id))
    twin = entry and draft.get(kind, entry["uid"], "uid")
    return twin["id"] if twin else None


def _to_list(request: HttpRequest, kind: str) -> HttpResponse:
    in_branch = draft_of(request).branch
    messages.info(
        request, _("That record is not in this branch.") if in_branch else _("That record is not in the draft.")
    )
    return redirect("record_list", kind)
