"""A player's own builds: their list and the buttons on each."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access.guards import signed_in, user_of
from battle.game.builds import keeping
from battle.game.builds.changes import news_of
from battle.game.builds.loadouts import Assembly, assemblies
from battle.game.edition import Edition
from battle.game.pages.actions import action, announce, back
from battle.game.shop.items import Collection
from battle.models import PlayerBuild


def own_build(request: HttpRequest, pk: int) -> PlayerBuild:
    return get_object_or_404(user_of(request).builds, pk=pk)


@signed_in
@require_safe
def my_builds(request: HttpRequest) -> HttpResponse:
    user, edition = user_of(request), Edition.current()
    collection = Collection(user)
    cards = [
        (build, assembly, assembly.problems(collection), bool(news_of(build, edition)))
        for build, assembly in assemblies(keeping.builds_of(user), edition)
    ]
    return render(request, "battle/game/builds/list.html", {"cards": cards, "most": keeping.MOST_BUILDS})


@action
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    user, edition = user_of(request), Edition.current()
    build, gains = keeping.copy_build(user, edition, get_object_or_404(keeping.visible_builds(user), pk=pk))
    announce(request, gains, _("Copied to your builds"))
    ready = build.active and not Assembly.of(build, edition).problems(Collection(user))
    return redirect("play" if ready else build)


@action
def share(request: HttpRequest, pk: int) -> HttpResponse:
    shared = request.POST.get("shared") == "yes"
    gains = keeping.share_build(user_of(request), Edition.current(), own_build(request, pk), shared)
    announce(request, gains, _("Shared in the gallery") if shared else _("Only you can see this build now"))
    return back(request)


@action
def activate(request: HttpRequest, pk: int) -> HttpResponse:
    keeping.activate_build(user_of(request), Edition.current(), own_build(request, pk))
    return redirect("play")


@action
def fit_own_items(request: HttpRequest, pk: int) -> HttpResponse:
    keeping.fit_own_items(user_of(request), Edition.current(), own_build(request, pk))
    messages.success(request, _("It now uses only what you own"))
    return back(request)


@action
def mark_seen(request: HttpRequest, pk: int) -> HttpResponse:
    build = own_build(request, pk)
    build.seen_release = Edition.current().number
    build.save(update_fields=["seen_release"])
    return back(request)


@action
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    keeping.delete_build(user_of(request), Edition.current(), own_build(request, pk))
    messages.success(request, _("Build deleted"))
    return redirect("my_builds")
