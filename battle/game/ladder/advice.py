"""What an item would do for a player's fighter against the ladder's field."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.access.guards import user_of
from battle.game.builds.fitting import placements
from battle.game.builds.stored import is_whole
from battle.game.ladder.field import ladder_field
from battle.game.ladder.sparring import sparring
from battle.game.shop.items import Item
from battle.models import PlayerBuild
from battle.models.builds import fighter_of
from battle.simulator.scores import Estimate, mean_score, paired_change
from workshop.content.catalogue import Catalogue
from workshop.content.loadouts import Loadout, flaws, is_legal


class Counsel(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    UNCLEAR = "unclear"
    """Chance alone could explain the change."""
    NO_FIGHTER = "no_fighter"
    NO_FIELD = "no_field"
    NO_SLOT = "no_slot"
    FITTED = "fitted"
    OVER_BUDGET = "over_budget"


@dataclass(frozen=True)
class Refit:
    """The fighter with the item in its best place, and what that does to its score."""

    loadout: Loadout
    place: str
    """As `placements` names it."""
    removed: list[Item]
    before: Estimate
    after: Estimate
    change: Estimate
    rivals: int

    @property
    def slot(self) -> int | None:
        """Of a card, from 1."""
        return int(self.place.partition("-")[2]) if self.place else None


@dataclass(frozen=True)
class Advice:
    verdict: Counsel
    detail: str
    fighter: PlayerBuild | None = None
    refit: Refit | None = None


def advice_on(request: HttpRequest, catalogue: Catalogue, item: Item) -> Advice:
    """For the signed-in player, as if they owned the item. Raises Busy and Unfinished."""
    if (fighter := fighter_of(user_of(request))) is None:
        return Advice(Counsel.NO_FIGHTER, _("You have no fighter yet."))
    if not is_whole(catalogue, fighter.loadout):
        return Advice(Counsel.NO_FIGHTER, _("Mend your fighter first: some of it has left the game."), fighter)
    now = Loadout.from_stored(catalogue, fighter.loadout)
    options = {place: it for place, it in placements(now, catalogue, item).items() if it != now}
    legal = {place: it for place, it in options.items() if is_legal(catalogue, it)}
    if not legal:
        return Advice(*_obstacle(catalogue, now, item, list(options.values())), fighter)
    if not (rivals := [rival for rival in ladder_field(catalogue) if rival != now]):
        return Advice(Counsel.NO_FIELD, _("There is nobody to fight yet."), fighter)
    with sparring(request, catalogue) as duels:
        place = list(legal)[duels.strongest(list(legal.values()), rivals)]
        before, after = (duels.scores(loadout, rivals).ravel() for loadout in (now, legal[place]))
    gone = Counter(now.items) - Counter(legal[place].items)
    removed = [Item(kind, catalogue.entry(kind, key)) for kind, key in gone.elements()]
    change = paired_change(after, before)
    refit = Refit(legal[place], place, removed, mean_score(before), mean_score(after), change, len(rivals))
    if not change.beyond_noise:
        return Advice(Counsel.UNCLEAR, _("No clear difference"), fighter, refit)
    if change.value > 0:
        return Advice(Counsel.BETTER, _("Makes your fighter stronger"), fighter, refit)
    return Advice(Counsel.WORSE, _("Makes your fighter weaker"), fighter, refit)


def _obstacle(catalogue: Catalogue, now: Loadout, item: Item, options: list[Loadout]) -> tuple[Counsel, str]:
    """Why none of the options may be fielded."""
    if (item.kind_key, item.entry["id"]) in now.items:
        return Counsel.FITTED, _("Already in your fighter.")
    if not options:
        return Counsel.NO_SLOT, _("Your fighter has no slot for a card. Give it a core first.")
    cheapest = min(options, key=lambda option: option.points(catalogue))
    if (over := cheapest.points(catalogue) - catalogue.tuning["point_budget"]) <= 0:
        return Counsel.NO_FIGHTER, " ".join(flaws(catalogue, cheapest))
    refusal = ngettext(
        "It would put your fighter %(count)s point over the budget.",
        "It would put your fighter %(count)s points over the budget.",
        over,
    )
    return Counsel.OVER_BUDGET, refusal % {"count": over}
