from typing import Annotated, Any, Literal

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema

from accounts.access.guards import ANYONE_API
from accounts.players.schemas import Detail
from battle.previews import duels
from battle.previews.contents import CHOICE_HELP, ChosenContent
from battle.previews.figures import compared, seconds_allowed
from battle.previews.options import LARGEST_SEED
from battle.previews.scenes import scene_of
from battle.previews.staging import find_build
from battle.previews.subjects import content_for, subject_in
from battle.replays import duel_replay, presented
from battle.replays.limits import check_duels, simulating
from battle.simulator import DEFAULT_MAP, ENGINE_VERSION, Matchup, Results, scores
from battle.simulator.summaries import Summary
from workshop.api.branch_query import InBranch

router = Router(tags=["simulate"])
MOST_OVERRIDES = 100

Angle = Annotated[float, Field(ge=-1000, le=1000)]


class Simulation(Schema):
    model_config = {"extra": "forbid"}

    a: str = Field(
        description="A build's id, ~ and the number of a player's build, or a loadout's key.",
        examples=["default_blade"],
    )
    b: str = Field(examples=["default_blaster"])
    map: str = DEFAULT_MAP
    duels: int = Field(1000, ge=1, description="At most 20,000, or 2,000 without a token.")
    seed: int = Field(0, ge=0, le=LARGEST_SEED)
    angles: list[Angle] | None = Field(
        None, min_length=2, max_length=2, description="Launch angles in radians. Fights one duel, with A on the left."
    )
    overrides: dict[str, Any] = Field(
        {},
        max_length=MOST_OVERRIDES,
        description="Values by KIND.ID.FIELD or tuning.FIELD, for this request alone. Only the team may give any.",
        examples=[{"weapon.basic_blade.base_damage": 7}],
    )
    replay: Literal["typical", "closest", "lopsided", "none"] = "typical"
    against: str | None = Field(
        None, description=f"Also fights these duels, without the overrides, in {CHOICE_HELP}. Only for the team."
    )


class Interval(Schema):
    value: float
    low: float
    high: float


class Damage(Schema):
    kind: str
    id: str
    mean: float


class BudgetMet(Schema):
    budget: str
    side: Literal["a", "b"]
    kind: str
    id: str
    times: int


class OtherSide(Schema):
    content: str
    duels: int
    score: Interval
    change: Interval = Field(description="How much more A scores than there, duel by duel on the same seeds.")


class Simulated(Schema):
    duels: int = Field(description="Those fought: fewer than were asked for if the request's time ran out.")
    complete: bool
    a_wins: int
    b_wins: int
    draws: int
    stopped: int = Field(description="How many of the draws are duels that the work budget stopped undecided.")
    score: Interval = Field(description="A's (wins + draws ÷ 2) ÷ duels, with its 95% interval.")
    mean_seconds: float
    ticks: int
    damage_taken: dict[Literal["a", "b"], list[Damage]]
    budgets: list[BudgetMet]
    content: str = Field(description=f"One of {CHOICE_HELP}.")
    against: OtherSide | None
    seed: int
    engine_version: int
    replay: dict[str, Any] | None = Field(description="In the format of docs/replays.md.")


@router.post("simulate", auth=ANYONE_API, response={200: Simulated, 403: Detail, 429: Detail})
def simulate(request: HttpRequest, asked: Simulation, where: Query[InBranch]) -> dict[str, Any]:
    """Fights two builds and gives a summary and one replay. The team gets the draft; everyone else the release."""
    check_duels(request, asked.duels)
    content = content_for(request) if where.branch is None else subject_in(ChosenContent.of(where.open(request)))
    if asked.against and not content.is_draft:
        raise PermissionDenied(_("Only the team may compare content."))
    if asked.overrides and not content.is_draft:
        raise PermissionDenied(_("Only the team may override values."))
    library = content.library
    for path, value in asked.overrides.items():
        library = library.with_value(path, value)
    scene = scene_of(library, [find_build(request, library, key) for key in (asked.a, asked.b)], asked.map)
    (a, b), summary, replay, against = scene.build_ids, Summary(), None, None
    with simulating(request) as threads:
        results = _fight(scene.matchup(), asked, threads)
        if asked.against:
            other = ChosenContent.named(asked.against)
            there = _fight(scene.matchup_in(other), asked, threads)
            against = {"content": other.key, **compared(results.scores, there.scores)}
        if pick := next((pick for pick in duels.picks(results) if pick.key == asked.replay), None):
            replay = duel_replay(
                scene.catalogue, a, b, map_id=asked.map, seed=asked.seed, index=pick.index, angles=asked.angles
            )
    summary.add(results)
    return {
        **summary.as_json(),
        "complete": bool(asked.angles) or len(results) == asked.duels,
        "score": scores.score(results.a_wins, results.draws, results.b_wins),
        "content": content.content,
        "against": against,
        "seed": asked.seed,
        "engine_version": ENGINE_VERSION,
        "replay": replay and presented(replay),
    }


def _fight(matchup: Matchup, asked: Simulation, threads: int) -> Results:
    if asked.angles:
        return matchup.record(asked.seed, angles=asked.angles).result
    return matchup.run(asked.duels, asked.seed, threads=threads, seconds=seconds_allowed(asked.duels))
