"""The ladder's field: the builds against which a build's page and the shop measure a loadout."""

from battle.game.builds.house import house_builds
from battle.game.builds.stored import is_whole
from battle.game.shop.items import Inventory
from battle.models import PlayerBuild
from battle.models.builds import visible_builds
from workshop.content.catalogue import Catalogue
from workshop.content.loadouts import Loadout, is_legal

HOUSE_BUILDS, FIGHTERS = 24, 8
LOOKED_AT = 40


def ladder_field(catalogue: Catalogue) -> dict[Loadout, PlayerBuild]:
    """The highest-rated house builds and shared fighters that may fight, each loadout once. Empty without a map."""
    field: dict[Loadout, PlayerBuild] = {}
    if not catalogue.every("map"):
        return field

    house = house_builds().order_by("-rating", "pk")
    fighters = visible_builds(None).select_related("owner__stats").filter(defends_at__isnull=False)
    for builds, most in ((house, HOUSE_BUILDS), (fighters.order_by("-defends_at", "-pk"), FIGHTERS)):
        full = len(field) + most
        for build in builds[:LOOKED_AT]:
            if len(field) < full and is_whole(catalogue, build.loadout):
                loadout = Loadout.from_stored(catalogue, build.loadout)
                usable = Inventory(build.owner).owns if build.owner and loadout not in field else None
                if is_legal(catalogue, loadout, usable=usable):
                    field.setdefault(loadout, build)
    return field
