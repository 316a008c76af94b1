"""Builds and items measured against the ladder's field."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Schema
from pydantic import Field

from accounts.access.guards import ANYONE_API, signed_in, viewer_of
from accounts.players.schemas import Detail
from battle.game.api.schemas import Author, BuildLoadout
from battle.game.ladder.advice import Advice, Counsel, Refit, advice_on
from battle.game.ladder.prospects import Edge, prospects_of
from battle.game.ladder.sparring import DUELS_A_PAIR, in_slices
from battle.game.shop.items import item_or_404
from battle.models.builds import visible_builds
from workshop.store.releases.current import ReleasedContent

router = Router(tags=["builds"], auth=signed_in.api)


class Measured(Schema):
    """With its 95% interval."""

    value: float
    low: float
    high: float


class FieldRival(Schema):
    id: int = Field(validation_alias="rival.pk")
    name: str = Field(validation_alias="rival.title")
    author: Author | None = Field(validation_alias="rival.owner", description="Null for a house build.")
    score: Measured
    edge: Edge


class FieldScores(Schema):
    score: Measured | None = Field(description="Null if it has nobody to fight, or some of it has left the game.")
    duels_each: int
    rivals: list[FieldRival]


class BestPlace(Schema):
    loadout: BuildLoadout = Field(validation_alias="loadout.values")
    slot: int | None = Field(description="Of a card, from 1.")
    removed: list[str] = Field(description="KIND.ID of what makes way.")
    before: Measured
    after: Measured
    change: Measured

    @staticmethod
    def resolve_removed(refit: Refit) -> list[str]:
        return [item.path for item in refit.removed]


class ItemAdvice(Schema):
    verdict: Counsel
    detail: str
    refit: BestPlace | None = Field(description="Null unless the verdict is better, worse or unclear.")


@router.get("builds/{id}/field", response={200: FieldScores, 202: Detail, 429: Detail}, auth=ANYONE_API)
@in_slices
def against_the_field(request: HttpRequest, id: int) -> dict[str, object]:
    """A build's simulated score against the ladder's field, and against each build in it. On 202, ask again."""
    build = get_object_or_404(visible_builds(viewer_of(request)), pk=id)
    found = prospects_of(request, ReleasedContent.current().catalogue, build)
    return {"score": found and found.score, "duels_each": DUELS_A_PAIR, "rivals": found.meetings if found else []}


@router.get("me/advice/{kind}/{id}", response={200: ItemAdvice, 202: Detail, 404: Detail, 429: Detail})
@in_slices
def advice(request: HttpRequest, kind: str, id: str) -> Advice:
    """What a part, core or spell would do for your fighter against the ladder's field, in its best place.

    On 202, ask again.
    """
    catalogue = ReleasedContent.current().catalogue
    return advice_on(request, catalogue, item_or_404(catalogue, kind, id))
