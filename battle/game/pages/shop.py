from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access.guards import signed_in, user_of, viewer_of
from battle.game.builds.details import with_details
from battle.game.builds.listings import listed_builds
from battle.game.ladder.advice import advice_on
from battle.game.ladder.sparring import DUELS_A_PAIR, in_slices
from battle.game.ladder.usage.census import ladder_usage
from battle.game.ladder.usage.figures import FEWEST_PLAYERS
from battle.game.pages.actions import action, announce, back
from battle.game.shop.buying import buy
from battle.game.shop.facts import facts_of, key_facts
from battle.game.shop.items import Inventory, Item, Offer, item_or_404
from battle.models.builds import fighter_of
from workshop.content.catalogue import Catalogue
from workshop.content.kinds import KINDS
from workshop.content.loadouts import ITEM_KINDS
from workshop.content.summaries import spell_summary
from workshop.content.trait_words import trait_lines
from workshop.pages.paging import uncounted_page
from workshop.store.releases.current import ReleasedContent

PAGE_SIZE = 36
BUILDS_SHOWN = 8
WITHIN_REACH = "reach"


def inventory_of(request: HttpRequest) -> Inventory | None:
    return Inventory(viewer) if (viewer := viewer_of(request)) else None


def _offer(inventory: Inventory | None, item: Item) -> Offer:
    return inventory.offer(item) if inventory else Offer(item, owned=False, needs_level=False, short=0)


def _summary(catalogue: Catalogue, item: Item) -> str:
    return spell_summary(catalogue, item.entry) if item.kind_key == "spell" else ""


@require_safe
def shop(request: HttpRequest) -> HttpResponse:
    """Visitors see it too, as the list of everything in the game."""
    catalogue, inventory = ReleasedContent.current().catalogue, inventory_of(request)
    shelf, search = request.GET.get("shelf"), request.GET.get("q", "")[:100]
    if shelf in ITEM_KINDS or not inventory:
        shelf = shelf if shelf in ITEM_KINDS else ITEM_KINDS[0]
        every = catalogue.every(shelf)
        stock = [(shelf, entry) for entry in (catalogue.search(shelf, search, len(every)) if search else every)]
    else:
        shelf = WITHIN_REACH
        stock = [(kind, entry) for kind in ITEM_KINDS for entry in catalogue.every(kind) if inventory.can_buy(entry)]
    stock.sort(key=lambda found: (found[1]["unlock_level"], found[1]["price"]))
    page = uncounted_page(
        request, PAGE_SIZE, lambda start, count: [Item(*found) for found in stock[start : start + count]]
    )
    cards = [
        (
            _offer(inventory, item),
            _summary(catalogue, item),
            key_facts(catalogue, item),
            trait_lines(catalogue, item.kind_key, item.entry),
        )
        for item in page.rows
    ]
    context = {"kinds": [KINDS[key] for key in ITEM_KINDS], "shelf": shelf, "search": search, "page": page}
    context |= {"cards": cards, "fighter": fighter_of(viewer_of(request))}
    return render(request, "battle/game/shop/shop.html", context)


@require_safe
def item_page(request: HttpRequest, kind: str, item_id: str) -> HttpResponse:
    release = ReleasedContent.current()
    item = item_or_404(release.catalogue, kind, item_id)
    context: dict[str, object] = {
        "item": item,
        "offer": _offer(inventory_of(request), item),
        "summary": _summary(release.catalogue, item),
        "traits": trait_lines(release.catalogue, item.kind_key, item.entry),
        "fighter": fighter_of(viewer_of(request)),
        "facts": facts_of(release.catalogue, item),
        "cards": with_details(listed_builds([item.uid], "rating", 0, BUILDS_SHOWN), release),
    }
    usage = ladder_usage()
    rates = usage.of(item.kind_key, item.uid).rates
    context |= {"rates": rates, "lean": rates and usage.lean(rates), "fewest": FEWEST_PLAYERS}
    return render(request, "battle/game/shop/item.html", context)


@signed_in
@require_safe
@in_slices
def advice(request: HttpRequest, kind: str, item_id: str) -> HttpResponse:
    """It takes simulating, so pages ask for it once they have loaded."""
    catalogue = ReleasedContent.current().catalogue
    item = item_or_404(catalogue, kind, item_id)
    context = {
        "item": item,
        "advice": advice_on(request, catalogue, item),
        "owned": Inventory(user_of(request)).owns(item.entry),
        "brief": "brief" in request.GET,
        "duels": DUELS_A_PAIR,
    }
    return render(request, "battle/game/shop/advice.html", context)


@action
def buy_item(request: HttpRequest, kind: str, item_id: str) -> HttpResponse:
    catalogue = ReleasedContent.current().catalogue
    item = item_or_404(catalogue, kind, item_id)
    gains = buy(user_of(request), catalogue, item, request.POST.get("price"))
    announce(request, gains, _("Bought %(item)s") % {"item": item.title})
    return back(request) if "stay" in request.POST else redirect(item.url)
