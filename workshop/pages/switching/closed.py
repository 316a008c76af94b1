"""The answer at an address in a branch that has been merged or deleted."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access.returning import previous_url
from accounts.access.scripted import from_script, plain_answer
from workshop.specs.base import quoted
from workshop.store.branches.names import NoSuchBranch, last_merged


def closed_branch(request: HttpRequest, name: str, *, is_replaced: bool) -> HttpResponse:
    merged = None if is_replaced else last_merged(name)
    cause = str(NoSuchBranch(name))
    if merged:
        cause = _("The branch %(name)s has been merged into the draft.") % {"name": quoted(merged.name)}
    if is_replaced:
        cause = _("This page's branch is gone, and a new one is called %(name)s.") % {"name": quoted(name)}
    if from_script(request):
        advice = _("Nothing more can be saved in it. What you typed is still here.")
        return plain_answer(f"{cause} {advice}", 404)
    was_posted = request.method == "POST"
    page = previous_url(request, "activity") if was_posted else request.get_full_path()
    context = {
        "cause": cause,
        "merged": merged,
        "was_posted": was_posted,
        "sent": [
            (field, ", ".join(texts))
            for field, texts in request.POST.lists()
            if any(texts) and field not in ("csrfmiddlewaretoken", "_once", "_branch")
        ],
        "in_the_draft": reverse("switch_branch", query={"next": page}),
    }
    return render(request, "workshop/switching/closed.html", context, status=404)
