"""Cuts bouts into tasks and puts their results together again."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from battle.lab.jobs.bouts import Bout, Fight
from battle.lab.jobs.rounds import Result, Round, Run
from battle.simulator.roster import FOUGHT, Fought

# In duels. Each chunk costs a few milliseconds in the database, about what a hundred quick duels take.
LARGEST_CHUNK = 8000
SMALLEST_CHUNK = 500
SHARE_OF_THE_REST = 4


def split(bouts: Sequence[Bout]) -> list[list[Bout]]:
    """Chunks shrink toward the round's end, so that workers finish it together."""
    left = sum(bout.duels for bout in bouts)
    chunks: list[list[Bout]] = []
    room = 0
    for bout in bouts:
        first, end = bout.first, bout.first + bout.duels
        while first < end:
            if not room:
                chunks.append([])
                room = min(LARGEST_CHUNK, max(SMALLEST_CHUNK, left // SHARE_OF_THE_REST))
            duels = min(room, end - first)
            chunks[-1].append(replace(bout, first=first, duels=duels))
            first, room, left = first + duels, room - duels, left - duels
    return chunks


def fight(bouts: Sequence[Bout], so_far: Result | None, later: int) -> Run[list[Fought]]:
    """One round, which gives an array for each bout."""
    answers = yield Round([Fight(chunk) for chunk in split(bouts)], so_far, later)
    fought = np.frombuffer(b"".join(answers), FOUGHT)
    return np.split(fought, np.cumsum([bout.duels for bout in bouts])[:-1])
