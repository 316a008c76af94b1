"""The questions that the lab can answer."""

from battle.lab.studies.base import Study
from battle.lab.studies.best import Best
from battle.lab.studies.gauntlet import ClearRates
from battle.lab.studies.matchup import LongMatchup
from battle.lab.studies.matrix import Matrix
from battle.lab.studies.solve import Solve
from battle.lab.studies.sweep import Sweep
from battle.lab.studies.weights import Weights

STUDIES: dict[str, type[Study]] = {
    study.key: study for study in (Matrix, Weights, Solve, Sweep, Best, ClearRates, LongMatchup)
}

__all__ = ["STUDIES", "Best", "ClearRates", "LongMatchup", "Matrix", "Solve", "Study", "Sweep", "Weights"]
