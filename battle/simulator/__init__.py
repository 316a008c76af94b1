"""The simulator's public face: content in, results and recordings out.

Everything takes a Library. A Catalogue is quickest, so gather from the draft first. Importing this compiles nothing.
"""

from battle.engine import ENGINE_VERSION
from battle.engine.constants import TICKS_PER_SECOND, Budget, EventKind, Outcome
from battle.simulator.duels import Matchup
from battle.simulator.dummy import DummyRun, Node, run_dummy
from battle.simulator.gauntlet import Gauntlet
from battle.simulator.readiness import SIMULATOR_READY
from battle.simulator.recordings import Recording
from battle.simulator.results import CURVE_SECONDS, Results
from battle.simulator.roster import Roster
from battle.simulator.sources import BUDGET_LABELS, A, B, BudgetOverrun, Source
from battle.simulator.tallies import TraitTally
from battle.simulator.warming import warm_up
from workshop.content.kinds import DEFAULT_MAP

__all__ = [
    "BUDGET_LABELS",
    "CURVE_SECONDS",
    "DEFAULT_MAP",
    "ENGINE_VERSION",
    "SIMULATOR_READY",
    "TICKS_PER_SECOND",
    "A",
    "B",
    "Budget",
    "BudgetOverrun",
    "DummyRun",
    "EventKind",
    "Gauntlet",
    "Matchup",
    "Node",
    "Outcome",
    "Recording",
    "Results",
    "Roster",
    "Source",
    "TraitTally",
    "run_dummy",
    "warm_up",
]
