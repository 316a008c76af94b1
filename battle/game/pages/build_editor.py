"""The designers' loadout editor and preview, over the release and what a player owns."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.access.guards import signed_in, user_of
from accounts.players.refusals import NotAllowed
from battle.game.builds.details import LoadoutDetails
from battle.game.builds.fitting import blank_loadout, equipped, patched
from battle.game.builds.keeping import own_build, save_build
from battle.game.builds.versions import Clashing, fields_of, version_of
from battle.game.shop.items import Inventory, item_at
from battle.models import PlayerBuild
from battle.models.builds import LONGEST_NAME, LONGEST_NOTE
from workshop.content.kinds import KINDS
from workshop.pages.loadouts.editor import LoadoutEditor, read_loadout
from workshop.pages.loadouts.views import refreshed
from workshop.specs import Invalid
from workshop.store.releases.current import ReleasedContent
from workshop.store.renames import with_present_ids


@signed_in
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def editor(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    release = ReleasedContent.current()
    if request.method == "POST":
        return _save(request, release, pk)
    build = PlayerBuild() if pk is None else own_build(user_of(request), pk)
    catalogue, inventory = release.catalogue, Inventory(user_of(request))
    if build.pk:
        loadout = patched(build.loadout, catalogue, lambda entry: True)
    else:
        loadout = blank_loadout(catalogue, inventory.owns)
    baseline = loadout.values if build.pk else None
    if (item := item_at(catalogue, request.GET.get("with", ""))) and inventory.owns(item.entry):
        loadout = equipped(loadout, catalogue, item, inventory.owns, request.GET.get("place", ""))
    context = {
        "build": build,
        "version": version_of(fields_of(build)) if build.pk else None,
        "removed": LoadoutDetails.of(build, release).removed if build.pk else (),
        "loadout": LoadoutEditor(catalogue, loadout, reverse("player_loadout"), inventory.uids(catalogue)),
        "kind": KINDS["build"],
        "baseline": baseline,
        "longest": {"name": LONGEST_NAME, "note": LONGEST_NOTE},
    }
    return render(request, "battle/game/builds/edit.html", context)


def _save(request: HttpRequest, release: ReleasedContent, pk: int | None) -> HttpResponse:
    """A refusal redraws only its message, so that the form keeps what was typed."""
    user, form = user_of(request), request.POST
    if pk is None or "as_new" in form:
        build = PlayerBuild()
    elif "version" in form and not user.builds.filter(pk=pk).exists():
        context = {"refusal": _("That build has been deleted."), "deleted": True}
        return render(request, "battle/game/builds/refusal.html", context, status=409)
    else:
        build = own_build(user, pk)
    try:
        values = with_present_ids(release.catalogue, KINDS["build"], read_loadout(form))
        typed = form.get("name", ""), form.get("note", ""), values
        merged = save_build(
            user, release, build, *typed, version=form.get("version"), overrule=form.get("overrule", "")
        )
    except (Invalid, NotAllowed) as refusal:
        status = 409 if isinstance(refusal, Clashing) else 422
        return render(request, "battle/game/builds/refusal.html", {"refusal": refusal}, status=status)
    messages.success(request, _("Saved, together with the changes made elsewhere") if merged else _("Build saved"))
    return HttpResponseClientRedirect(build.get_absolute_url())


@signed_in
@require_POST
def refresh(request: HttpRequest) -> HttpResponse:
    catalogue = ReleasedContent.current().catalogue
    return refreshed(request, catalogue, Inventory(user_of(request)).uids(catalogue))
