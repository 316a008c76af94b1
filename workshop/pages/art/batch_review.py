"""The review in which a batch of uploads is placed and applied."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.access.guards import team_only, user_of
from workshop.pages.art import uploads
from workshop.pages.art.matching import Matchers
from workshop.pages.posted import posted_bundle
from workshop.specs import Invalid
from workshop.specs.scalars import HASH
from workshop.specs.text import title
from workshop.store.opening import draft_of

MOST_SUGGESTED = 3000


@require_POST
@team_only
def review_uploads(request: HttpRequest) -> HttpResponse:
    unsent = request.POST.get("unsent", "").splitlines()
    try:
        if "files" not in request.FILES and not unsent:
            raise Invalid(_("Choose an image first."))
        bundle, matchers = posted_bundle(request), Matchers(draft_of(request))
        joins = "apart" not in request.POST
        review = uploads.review(draft_of(request), bundle, unsent, matchers, user_of(request), joins=joins)
        return _review_page(request, review, matchers)
    except Invalid as error:
        return render(request, "workshop/art/review.html", {"error": error}, status=422)


@require_POST
@team_only
def apply_uploads(request: HttpRequest) -> HttpResponse:
    files, digests, targets = (request.POST.getlist(name) for name in ("file", "digest", "target"))
    if not (len(files) == len(digests) == len(targets) and all(map(HASH.fullmatch, digests))):
        raise BadRequest("This is not a review's form.")
    review = uploads.UploadReview(list(map(uploads.UploadRow, files, digests, map(str.strip, targets))), [])
    count = uploads.apply(draft_of(request), review, user_of(request))
    if count is None:
        return _review_page(request, review, Matchers(draft_of(request)), status=422)
    if any(row.place and row.is_sound for row in review.rows):
        message = _("Places changed: %(count)d.")
    else:
        message = ngettext("%(count)d sprite was changed.", "%(count)d sprites were changed.", count)
    messages.success(request, message % {"count": count})
    return HttpResponseClientRedirect(reverse("art"))


@require_safe
@team_only
def upload_target(request: HttpRequest) -> HttpResponse:
    row = uploads.UploadRow(request.GET.get("file", ""), "", request.GET.get("target", "").strip())
    uploads.find_places(draft_of(request), [row], search=row.target)
    return render(request, "workshop/art/review.html#target", {"place": row.place})


def _review_page(
    request: HttpRequest, review: uploads.UploadReview, matchers: Matchers, status: int = 200
) -> HttpResponse:
    suggestions = {
        medium.folder: [(key, title(names)) for key, names in matchers[medium].titles(MOST_SUGGESTED)]
        for medium in {row.medium for row in review.rows}
    }
    placed = sum(bool(row.place) for row in review.rows)
    context = {"review": review, "suggestions": suggestions, "placed": placed, "failed": status != 200}
    return render(request, "workshop/art/review.html", context, status=status)
