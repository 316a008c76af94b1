from typing import Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Schema, Status
from pydantic import Field

from accounts.access.guards import ANYONE_API, signed_in, user_of, viewer_of
from accounts.players.locking import players_locked
from accounts.players.schemas import Closed, Detail
from battle.game.api.schemas import OwnBuild, SharedBuild, Slice, build_data
from battle.game.builds import keeping
from battle.game.builds.filters import Filters
from battle.game.builds.loadouts import Assembly
from battle.game.edition import Edition
from battle.game.pages.builds import own_build
from battle.game.shop.items import Collection
from battle.models import PlayerBuild
from workshop.content.kinds import KINDS

router = Router(tags=["builds"], auth=signed_in.api)
Data = dict[str, object]


class LoadoutChange(Closed):
    """Ids in the current release. What is left out stays as it is, or in a new build takes the default."""

    top_id: str | None = None
    weapon_id: str | None = None
    shaft_id: str | None = None
    chassis_id: str | None = None
    screw_id: str | None = None
    core_id: str | None = None
    deck: list[str | None] = []


class BuildFields(Closed):
    name: str | None = None
    note: str | None = None
    loadout: LoadoutChange | None = None
    shared: bool | None = None
    active: Literal[True] | None = Field(default=None, description="Makes it the build that you fight with.")


class NewBuild(BuildFields):
    name: str


class BuildChange(BuildFields):
    version: str | None = Field(
        default=None, description="As you read it. What was saved since then is kept, and a clash with it is 409."
    )


class GalleryQuery(Slice):
    part: str = Field(default="", max_length=100, description="KIND.ID, like weapon.basic_blade or spell.tide_orb.")
    element: str = Field(default="", max_length=100, description="Like tag:fire.")
    author: str = Field(default="", max_length=100, description="A user name.")
    house: bool = False
    sort: Literal["rating", "use", "date"] = "rating"


class Gallery(Schema):
    items: list[SharedBuild]


def _own(request: HttpRequest, build: PlayerBuild, edition: Edition) -> Data:
    return build_data(build, edition, Collection(user_of(request)))


def _apply(request: HttpRequest, build: PlayerBuild, change: BuildFields, version: str | None = None) -> Data:
    user, edition = user_of(request), Edition.current()
    with players_locked():
        if build.pk:
            keeping.refresh(build)
        values = None
        if change.loadout or not build.pk:
            before = Assembly.of(build, edition).values if build.pk else KINDS["build"].defaults
            values = {**before, **(change.loadout or LoadoutChange()).model_dump(exclude_unset=True)}
        name, note = (
            (build.name if change.name is None else change.name),
            (build.note if change.note is None else change.note),
        )
        keeping.save_build(user, edition, build, name, note, values, version=version)
        if change.shared is not None:
            keeping.share_build(user, edition, build, change.shared)
        if change.active:
            keeping.activate_build(user, edition, build)
    return _own(request, build, edition)


@router.get("builds", response=Gallery, auth=ANYONE_API)
def gallery(request: HttpRequest, query: Query[GalleryQuery]) -> Data:
    """Shared builds and house builds."""
    edition = Edition.current()
    filters = Filters(edition.catalogue, query.part, query.element, query.author, query.house, query.sort)
    return {"items": [build_data(build, edition) for build in filters.builds(query.offset, query.limit)]}


@router.get("builds/{id}", response=SharedBuild, auth=ANYONE_API)
def one_build(request: HttpRequest, id: int) -> Data:
    """A shared build, or one of your own."""
    return build_data(get_object_or_404(keeping.visible_builds(viewer_of(request)), pk=id), Edition.current())


@router.post("builds/{id}/copy", response={201: OwnBuild, 409: Detail})
def copy_build(request: HttpRequest, id: int) -> Status[Data]:
    """Makes a private copy. It can fight once you own all that is in it."""
    user, edition = user_of(request), Edition.current()
    build, _gains = keeping.copy_build(user, edition, get_object_or_404(keeping.visible_builds(user), pk=id))
    return Status(201, _own(request, build, edition))


@router.get("me/builds", response=list[OwnBuild])
def my_builds(request: HttpRequest) -> list[Data]:
    """All of your builds, the active one first."""
    user, edition = user_of(request), Edition.current()
    owned = Collection(user)
    return [build_data(build, edition, owned) for build in keeping.builds_of(user)]


@router.post("me/builds", response={201: OwnBuild, 409: Detail})
def create_build(request: HttpRequest, build: NewBuild) -> Status[Data]:
    """From what you own, within the point budget."""
    return Status(201, _apply(request, PlayerBuild(), build))


@router.patch("me/builds/{id}", response={200: OwnBuild, 409: Detail})
def change_build(request: HttpRequest, id: int, change: BuildChange) -> Data:
    """Changes what you send, all or nothing."""
    return _apply(request, own_build(request, id), change, change.version)


@router.delete("me/builds/{id}", response={204: None, 409: Detail})
def delete_build(request: HttpRequest, id: int) -> Status[None]:
    """Its matches stay in your history."""
    keeping.delete_build(user_of(request), Edition.current(), own_build(request, id))
    return Status(204, None)
