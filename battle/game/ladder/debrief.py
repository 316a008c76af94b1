"""Why a match went the way it did, in a few sentences."""

import math
from collections.abc import Iterator
from statistics import mean

from django.utils.translation import gettext as _

from battle.game.builds.details import LoadoutDetails
from battle.game.ladder.history import Played
from battle.game.ladder.matchmaking import PAIR_LIMIT
from battle.models import MatchSide
from battle.models.matches import Result
from battle.simulator import A, Source
from workshop.content.catalogue import Catalogue
from workshop.content.waves import endless_run, in_order
from workshop.specs.text import title

SURROUNDINGS = ("wall", "obstacle", "drain")
NOTABLE_PERCENT = 30
UNSPENT_SHARE = 0.25


def damage_of(side: MatchSide) -> dict[Source, float]:
    return {Source(A, kind, key): amount for kind, key, amount in side.damage}


def why_lost(played: Played, catalogue: Catalogue) -> list[str]:
    """The catalogue is that of the match's release. Empty if it was stopped, or won with no endless run after."""
    if (played.own.result == Result.WIN and played.endless_waves is None) or played.stopped:
        return []
    return [*_how_it_ended(played, catalogue), *_what_hurt(played, catalogue), *_what_to_try(played, catalogue)]


def _how_it_ended(played: Played, catalogue: Catalogue) -> Iterator[str]:
    if (depth := played.endless_waves) is not None:
        if ahead := endless_run(catalogue.tuning, in_order(catalogue))[depth:]:
            wave, strength = ahead[0]
            yield _("The endless run ended in wave %(number)s, %(name)s, with enemies %(percent)s%% stronger.") % {
                "number": played.own.score + 1,
                "name": title(wave),
                "percent": round(100 * (strength - 1)),
            }
    elif played.is_gauntlet:
        waves = in_order(catalogue)
        words = {"number": played.own.score + 1, "name": title(waves[min(played.own.score, len(waves) - 1)])}
        if played.own.result == Result.LOSS:
            yield _("You fell in wave %(number)s, %(name)s.") % words
        else:
            yield _("Time ran out in wave %(number)s, %(name)s.") % words
    elif lost := [duel.other_hp for duel in played.duels if duel.result == Result.LOSS]:
        yield _("In the duels you lost, your opponent kept %(hp)d HP on average.") % {"hp": math.ceil(mean(lost))}


def _what_hurt(played: Played, catalogue: Catalogue) -> Iterator[str]:
    damage = damage_of(played.own)
    if not (total := sum(damage.values())):
        return
    worst = max(damage, key=damage.__getitem__)
    if played.saw_the_fight:
        words = {"source": worst.damage_label(catalogue), "percent": round(100 * damage[worst] / total)}
        yield _("What hurt most: %(source)s, with %(percent)s%% of the HP you lost.") % words
    percent = round(100 * sum(amount for source, amount in damage.items() if source.kind in SURROUNDINGS) / total)
    if percent >= NOTABLE_PERCENT:
        advice = _("Walls, obstacles and idle drain took %(percent)s%%. Try a slower top or a more efficient shaft.")
        yield advice % {"percent": percent}


def _what_to_try(played: Played, catalogue: Catalogue) -> Iterator[str]:
    own = LoadoutDetails(catalogue, played.own.lineup.loadout)
    if not own.cards and catalogue.every("core"):
        yield _("You fought without spells. Add a core and a few cards in the editor.")
    elif (unspent := own.budget - own.points) > own.budget * UNSPENT_SHARE:
        yield _("Your build left %(points)s points of the budget unspent.") % {"points": unspent}


def why_unpaid(played: Played, catalogue: Catalogue) -> str:
    if played.match.counted:
        return _why_capped(played, catalogue) if played.own.capped else ""
    if played.stopped:
        return _why_stopped(played)
    if played.is_gauntlet:
        reason = _("Only the first %(count)d runs of a day pay for their waves. This one still counts for your best.")
        return reason % {"count": catalogue.tuning["paid_gauntlet_runs"]}
    reason = _("A pair of opponents counts %(count)d times a day, so this match changed no rating and paid nothing.")
    return reason % {"count": PAIR_LIMIT}


def _why_capped(played: Played, catalogue: Catalogue) -> str:
    if played.own.challenger:
        reason = _("Paid ladder matches a day: %(count)d. This one still counts for your rating and today's quests.")
        return reason % {"count": catalogue.tuning["paid_ladder_matches"]}
    reason = _("Paid defences a day: %(count)d. This one still counts for your rating.")
    return reason % {"count": catalogue.tuning["paid_defences"]}


def _why_stopped(played: Played) -> str:
    if played.is_gauntlet:
        reason = _(
            "This run was stopped in wave %(number)d, because the arena held too much to simulate. "
            "It set no record, paid nothing and used up none of today's paid runs."
        ) % {"number": played.own.score + 1}
    else:
        reason = _(
            "The arena held too much to simulate, which stopped %(stopped)d of the %(duels)d duels. "
            "So this match changed no rating and paid nothing."
        ) % {"stopped": played.stopped, "duels": len(played.duels)}
    return " ".join([reason, _("Fewer shots and summons at once avoid this.")])
