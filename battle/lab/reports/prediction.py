"""What the last meta expects players to play, and where the ladder differs most."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, get_args

from django.db.models import QuerySet
from pydantic import BaseModel, Field

from battle.game.ladder.usage.figures import FEWEST_PLAYERS, Rates, Usage
from battle.game.ladder.usage.subjects import ARCHETYPE, UsageSubject, archetype_key
from battle.lab.jobs.records import content_of, jobs
from battle.lab.reports.meta.presenter import DEAD_BELOW
from battle.lab.studies import Meta
from battle.models import Job, JobStatus
from battle.simulator.scores import rate
from workshop.content.archetypes import action_ids
from workshop.content.catalogue import Catalogue
from workshop.content.loadouts import Loadout
from workshop.store.draft import Draft

SURPRISES_OF_ONE_TWIST = 3
SMALLEST_SURPRISE = 0.05

Twist = Literal["played_more", "played_less", "wins_more", "wins_less"]


class Predicted(BaseModel):
    share: float = Field(default=0, description="Of the meta's mix.")
    score: float | None = Field(default=None, description="Of the best build found with it, against the mix.")


@dataclass(frozen=True)
class Prediction:
    job: Job | None = None
    subjects: dict[tuple[str, str], Predicted] = field(default_factory=dict)
    """By a subject's kind and key."""

    def of(self, subject: UsageSubject) -> Predicted | None:
        """None if the meta did not weigh all of its items. An archetype that the meta passed over has no share."""
        weighed = all((item.kind_key, item.uid) in self.subjects for item in subject.items)
        return self.subjects.get((subject.kind, subject.key), Predicted() if weighed else None)


def metas_of(draft: Draft) -> QuerySet[Job]:
    """The newest first."""
    return jobs().filter(kind=Meta.key, branch=draft.branch, branch_name=draft.branch.name if draft.branch else "")


def prediction_for(draft: Draft) -> Prediction:
    job = metas_of(draft).filter(status=JobStatus.DONE).first()
    if not (job and job.result):
        return Prediction()
    frozen, subjects = content_of(job).draft, {}
    for path, row in job.result["items"].items():
        kind, _dot, key = path.partition(".")
        subjects[kind, frozen.entry(kind, key)["uid"]] = Predicted(share=row["share"], score=row["best_score"])
    actions = action_ids(frozen)
    # The report's archetypes bring the runners-up. Their shares are the mix's over again.
    for row in [*job.result["mix"], *({**row, "share": 0} for row in job.result["archetypes"])]:
        key = archetype_key(frozen, Loadout.of(row["loadout"]), actions)
        predicted = subjects.setdefault((ARCHETYPE, key), Predicted())
        predicted.share += row["share"]
        predicted.score = max(predicted.score or 0, row["score"])
    return Prediction(job, subjects)


@dataclass(frozen=True)
class Surprise:
    subject: UsageSubject
    twist: Twist
    gap: float
    """What is left of the difference beyond the interval."""
    rates: Rates | None
    predicted: Predicted


def surprises(released: Catalogue, usage: Usage, prediction: Prediction) -> list[Surprise]:
    """The biggest of each twist. What players do not have yet cannot surprise."""
    if usage.players < FEWEST_PLAYERS:
        return []
    found = []
    played = [(ARCHETYPE, key) for key in usage.uses.get(ARCHETYPE, ())]
    for kind, key in dict.fromkeys([*prediction.subjects, *played]):
        if (subject := UsageSubject.at(released, kind, key)) and (predicted := prediction.of(subject)):
            rates = usage.of(kind, key).rates
            gap, twist = max(_gaps(usage, rates, predicted))
            if gap >= SMALLEST_SURPRISE:
                found.append(Surprise(subject, twist, gap, rates, predicted))
    found.sort(key=lambda surprise: -surprise.gap)
    return [
        one
        for twist in get_args(Twist)
        for one in [one for one in found if one.twist == twist][:SURPRISES_OF_ONE_TWIST]
    ]


def _gaps(usage: Usage, rates: Rates | None, predicted: Predicted) -> Iterator[tuple[float, Twist]]:
    if not rates:
        yield predicted.share - rate(FEWEST_PLAYERS - 1, usage.players).high, "played_less"
        return
    yield rates.pick_rate.low - predicted.share, "played_more"
    yield predicted.share - rates.pick_rate.high, "played_less"
    # The ladder is not the mix, so scores compare only by their side: dead items should lose, and the mix's should not.
    if predicted.share:
        yield -usage.lean(rates), "wins_less"
    elif predicted.score is not None and predicted.score < DEAD_BELOW:
        yield usage.lean(rates), "wins_more"
