"""Which of the team's builds players get."""

from functools import lru_cache

from workshop.content.catalogue import Catalogue
from workshop.content.kinds import KINDS


@lru_cache(maxsize=2)
def without_test_builds(catalogue: Catalogue) -> Catalogue:
    """Nothing refers to a build, so what is left is whole."""
    house = [build for build in catalogue.every("build") if not build["is_test"]]
    if len(house) == len(catalogue.every("build")):
        return catalogue
    return Catalogue({**{kind: catalogue.every(kind) for kind in KINDS}, "build": house})
