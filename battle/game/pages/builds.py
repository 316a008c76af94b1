"""A player's own builds: their list and the buttons on each."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access.guards import signed_in, user_of
from battle.game.builds import favourites, keeping
from battle.game.builds.changes import news_of
from battle.game.builds.details import LoadoutDetails, with_details
from battle.game.pages.actions import action, announce, back
from battle.game.shop.items import Inventory
from battle.models.builds import builds_of, visible_builds
from workshop.store.releases.current import ReleasedContent


@signed_in
@require_safe
def my_builds(request: HttpRequest) -> HttpResponse:
    user, release = user_of(request), ReleasedContent.current()
    inventory = Inventory(user)
    cards = [
        (build, details, details.problems(inventory), bool(news_of(build, release)))
        for build, details in with_details(builds_of(user), release)
    ]
    return render(request, "battle/game/builds/list.html", {"cards": cards, "most": keeping.MOST_BUILDS})


@action
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    user, release = user_of(request), ReleasedContent.current()
    build, gains = keeping.copy_build(user, release, get_object_or_404(visible_builds(user), pk=pk))
    announce(request, gains, _("Copied to your builds"))
    ready = build.active and not LoadoutDetails.of(build, release).problems(Inventory(user))
    return redirect("play" if ready else build)


@action
def share(request: HttpRequest, pk: int) -> HttpResponse:
    shared = request.POST.get("shared") == "yes"
    user = user_of(request)
    gains = keeping.share_build(user, ReleasedContent.current(), keeping.own_build(user, pk), shared)
    announce(request, gains, _("Shared in the gallery") if shared else _("Only you can see this build now"))
    return back(request)


@action
def favourite(request: HttpRequest, pk: int) -> HttpResponse:
    if request.POST.get("favourite") == "yes":
        favourites.mark_favourite(user_of(request), pk)
    else:
        favourites.unmark_favourite(user_of(request), pk)
    return back(request)


@action
def activate(request: HttpRequest, pk: int) -> HttpResponse:
    user = user_of(request)
    keeping.activate_build(user, ReleasedContent.current(), keeping.own_build(user, pk))
    return redirect("play")


@action
def fit_own_items(request: HttpRequest, pk: int) -> HttpResponse:
    user = user_of(request)
    keeping.fit_own_items(user, ReleasedContent.current(), keeping.own_build(user, pk))
    messages.success(request, _("It now uses only what you own"))
    return back(request)


@action
def mark_seen(request: HttpRequest, pk: int) -> HttpResponse:
    build = keeping.own_build(user_of(request), pk)
    build.seen_release = ReleasedContent.current().number
    build.save(update_fields=["seen_release"])
    return back(request)


@action
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    user = user_of(request)
    keeping.delete_build(user, ReleasedContent.current(), keeping.own_build(user, pk))
    messages.success(request, _("Build deleted"))
    return redirect("my_builds")
