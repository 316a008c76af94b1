"""The questions that the lab can answer."""

from battle.lab.jobs.rounds import RUNNABLES
from battle.lab.studies.base import Study
from battle.lab.studies.best import Best
from battle.lab.studies.forecast.study import Forecast
from battle.lab.studies.gauntlet import ClearRates
from battle.lab.studies.matchup import LongMatchup
from battle.lab.studies.matrix import Matrix
from battle.lab.studies.meta.exploits import Exploits
from battle.lab.studies.meta.study import Meta
from battle.lab.studies.solve import Solve
from battle.lab.studies.sweep import Sweep
from battle.lab.studies.tuning.study import Tune
from battle.lab.studies.weights import Weights
from battle.models import Job

STUDIES: dict[str, type[Study]] = {
    study.key: study
    for study in (Meta, Matrix, Tune, Weights, Solve, Sweep, ClearRates, LongMatchup, Forecast, Best, Exploits)
}
RUNNABLES.update({key: study.model_validate for key, study in STUDIES.items()})


def study_of(job: Job) -> Study:
    return STUDIES[job.kind].model_validate(job.settings)


__all__ = [
    "STUDIES",
    "Best",
    "ClearRates",
    "Exploits",
    "Forecast",
    "LongMatchup",
    "Matrix",
    "Meta",
    "Solve",
    "Study",
    "Sweep",
    "Tune",
    "Weights",
    "study_of",
]
