from itertools import islice

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access.guards import signed_in, user_of
from accounts.models import Board
from accounts.players.boards.ranks import rank_on
from accounts.players.daily import next_reset, todays_login
from battle.game.builds.changes import news_of
from battle.game.builds.details import LoadoutDetails, with_details
from battle.game.builds.house import house_builds
from battle.game.ladder.history import history
from battle.game.pages.actions import action, announce
from battle.game.rewards.daily import claim_daily_reward, week_of
from battle.game.rewards.deeds import daily_amount
from battle.game.rewards.earnings import current_goals
from battle.game.rewards.goals import PlayerGoal
from battle.game.shop.items import Inventory
from battle.models import PlayerBuild
from battle.models.builds import fighter_of
from workshop.content.loadouts import Loadout, is_legal
from workshop.pages.paging import uncounted_page
from workshop.store.releases.current import ReleasedContent

NEXT_ACHIEVEMENTS = 3
FIRST_TOPS = 4
PAGE_SIZE = 60
RECENT_MATCHES = 4


def _goals(request: HttpRequest, release: ReleasedContent) -> list[PlayerGoal]:
    """The nearest to completion first, and those that are done last."""
    goals, gains = current_goals(user_of(request), release.catalogue)
    announce(request, gains)
    return sorted(goals, key=lambda goal: (goal.done, goal.entry["threshold"] - goal.progress, -goal.percent))


@signed_in
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user, release = user_of(request), ReleasedContent.current()
    goals, login, tuning = _goals(request, release), todays_login(user), release.catalogue.tuning
    inventory = Inventory(user)
    context: dict[str, object] = {
        "login": login,
        "tuning": tuning,
        "week": week_of(tuning, login.streak),
        "daily_amount": daily_amount(tuning, login.streak),
        "reset": next_reset(),
        "now": timezone.now(),
        "recent": history(user, 0, RECENT_MATCHES),
        "rank": rank_on(Board.RATING, user),
        "quests": [goal for goal in goals if goal.kind == "quest"],
        "achievements": [goal for goal in goals if goal.kind != "quest" and not goal.done][:NEXT_ACHIEVEMENTS],
    }
    if build := fighter_of(user):
        details = LoadoutDetails.of(build, release)
        context |= {"build": build, "details": details, "problems": details.problems(inventory)}
        context["changed"] = bool(news_of(build, release))
    else:
        context["first_tops"] = _first_tops(release, inventory)
    return render(request, "battle/game/play/home.html", context)


def _first_tops(release: ReleasedContent, inventory: Inventory) -> list[tuple[PlayerBuild, LoadoutDetails]]:
    """House builds that this player could fight with at once."""
    catalogue = release.catalogue
    owned = (
        build["uid"]
        for build in catalogue.every("build")
        if is_legal(catalogue, Loadout.of(build), usable=inventory.owns)
    )
    return with_details(house_builds().filter(house_uid__in=list(islice(owned, FIRST_TOPS))).order_by("pk"), release)


@action
def claim(request: HttpRequest) -> HttpResponse:
    announce(request, claim_daily_reward(user_of(request), ReleasedContent.current().catalogue), _("Daily reward"))
    return redirect("play")


@signed_in
@require_safe
def achievements(request: HttpRequest) -> HttpResponse:
    goals = [goal for goal in _goals(request, ReleasedContent.current()) if goal.kind == "achievement"]
    page = uncounted_page(request, PAGE_SIZE, lambda start, count: goals[start : start + count])
    context = {"page": page, "total": len(goals), "earned": sum(goal.done for goal in goals)}
    return render(request, "battle/game/play/achievements.html", context)
