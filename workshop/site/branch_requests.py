"""Puts a request in the branch that its address names. Nothing else remembers a branch, so tabs cannot cross."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import is_valid_path, set_urlconf
from django.utils.encoding import escape_uri_path

from accounts.access.guards import on_team, team_only
from accounts.access.middleware import Handler
from workshop.pages.branch_links import BranchUrls, link_in, split_branch, works_in_branches
from workshop.pages.switching.closed import closed_branch
from workshop.store.branches.names import NoSuchBranch
from workshop.store.opening import draft_of


class BranchMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        name, page = split_branch(request.path_info)
        if "branch" in request.GET and works_in_branches(page) and on_team(request):
            asked = request.GET["branch"]
            return _moved(request, None if asked == "draft" else asked, page)
        if name is None:
            return self.get_response(request)
        if works_in_branches(page):
            return team_only(self._answer_inside)(request, name, page)
        # A call to the API must not be led into the draft. It names its branch in the query.
        if not page.startswith("/api/"):
            if is_valid_path(page):
                return _moved(request, None, page)
            if is_valid_path(f"{page}/"):
                return _moved(request, name, f"{page}/")
        raise Http404

    def _answer_inside(self, request: HttpRequest, /, name: str, page: str) -> HttpResponseBase:
        vars(request)["branch_name"] = name
        try:
            branch = draft_of(request).branch
        except NoSuchBranch:
            return _closed(request)
        assert branch
        if request.path_info != f"/b/{branch.name}{page}":
            return _moved(request, branch.name, page)
        # A page may outlive its branch, and a later one may take the name.
        drawn_in = request.headers.get("X-Branch") or request.POST.get("_branch")
        if drawn_in and drawn_in != str(branch.pk):
            return _closed(request, is_replaced=True)
        vars(request).update(urlconf=BranchUrls(branch.name), branch_number=str(branch.pk))
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """It may be merged or deleted while the request runs."""
        return _closed(request) if isinstance(error, NoSuchBranch) and hasattr(request, "urlconf") else None


def _closed(request: HttpRequest, *, is_replaced: bool = False) -> HttpResponse:
    """The answer is drawn outside the branch."""
    set_urlconf(None)
    return closed_branch(request, vars(request).pop("branch_name"), is_replaced=is_replaced)


def _moved(request: HttpRequest, branch_name: str | None, page: str) -> HttpResponse:
    query = request.GET.copy()
    if works_in_branches(page):
        query.pop("branch", None)
    url = link_in(branch_name, escape_uri_path(page)) + (f"?{query.urlencode()}" if query else "")
    return HttpResponseRedirect(url, preserve_request=request.method not in ("GET", "HEAD"))
