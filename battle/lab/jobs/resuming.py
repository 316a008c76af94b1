"""A study stores no state: any worker can pick it up by running it again on the answers so far."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from battle.lab.jobs.records import content_of
from battle.lab.jobs.rounds import RUNNABLES, Result, Round, Run
from battle.models import Job

MOST_PAUSED = 4


class Paused(NamedTuple):
    rounds: Run[Result]
    number: int
    current: Round


# Spares this process the rounds that it has already been through.
_paused: dict[tuple[int, datetime], Paused] = {}


def round_of(job: Job, number: int) -> Round:
    """Raises StopIteration, holding the result, if the study ends before that round."""
    key = job.pk, job.created_at
    paused = _paused.pop(key, None)
    if paused is None or paused.number > number:
        rounds = RUNNABLES[job.kind](job.settings).run(content_of(job))
        paused = Paused(rounds, 0, next(rounds))
    answers: dict[int, list[bytes]] = defaultdict(list)
    unseen = job.chunks.filter(round__gte=paused.number, round__lt=number).order_by("round", "place")
    for earlier, answer in unseen.values_list("round", "answer"):
        answers[earlier].append(bytes(answer))
    current = paused.current
    for of_round in answers.values():
        current = paused.rounds.send(of_round)
    _paused[key] = Paused(paused.rounds, paused.number + len(answers), current)
    for oldest in list(_paused)[:-MOST_PAUSED]:
        _paused.pop(oldest, None)
    return current
