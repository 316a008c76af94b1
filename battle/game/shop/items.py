"""Parts, cores and spells, and who owns which."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse

from accounts.models import User
from accounts.models.prepared import Prepared, Slot
from accounts.players import wallet
from battle.models import Unlock
from workshop.content.catalogue import Catalogue, Entry
from workshop.content.kinds import KINDS, Kind
from workshop.content.loadouts import ITEM_KINDS, Usable, is_free
from workshop.specs.text import title


@dataclass(frozen=True)
class Item:
    kind_key: str
    entry: Entry

    @property
    def kind(self) -> Kind:
        return KINDS[self.kind_key]

    @property
    def uid(self) -> str:
        return str(self.entry["uid"])

    @property
    def title(self) -> str:
        return title(self.entry)

    @property
    def path(self) -> str:
        return f"{self.kind_key}.{self.entry['id']}"

    @property
    def url(self) -> str:
        return reverse("item", args=[self.kind_key, self.entry["id"]])

    @property
    def price(self) -> str:
        """As a buyer's request repeats it, so that a release cannot change it under them."""
        return f"{self.entry['price']} {self.entry['price_resource']}"


def item_at(catalogue: Catalogue, path: str) -> Item | None:
    """The path is KIND.ID."""
    kind, _dot, item_id = path.partition(".")
    entry = catalogue.get(kind, item_id) if kind in ITEM_KINDS else None
    return Item(kind, entry) if entry else None


def item_or_404(catalogue: Catalogue, kind: str, item_id: str) -> Item:
    if (item := item_at(catalogue, f"{kind}.{item_id}")) is None:
        raise Http404
    return item


@dataclass(frozen=True)
class Offer:
    """An item as one player sees it."""

    item: Item
    owned: bool
    needs_level: bool
    short: int


def is_affordable(entry: Entry, level: int, balances: Mapping[str, int]) -> bool:
    return bool(0 < entry["price"] <= balances[entry["price_resource"]] and entry["unlock_level"] <= level)


@Prepared
def _bought(player: Slot) -> QuerySet[Unlock, str]:
    return Unlock.objects.filter(user=player).values_list("uid", flat=True)


def owned_by(player: UUID, level: int) -> Usable:
    """Whatever is free at their level, and what they bought, which is read when it is first needed."""
    bought = cache(lambda: set(_bought(player)))
    return lambda entry: is_free(entry, level) or entry["uid"] in bought()


class Inventory:
    """What a player owns and can afford."""

    def __init__(self, user: User) -> None:
        self.user, self._level = user, user.stats.level
        self.owns = owned_by(user.pk, self._level)

    @cached_property
    def _balances(self) -> dict[str, int]:
        return wallet.balances(self.user)

    def uids(self, catalogue: Catalogue) -> set[str]:
        return {entry["uid"] for kind in ITEM_KINDS for entry in catalogue.every(kind) if self.owns(entry)}

    def can_buy(self, entry: Entry) -> bool:
        return is_affordable(entry, self._level, self._balances) and not self.owns(entry)

    def offer(self, item: Item) -> Offer:
        entry = item.entry
        short = max(0, entry["price"] - self._balances[entry["price_resource"]])
        return Offer(item, self.owns(entry), entry["unlock_level"] > self._level, short)
