from typing import Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Schema, Status
from pydantic import Field

from accounts.access.guards import ANYONE_API, signed_in, user_of, viewer_of
from accounts.players.locking import players_locked
from accounts.players.schemas import Closed, Detail
from battle.game.api.schemas import Data, OwnBuild, SharedBuild, Slice, build_data
from battle.game.builds import favourites, keeping
from battle.game.builds.details import LoadoutDetails
from battle.game.builds.filters import Filters
from battle.game.shop.items import Inventory
from battle.models import PlayerBuild
from battle.models.builds import builds_of, visible_builds
from workshop.content.kinds import KINDS
from workshop.store.releases.current import ReleasedContent

router = Router(tags=["builds"], auth=signed_in.api)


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
    q: str = Field(default="", max_length=120, description="Any part of its name in any language, or of its author's.")
    sort: Literal["rating", "use", "date"] = "rating"


class Gallery(Schema):
    items: list[SharedBuild]


def _own(request: HttpRequest, build: PlayerBuild, release: ReleasedContent) -> Data:
    return build_data(build, release, Inventory(user_of(request)))


def _apply(request: HttpRequest, build: PlayerBuild, change: BuildFields, version: str | None = None) -> Data:
    user, release = user_of(request), ReleasedContent.current()
    with players_locked(user.pk):
        if build.pk:
            keeping.refresh(build)
        values = None
        if change.loadout or not build.pk:
            before = LoadoutDetails.of(build, release).loadout.values if build.pk else KINDS["build"].defaults
            values = {**before, **(change.loadout or LoadoutChange()).model_dump(exclude_unset=True)}
        name, note = (
            (build.name if change.name is None else change.name),
            (build.note if change.note is None else change.note),
        )
        keeping.save_build(user, release, build, name, note, values, version=version)
        if change.shared is not None:
            keeping.share_build(user, release, build, change.shared)
        if change.active:
            keeping.activate_build(user, release, build)
    return _own(request, build, release)


@router.get("builds", response=Gallery, auth=ANYONE_API)
def gallery(request: HttpRequest, query: Query[GalleryQuery]) -> Data:
    """Shared builds and house builds."""
    release = ReleasedContent.current()
    filters = Filters(release.catalogue, query.part, query.element, query.author, query.house, query.sort, query.q)
    return {"items": [build_data(build, release) for build in filters.builds(query.offset, query.limit)]}


@router.get("builds/{id}", response=SharedBuild, auth=ANYONE_API)
def one_build(request: HttpRequest, id: int) -> Data:
    """A shared build, or one of your own."""
    return build_data(get_object_or_404(visible_builds(viewer_of(request)), pk=id), ReleasedContent.current())


@router.post("builds/{id}/copy", response={201: OwnBuild, 409: Detail})
def copy_build(request: HttpRequest, id: int) -> Status[Data]:
    """Makes a private copy. It can fight once you own all that is in it."""
    user, release = user_of(request), ReleasedContent.current()
    build, _gains = keeping.copy_build(user, release, get_object_or_404(visible_builds(user), pk=id))
    return Status(201, _own(request, build, release))


@router.get("me/favourites", response=Gallery)
def my_favourites(request: HttpRequest, query: Query[Slice]) -> Data:
    """Those that are still shared, the last marked first."""
    release, builds = ReleasedContent.current(), favourites.favourites_of(user_of(request))
    return {"items": [build_data(build, release) for build in builds[query.offset :][: query.limit]]}


@router.put("me/favourites/{id}", response={204: None, 409: Detail})
def mark_favourite(request: HttpRequest, id: int) -> Status[None]:
    """Marks a shared build. Marking it again changes nothing."""
    favourites.mark_favourite(user_of(request), id)
    return Status(204, None)


@router.delete("me/favourites/{id}", response={204: None})
def unmark_favourite(request: HttpRequest, id: int) -> Status[None]:
    """Takes the mark off, if it has one."""
    favourites.unmark_favourite(user_of(request), id)
    return Status(204, None)


@router.get("me/builds", response=list[OwnBuild])
def my_builds(request: HttpRequest) -> list[Data]:
    """All of your builds, the active one first."""
    user, release = user_of(request), ReleasedContent.current()
    owned = Inventory(user)
    return [build_data(build, release, owned) for build in builds_of(user)]


@router.post("me/builds", response={201: OwnBuild, 409: Detail})
def create_build(request: HttpRequest, build: NewBuild) -> Status[Data]:
    """From what you own, within the point budget and each spell's most copies."""
    return Status(201, _apply(request, PlayerBuild(), build))


@router.patch("me/builds/{id}", response={200: OwnBuild, 409: Detail})
def change_build(request: HttpRequest, id: int, change: BuildChange) -> Data:
    """Changes what you send, all or nothing."""
    return _apply(request, keeping.own_build(user_of(request), id), change, change.version)


@router.delete("me/builds/{id}", response={204: None, 409: Detail})
def delete_build(request: HttpRequest, id: int) -> Status[None]:
    """Its matches stay in your history."""
    user = user_of(request)
    keeping.delete_build(user, ReleasedContent.current(), keeping.own_build(user, id))
    return Status(204, None)
