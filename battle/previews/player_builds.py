"""Players' builds by the key that the matchup page takes beside the ids of released builds."""

from django.http import HttpRequest

from accounts.access.guards import viewer_of
from battle.models.builds import BUILD_KEY, builds_of, visible_builds
from workshop.content.catalogue import Entry, Library, Missing


def visible_build(request: HttpRequest, key: str, library: Library) -> Entry | None:
    """None for an unknown key, another player's private build, or one with an item that the library lacks."""
    parsed = BUILD_KEY.fullmatch(key)
    if not parsed or not (build := visible_builds(viewer_of(request)).filter(pk=parsed[1]).first()):
        return None
    try:
        return build.as_entry(library, key)
    except Missing:
        return None


def own_build_choices(request: HttpRequest) -> list[tuple[str, str]]:
    builds = builds_of(viewer_of(request))
    return [(build.key, build.title) for build in builds]
