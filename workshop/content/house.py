"""Which of the team's builds players get."""

from functools import lru_cache

from workshop.content.catalogue import Catalogue
from workshop.content.entries import Entries, kept


@kept
def _house_builds(builds: Entries) -> Entries:
    return Entries(build for build in builds if not build["is_test"])


@lru_cache(maxsize=2)
def without_test_builds(catalogue: Catalogue) -> Catalogue:
    """Nothing refers to a build, so what is left is whole."""
    house = _house_builds(catalogue.every("build"))
    return catalogue if len(house) == len(catalogue.every("build")) else catalogue.replacing(build=house)
