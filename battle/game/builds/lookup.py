"""Players' builds by the key that the matchup page takes beside the ids of released builds."""

import re

from django.http import HttpRequest

from accounts.access.guards import viewer_of
from battle.game.builds.keeping import builds_of, visible_builds
from battle.game.builds.loadouts import converted
from battle.models import PlayerBuild
from workshop.content.catalogue import Entry, Library, Missing

KEY = re.compile(r"~([0-9]{1,18})")


def build_key(build: PlayerBuild) -> str:
    return f"~{build.pk}"


def build_entry(build: PlayerBuild, library: Library, key: str) -> Entry:
    """In the shape of one of the team's builds. Raises Missing."""
    values = converted(build.loadout, lambda kind, uid: library.entry(kind, uid, "uid")["id"])
    return {"id": key, "name": build.name, "name_zh": build.name_zh, **values}


def visible_build(request: HttpRequest, key: str, library: Library) -> Entry | None:
    """None for an unknown key, another player's private build, or one with an item that the library lacks."""
    if not (parsed := KEY.fullmatch(key)) or not (
        build := visible_builds(viewer_of(request)).filter(pk=parsed[1]).first()
    ):
        return None
    try:
        return build_entry(build, library, key)
    except Missing:
        return None


def own_build_choices(request: HttpRequest) -> list[tuple[str, str]]:
    builds = builds_of(viewer_of(request))
    return [(build_key(build), build.title) for build in builds]
