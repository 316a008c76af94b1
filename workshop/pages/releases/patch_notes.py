"""What anyone may read of a release."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.access.scripted import plain_answer
from workshop.models import Release
from workshop.pages.paging import page_of
from workshop.store.releases.current import current_release
from workshop.store.releases.notes import noticeable, patch_notes

RECORDS_A_PAGE = 200


def public_notes(request: HttpRequest, number: int | None = None) -> HttpResponse:
    release = current_release() if number is None else Release.objects.filter(number=number).first()
    if release is None:
        raise Http404
    page = page_of(request, noticeable(release), RECORDS_A_PAGE)
    context = {
        "release": release,
        "nearby": Release.objects.filter(number__lte=release.number + 10).order_by("-number")[:21],
        "page": page,
    }
    return render(request, "workshop/patch_notes/page.html", context)


def notes_file(request: HttpRequest, number: int, language: str) -> HttpResponse:
    notes = patch_notes(get_object_or_404(Release, number=number))
    if language not in notes:
        raise Http404
    return plain_answer(notes[language])
