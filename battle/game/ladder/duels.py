"""The duels of a stored match, as one side saw them."""

from dataclasses import dataclass

from battle.engine.constants import TICKS_PER_SECOND, Outcome
from battle.models import Match
from battle.models.matches import Result


@dataclass(frozen=True)
class Duel:
    index: int
    result: Result
    seconds: float
    own_hp: float
    other_hp: float
    stopped: bool
    """By the work budget. It is stored as a draw."""
    endless_waves: int | None
    """How many it cleared, if it reached the endless run."""


def duels_of(match: Match, challenger: bool = True) -> list[Duel]:
    own, other = (Outcome.A_WINS, Outcome.B_WINS) if challenger else (Outcome.B_WINS, Outcome.A_WINS)
    results = {own: Result.WIN, other: Result.LOSS, Outcome.DRAW: Result.DRAW}
    return [
        Duel(
            index,
            results[duel["outcome"]],
            duel["ticks"] / TICKS_PER_SECOND,
            duel["hp"][own],
            duel["hp"][other],
            duel.get("stopped", False),
            duel.get("endless_waves"),
        )
        for index, duel in enumerate(match.duels)
    ]


def stopped_in(match: Match) -> int:
    return sum(duel.stopped for duel in duels_of(match))


def result_of(margin: int) -> Result:
    return Result.WIN if margin > 0 else Result.LOSS if margin < 0 else Result.DRAW


def featured_duel(match: Match) -> int:
    """The closest duel that went the way of the match."""
    duels = duels_of(match)
    overall = result_of(sum((duel.result == Result.WIN) - (duel.result == Result.LOSS) for duel in duels))
    return min(duels, key=lambda duel: (duel.result != overall, abs(duel.own_hp - duel.other_hp))).index
