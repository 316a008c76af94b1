"""How much to take from which items, worked out on a table of scores without fighting again."""

import numpy as np

from battle.lab.studies.searching.mixes import Scores, most_varied

SLACK = 0.01
FIRST_STEP, GROWTH, MOST_STEPS = 0.03, 1.08, 22
ALIKE = 0.07


def handicaps(scores: Scores, holders: Scores, aims: Scores, preference: Scores, start: Scores) -> Scores:
    """For each row of `holders`, the log odds that builds with that item must lose for none to pass its aim.

    Each step takes from the one item that is furthest past it, so few change. Of items that go together, the
    preferred one answers.
    """
    taken, bounded = start.astype(float), scores.clip(0.01, 0.99)
    odds = np.log(bounded / (1 - bounded))
    # Taking from an item that every build holds would change nothing.
    loads = holders / aims[:, None] * (holders.min(axis=1) == 0)[:, None]
    for step in range(MOST_STEPS):
        burdens = (taken[:, None] * holders).sum(axis=0)
        table = (1 / (1 + np.exp(burdens[:, None] - burdens - odds))).round(4)
        mix = most_varied(table, loads[loads.max(axis=1) > 1], SLACK, {0.98: 15})
        excess = (loads * mix).sum(axis=1).round(3) - 1
        if excess.max() <= 0:
            break
        most_used = excess > max(0, excess.max() - ALIKE)
        taken[np.where(most_used, preference, -np.inf).argmax()] += FIRST_STEP * GROWTH**step
    return taken
