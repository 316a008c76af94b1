from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.players import wallet
from accounts.players.phrases import phrase
from accounts.players.progress import bump
from accounts.players.refusals import NotAllowed
from battle.game.rewards.deeds import PURCHASE
from battle.game.rewards.earnings import Gains, earning
from battle.game.shop.items import Inventory, Item
from battle.models import Unlock
from workshop.content.catalogue import Catalogue


def buy(user: User, catalogue: Catalogue, item: Item, price_seen: str | None = None) -> Gains:
    entry, words = item.entry, {"item": item.title, "level": item.entry["unlock_level"]}
    with earning(user, catalogue) as earnings:
        offer = Inventory(user).offer(item)
        if offer.owned:
            raise NotAllowed(_("You already own %(item)s.") % words)
        if offer.needs_level:
            raise NotAllowed(_("%(item)s unlocks at level %(level)s.") % words)
        if price_seen not in (None, item.price):
            raise NotAllowed(_("The price of %(item)s has just changed. Nothing was bought.") % words)
        reason = phrase(gettext_lazy("Bought %(item)s"), item=lambda: item.title)
        wallet.charge(user, f"item:{item.uid}", reason, {entry["price_resource"]: entry["price"]})
        Unlock.objects.create(user=user, kind=item.kind_key, uid=item.uid)
        bump(user, items_collected=1)
        earnings.count(PURCHASE)
    return earnings.gains
