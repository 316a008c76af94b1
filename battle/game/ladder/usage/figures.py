"""What a count of the ladder's matches holds."""

from dataclasses import dataclass, field
from datetime import datetime

from pydantic import BaseModel, Field

from battle.simulator.scores import Estimate

FEWEST_PLAYERS = 5
"""With fewer there are no rates: they would say little, and could give a private build away."""


class Rates(BaseModel):
    players: int = Field(description="How many played it.")
    pick_rate: Estimate = Field(description="The share of a player's matches that had it, as a mean over all players.")
    win_rate: Estimate = Field(description="A mean over those who played it. A draw counts half.")


@dataclass(slots=True)
class WinRecord:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def picks(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.picks

    def add(self, other: "WinRecord") -> None:
        self.wins += other.wins
        self.draws += other.draws
        self.losses += other.losses


@dataclass(slots=True)
class SubjectUse:
    record: WinRecord = field(default_factory=WinRecord)
    """Every match alike, whoever played it. For the team only."""
    rates: Rates | None = None


class Usage(BaseModel):
    counted_at: datetime | None = None
    """None if it was counted just now."""
    players: int = 0
    total: SubjectUse = Field(default_factory=SubjectUse)
    uses: dict[str, dict[str, SubjectUse]] = {}
    """By a subject's kind and key."""

    def of(self, kind: str, key: str) -> SubjectUse:
        return self.uses.get(kind, {}).get(key) or SubjectUse()

    def lean(self, rates: Rates) -> float:
        """How far a win rate is surely above or below that of the whole ladder, which beats house builds too."""
        usual = self.total.rates.win_rate.value if self.total.rates else 0.5
        return max(0, rates.win_rate.low - usual) + min(0, rates.win_rate.high - usual)
