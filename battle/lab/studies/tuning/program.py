"""The cheapest round values that a linear model expects to put every build in the band."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from battle.lab.studies.tuning.levers import Lever
from battle.lab.studies.tuning.slopes import Values
from battle.lab.studies.tuning.standings import Floats

# Costs, where moving an ordinary number by one position costs 1.
EACH_NUMBER = 0.2
HOMEWARD = 0.2
REVERSING = 6
NEAR_THE_EDGE = 4
OUTSIDE = 60
"""This and NEAR_THE_EDGE are for a whole score."""

ROUNDING = 0.006
"""How much score a rounder value may cost."""
MOST_COUNTED = 64
MOST_NODES = 300
"""A limit on time would make the answer depend on the machine."""


@dataclass
class CheapestChange:
    values: Values
    slopes: dict[Lever, Floats]
    excess: Floats
    """Measured at `values`."""
    response: Floats
    aim: tuple[float, float]
    safe: tuple[float, float]
    """Wider than the aim. No further number is spent on a build that is within it."""
    most_changes: int
    reach: float
    """How far from `values` the model is trusted."""
    caution: float
    """The cost of each position away from `values`, which have been measured."""

    def solve(self) -> Values:
        """Rounds a few levers at a time, the coarsest first, so that the others make up for it."""
        settled: dict[Lever, float] = {}
        positions = self._choose(settled)
        while positions:
            neat = {lever: self._rounded(lever, position) for lever, position in positions.items()}
            errors = {one: abs(one.position(neat[one]) - positions[one]) * self._power(one) for one in positions}
            coarsest = sorted(errors, key=errors.__getitem__, reverse=True)[: max(1, len(errors) // 4)]
            settled |= {lever: neat[lever] for lever in coarsest}
            if errors[coarsest[0]] > ROUNDING * 3:
                positions = self._choose(settled)
            else:
                positions = self._positions([lever for lever in positions if lever not in settled], settled)
        return {lever: value for lever, value in settled.items() if value != lever.varied.value}

    def _choose(self, settled: Values) -> dict[Lever, float]:
        """Which further levers move, and where to."""
        levers = [lever for lever in self.slopes if lever not in settled]
        most = self.most_changes - sum(value != lever.varied.value for lever, value in settled.items())
        if len(levers) <= MOST_COUNTED:
            return self._positions(levers, settled, most)
        # Counting among so many would take minutes, so let all move and keep those that do most.
        effects = {one: abs(position) * self._power(one) for one, position in self._positions(levers, settled).items()}
        ranked = sorted(effects, key=effects.__getitem__, reverse=True)
        return self._positions([lever for lever in ranked[:most] if effects[lever] > ROUNDING], settled)

    def _power(self, lever: Lever) -> float:
        """The most score that one position moves."""
        return float(np.abs(self.response @ self.slopes[lever]).max()) + 1e-9

    def _here(self, lever: Lever) -> float:
        return lever.position_in(self.values)

    def _rounded(self, lever: Lever, position: float) -> float:
        if lever in self.values and abs(position - self._here(lever)) < 1e-6:
            return self.values[lever]
        return lever.rounded(position, min(ROUNDING / self._power(lever), 0.1))

    def _positions(self, levers: list[Lever], settled: Values, most: int | None = None) -> dict[Lever, float]:
        """Of those levers that move. Any other that is not settled goes back to today's value."""
        import highspy

        if not levers:
            return {}
        solver: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        solver.silent()
        for option, value in {"mip_max_nodes": MOST_NODES, "mip_rel_gap": 0.02}.items():
            solver.setOptionValue(option, value)

        def charge(cost: float, *amounts: Any) -> None:
            """For the largest of the amounts, if that is above 0."""
            paid = solver.addVariable(obj=cost)
            for amount in amounts:
                solver.addConstr(paid >= amount)

        free, used = {}, []
        for lever in levers:
            here, reach = self._here(lever), max(self.reach, abs(lever.home))
            low, high = min(0, max(lever.ends[0], here - reach)), max(0, min(lever.ends[1], here + reach))
            free[lever] = position = solver.addVariable(low, high)
            if most is not None:
                used.append(is_used := solver.addBinary(obj=EACH_NUMBER * lever.price))
                solver.addConstrs(position <= high * is_used, position >= low * is_used)
            home, usual = lever.home, lever.usual
            charge(lever.price * HOMEWARD, position, -position)
            charge(lever.price * (1 - HOMEWARD), position - max(0, home), min(0, home) - position)
            charge(lever.unusual_price, position - usual[1], usual[0] - position)
            if point := lever.turning_point:
                charge(REVERSING, position - point if point > 0 else point - position)
            charge(self.caution, position - here, here - position)
        if used:
            solver.addConstr(solver.qsum(used) <= most)
        moves = {one: one.position_in(settled) - self._here(one) for one in self.slopes}
        unmoved = 0.5 + self.response @ (self.excess + sum(self.slopes[one] * move for one, move in moves.items()))
        effects = self.response @ np.array([self.slopes[lever] for lever in free]).T
        columns = [position.index for position in free.values()]
        for start, row in zip(unmoved, effects.round(4), strict=True):
            score = solver.addVariable(-solver.inf, solver.inf)
            solver.addRow(start, start, len(columns) + 1, [*columns, score.index], [*-row, 1])
            charge(NEAR_THE_EDGE, score - self.aim[1], self.aim[0] - score)
            charge(OUTSIDE, score - self.safe[1], self.safe[0] - score)
        solver.run()
        found = solver.vals(list(free.values()))
        return {lever: float(position) for lever, position in zip(free, found, strict=True) if abs(position) > 1e-4}
