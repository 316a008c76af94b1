"""The list of branches, where they are started."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access.guards import team_only, user_of
from accounts.access.returning import next_url
from workshop.specs import Invalid
from workshop.store.branches.names import create_branch, open_branches
from workshop.store.opening import draft_of


@team_only
def branches(request: HttpRequest) -> HttpResponse:
    name, error, back = request.POST.get("name", ""), "", next_url(request, "activity")
    if request.method == "POST":
        try:
            return redirect(f"/b/{create_branch(draft_of(request), user_of(request), name).name}{back}")
        except Invalid as refusal:
            error = str(refusal)
    context = {"branches": open_branches(), "name": name, "error": error, "next": back}
    return render(request, "workshop/branches/list.html", context, status=422 if error else 200)
