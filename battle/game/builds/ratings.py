"""Players and builds are rated alike, by openskill's Plackett-Luce model."""

from dataclasses import dataclass

from openskill.models import PlackettLuce

from accounts.models import PlayerStats
from battle.models import PlayerBuild
from workshop.models.builds import STARTING_POINTS

MODEL = PlackettLuce()
POINTS_PER_ORDINAL = 25


@dataclass(frozen=True)
class Skill:
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @classmethod
    def of(cls, rated: PlayerStats | PlayerBuild) -> "Skill":
        if rated.rating_mu is None or rated.rating_sigma is None:
            return cls()
        return cls(rated.rating_mu, rated.rating_sigma)

    @property
    def points(self) -> int:
        """A cautious estimate, so that one lucky match does not top the board."""
        return max(0, round(STARTING_POINTS + POINTS_PER_ORDINAL * (self.mu - 3 * self.sigma)))

    def moved_to(self, points: int) -> "Skill":
        """As certain as before."""
        return Skill((points - STARTING_POINTS) / POINTS_PER_ORDINAL + 3 * self.sigma, self.sigma)

    def after(self, opponent: "Skill", margin: int) -> "Skill":
        """The margin is above zero for a win and zero for a draw."""
        return self.both_after(opponent, margin)[0]

    def both_after(self, opponent: "Skill", margin: int) -> tuple["Skill", "Skill"]:
        teams = [[MODEL.rating(skill.mu, skill.sigma)] for skill in (self, opponent)]
        [own], [other] = MODEL.rate(teams, ranks=[float(margin < 0), float(margin > 0)])
        return Skill(own.mu, own.sigma), Skill(other.mu, other.sigma)
