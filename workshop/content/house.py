"""Which of the team's builds players get."""

from functools import lru_cache

from workshop.content.catalogue import Catalogue, Entry, Library
from workshop.content.entries import Entries, kept
from workshop.content.loadouts import Loadout, is_legal


@kept
def _house_builds(builds: Entries) -> Entries:
    return Entries(build for build in builds if not build["is_test"])


@lru_cache(maxsize=2)
def without_test_builds(catalogue: Catalogue) -> Catalogue:
    """Nothing refers to a build, so what is left is whole."""
    house = _house_builds(catalogue.every("build"))
    return catalogue if len(house) == len(catalogue.every("build")) else catalogue.replacing(build=house)


def house_loadouts(library: Library) -> dict[Loadout, str]:
    """Each with the id of its first build."""
    return {Loadout.of(build): build["id"] for build in reversed(_house_builds(library.every("build")))}


def fielded_builds(library: Library) -> list[Entry]:
    """The ladder fields no illegal build."""
    return [build for build in _house_builds(library.every("build")) if is_legal(library, Loadout.of(build))]
