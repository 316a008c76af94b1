"""The designers' loadout editor and preview, over the release and what a player owns."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import signed_in, user_of
from accounts.refusals import NotAllowed
from battle.builds.keeping import save_build
from battle.builds.loadouts import Assembly, blank_loadout, patched, with_item
from battle.builds.views import own_build
from battle.models import PlayerBuild
from battle.models.builds import LONGEST_NAME, LONGEST_NOTE
from battle.play.edition import Edition
from battle.shop.items import Collection, item_at
from workshop.kinds import KINDS
from workshop.loadouts.editor import LoadoutEditor, read_loadout
from workshop.loadouts.views import refreshed
from workshop.specs import Invalid


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def editor(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    build = PlayerBuild() if pk is None else own_build(request, pk)
    edition = Edition.current()
    if request.method == "POST":
        return _save(request, edition, build)
    catalogue, collection = edition.catalogue, Collection(user_of(request))
    if build.pk:
        loadout = patched(build.loadout, catalogue, lambda entry: True)
    else:
        loadout = blank_loadout(catalogue, collection.owns)
    baseline = Assembly(catalogue, loadout).values if build.pk else None
    if (item := item_at(catalogue, request.GET.get("with", ""))) and collection.owns(item.entry):
        loadout = with_item(loadout, catalogue, item, collection.owns)
    values = Assembly(catalogue, loadout).values
    context = {
        "build": build,
        "removed": Assembly.of(build, edition).removed if build.pk else (),
        "loadout": LoadoutEditor(catalogue, values, reverse("player_loadout"), collection.uids(catalogue)),
        "kind": KINDS["build"],
        "baseline": baseline,
        "longest": {"name": LONGEST_NAME, "note": LONGEST_NOTE},
    }
    return render(request, "builds/edit.html", context)


def _save(request: HttpRequest, edition: Edition, build: PlayerBuild) -> HttpResponse:
    """A refusal redraws only its message, so that the form keeps what was typed."""
    form = request.POST
    try:
        save_build(user_of(request), edition, build, form.get("name", ""), form.get("note", ""), read_loadout(form))
    except (Invalid, NotAllowed) as refusal:
        return render(request, "builds/edit.html#refusal", {"refusal": refusal}, status=422)
    messages.success(request, _("Build saved"))
    return HttpResponseClientRedirect(build.get_absolute_url())


@signed_in
@require_POST
def refresh(request: HttpRequest) -> HttpResponse:
    catalogue = Edition.current().catalogue
    return refreshed(request, catalogue, Collection(user_of(request)).uids(catalogue))
