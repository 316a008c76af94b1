"""What a gallery request asks for."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from accounts.folding import search_key
from accounts.models import User
from accounts.models.user import username_key
from accounts.players.search import named_like
from battle.game.builds.listings import HOUSE, SORT_COLUMNS, listed_builds
from battle.game.shop.items import Item, item_at
from battle.models import Listing, PlayerBuild
from workshop.content.catalogue import Catalogue
from workshop.specs.enums import Element

NOTHING = "nothing"
"""A key that no build is listed under."""
PLAYERS_FOUND = 8


@dataclass(frozen=True)
class Filters:
    catalogue: Catalogue
    part: str = ""
    """KIND.ID, of a part, core or spell."""
    element: str = ""
    author: str = ""
    house: bool = False
    sort: str = ""
    search: str = ""
    marked_by: User | None = None
    """For that player's favourites."""

    @cached_property
    def players(self) -> list[User]:
        """Those whom the search finds. It finds their builds too."""
        return named_like(User.objects.visible(), self.search, PLAYERS_FOUND)

    @property
    def item(self) -> Item | None:
        return item_at(self.catalogue, self.part)

    @property
    def order(self) -> str:
        return self.sort if self.sort in SORT_COLUMNS else "rating"

    def keys(self) -> list[str]:
        """From the fewest builds to the most."""
        keys = []
        if name := username_key(self.author).replace("\0", "").strip().removeprefix("@"):
            keys.append(str(User.objects.filter(username_key=name).values_list("pk", flat=True).first() or NOTHING))
        if self.house:
            keys.append(HOUSE)
        if self.part:
            keys.append(self.item.uid if self.item else NOTHING)
        if self.element:
            keys.append(self.element if self.element in Element.values else NOTHING)
        return keys

    def builds(self, start: int, count: int) -> list[PlayerBuild]:
        only = [Q(build__in=self.marked_by.favourites.values("build"))] if self.marked_by else []
        if key := search_key(self.search):
            named = PlayerBuild.objects.filter(shared_at__isnull=False, search_name__contains=key)
            theirs = Listing.objects.filter(key__in=[str(player.pk) for player in self.players])
            only.append(Q(build__in=named) | Q(build__in=theirs.values("build")))
        return listed_builds(self.keys(), self.order, start, count, *only)
