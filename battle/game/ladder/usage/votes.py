"""A mean in which players are the samples, since one player's matches are much alike."""

import math
from dataclasses import dataclass, replace

from battle.simulator.scores import Z_95, Estimate

FULL_SAY = 10
"""A player's say grows with their matches, up to this many. Else all who lose once and switch would sink it."""


@dataclass(slots=True)
class Votes:
    players: int = 0
    say: float = 0
    said: float = 0
    # The sums of say² times the share's 0th, 1st and 2nd power, from which the spread follows.
    squares: float = 0
    squares_said: float = 0
    squares_said_twice: float = 0

    def add(self, share: float, matches: int) -> None:
        say = min(matches, FULL_SAY)
        self.players += 1
        self.say += say
        self.said += say * share
        self.squares += say * say
        self.squares_said += say * say * share
        self.squares_said_twice += say * say * share * share

    def among(self, everyone: "Votes") -> "Votes":
        """With a share of 0 from each of the others."""
        return replace(self, players=everyone.players, say=everyone.say, squares=everyone.squares)

    def estimate(self) -> Estimate:
        """The interval comes from how players differ. Voters added at each end keep a like-minded few unsure."""
        value, added, their_say = self.said / self.say, Z_95**2 / 2, self.squares / self.say
        say = self.say + 2 * added * their_say
        middle = (self.said + added * their_say) / say
        spread = self.squares_said_twice - 2 * middle * self.squares_said + middle**2 * self.squares
        spread += added * their_say**2 * (middle**2 + (1 - middle) ** 2)
        margin = Z_95 * math.sqrt(spread) / say
        return Estimate(value, max(0, min(value, middle - margin)), min(1, max(value, middle + margin)))
