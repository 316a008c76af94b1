"""Equilibria of a table of scores."""

from itertools import product
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
ITEM_STEPS = {0.4: 1, 0.5: 1, 0.58: 30}
BUILD_STEPS = {0.05: 1, 0.1: 1, 0.15: 1, 0.2: 3, 0.3: 1}
"""What a share costs past each of these. No item is called one that is in everything if a mix can avoid that."""


def equilibrium(scores: Scores) -> Scores:
    """The shares of the rows that do best against the column that does best against them."""
    solver, shares = _program(len(scores))
    worst = solver.addVariable(lb=0)
    for column in scores.T:
        solver.addConstr((shares * column).sum() >= worst)
    solver.maximize(worst)
    return _solved(solver, shares)


def most_varied(scores: Scores, holders: Scores, slack: float, item_steps: dict[float, int] = ITEM_STEPS) -> Scores:
    """Of the mixes that no row beats by more than `slack`, the one that leans least on any item or build.

    `holders` has a row for each item, with a 1 for each build that holds it.
    """
    solver, shares = _program(len(scores))
    for row in scores:
        solver.addConstr((shares * row).sum() <= 0.5 + slack)
    # Nobody plays a build that loses, however well it would hide in the average.
    for place in np.flatnonzero(scores @ softened(scores, slack) < 0.5 - slack * 3):
        solver.addConstr(shares[place] <= 0)
    cost = -(shares * scores.mean(axis=1)).sum() * 0.1
    for groups, steps in ((holders, item_steps), (np.eye(len(scores)), BUILD_STEPS)):
        for group, (step, price) in product(groups, steps.items()):
            excess = solver.addVariable(lb=0)
            solver.addConstr((shares * group).sum() - excess <= step)
            cost += excess * price
    solver.minimize(cost)
    return _solved(solver, shares)


def _program(count: int) -> tuple[Any, Any]:
    # Importing it takes a while, and only a running study needs it.
    import highspy

    solver = cast(Any, highspy).Highs()
    solver.silent()
    shares = solver.addVariables(count, lb=0)
    solver.addConstr(shares.sum() == 1)
    return solver, shares


def _solved(solver: Any, shares: Any) -> Scores:
    return _shares(np.maximum(solver.vals(shares), 0).round(6))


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
    return _shares(np.exp(logs - logs.max()))


def _shares(weights: Scores) -> Scores:
    shares: Scores = weights / weights.sum()
    return shares
