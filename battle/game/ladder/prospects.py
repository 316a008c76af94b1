"""What a build beats in the ladder's field, and what beats it."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from django.http import Http404, HttpRequest

from battle.game.builds.stored import is_whole
from battle.game.ladder.field import ladder_field
from battle.game.ladder.sparring import seed_against, sparring
from battle.models import PlayerBuild
from battle.replays import Document, duel_replay
from battle.replays.limits import SINGLE_FIGHT, simulating
from battle.simulator.scores import Estimate, mean_score
from workshop.content.catalogue import Catalogue
from workshop.content.loadouts import Loadout


class Edge(StrEnum):
    BEATS = "beats"
    LOSES = "loses"
    CLOSE = "close"
    """Chance alone could explain the score."""


@dataclass(frozen=True)
class Meeting:
    rival: PlayerBuild
    score: Estimate

    @property
    def edge(self) -> Edge:
        if not self.score.excludes(0.5):
            return Edge.CLOSE
        return Edge.BEATS if self.score.value > 0.5 else Edge.LOSES


@dataclass(frozen=True)
class Prospects:
    score: Estimate
    meetings: list[Meeting]
    """The build's best first."""


def prospects_of(request: HttpRequest, catalogue: Catalogue, build: PlayerBuild) -> Prospects | None:
    """None if the release lacks some of the build, or the field holds no other loadout. Raises Busy, Unfinished."""
    if not is_whole(catalogue, build.loadout):
        return None
    loadout, field = Loadout.from_stored(catalogue, build.loadout), ladder_field(catalogue)
    field.pop(loadout, None)
    if not field:
        return None
    with sparring(request, catalogue) as duels:
        scores = duels.scores(loadout, list(field))
    meetings = [Meeting(rival, mean_score(row)) for rival, row in zip(field.values(), scores, strict=True)]
    return Prospects(mean_score(scores), sorted(meetings, key=lambda meeting: -meeting.score.value))


def typical_duel(request: HttpRequest, catalogue: Catalogue, build: PlayerBuild, rival: PlayerBuild) -> Document:
    """One of the duels behind their score, that ended as most did. Raises Busy."""
    if not (catalogue.every("map") and is_whole(catalogue, build.loadout) and is_whole(catalogue, rival.loadout)):
        raise Http404
    a, b = build.as_entry(catalogue, "challenger"), rival.as_entry(catalogue, "defender")
    with sparring(request, catalogue, sliced=False) as duels:
        [scores] = duels.scores(Loadout.of(a), [Loadout.of(b)])
    endings, counts = np.unique(scores, return_counts=True)
    index = int(np.argmax(scores == endings[counts.argmax()]))
    with simulating(request, SINGLE_FIGHT):
        return duel_replay(catalogue, a, b, map_id=duels.map_of(index), seed=seed_against(Loadout.of(b)), index=index)
