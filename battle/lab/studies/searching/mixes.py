"""Equilibria of a table of scores."""

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]


def equilibrium(scores: Scores) -> Scores:
    """The shares of the rows that do best against the column that does best against them."""
    # Importing it takes a while, and only a running study needs it.
    import highspy

    solver = highspy.Highs()
    solver.silent()
    shares, worst = solver.addVariables(len(scores), lb=0), solver.addVariable(lb=0)
    solver.addConstr(shares.sum() == 1)
    for column in scores.T:
        solver.addConstr((shares * column).sum() >= worst)
    solver.maximize(worst)
    found = np.maximum(solver.vals(shares), 0).round(6)
    return found / found.sum()


def softened(scores: Scores, tolerance: float) -> Scores:
    """The shares of players who cannot tell scores within about `tolerance` apart: the logit equilibrium."""
    logs = np.zeros(len(scores))
    shares = np.full(len(scores), 1 / len(scores))
    for _step in range(int(12 / tolerance)):
        ahead = _normal(logs * (1 - tolerance) + scores @ shares)
        logs = logs * (1 - tolerance) + scores @ ahead
        shares = _normal(logs)
    return shares


def _normal(logs: Scores) -> Scores:
    weights = np.exp(logs - logs.max())
    return weights / weights.sum()
