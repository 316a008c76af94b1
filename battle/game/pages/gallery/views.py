"""The list of shared builds, with its search and filters."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from accounts.access.guards import viewer_of
from battle.game.builds.details import with_details
from battle.game.builds.filters import Filters
from workshop.content.kinds import KINDS
from workshop.content.loadouts import ITEM_KINDS
from workshop.pages.paging import uncounted_page
from workshop.specs.enums import Element
from workshop.specs.text import title
from workshop.store.releases.current import ReleasedContent

PAGE_SIZE = 12
CHOICES_A_KIND = 50
TEXT_FILTERS = ("part", "element", "author", "sort", "q")


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    release, asked = ReleasedContent.current(), request.GET
    viewer = viewer_of(request)
    part, element, author, sort, search = (asked.get(name, "")[:120] for name in TEXT_FILTERS)
    marked_by = viewer if "favourites" in asked else None
    filters = Filters(release.catalogue, part, element, author, "house" in asked, sort, search, marked_by)
    page = uncounted_page(request, PAGE_SIZE, filters.builds)
    context = {
        "filters": filters,
        "page": page,
        "cards": with_details(page.rows, release),
        "marked": set(viewer.favourites.values_list("build", flat=True)) if viewer else (),
        "part_choices": _part_choices(filters),
        "elements": Element.values,
        "sorts": [("rating", _("Highest rated")), ("use", _("Most used")), ("date", _("Newest"))],
    }
    return render(request, "battle/game/gallery/gallery.html", context)


def _part_choices(filters: Filters) -> list[tuple[StrOrPromise, list[tuple[str, str]]]]:
    """In a large game only the first of each kind: every item's own page links to its builds."""
    groups, chosen = [], filters.item
    for kind in ITEM_KINDS:
        entries = filters.catalogue.every(kind)[:CHOICES_A_KIND]
        if chosen and chosen.kind_key == kind and chosen.entry not in entries:
            entries.append(chosen.entry)
        groups.append((KINDS[kind].plural, [(f"{kind}.{entry['id']}", title(entry)) for entry in entries]))
    return groups
