"""All that one fight needs, taken out of the content."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import orjson

from battle.previews.contents import ChosenContent
from battle.simulator import Gauntlet, Matchup
from workshop.content.catalogue import Catalogue, Entry, Library
from workshop.content.kinds import KINDS

GAMEPLAY_FIELDS = {
    key: list({"id": 0, kind.ref_key: 0, **{name: 0 for name, spec in kind.specs.items() if spec.gameplay}})
    for key, kind in KINDS.items()
}


@dataclass(frozen=True)
class Scene:
    catalogue: Catalogue
    build_ids: tuple[str, ...]
    map_id: str
    wave_ids: tuple[str, ...] = ()
    endless: bool = False

    @property
    def builds(self) -> list[Entry]:
        return self.catalogue.find("build", self.build_ids)

    @property
    def waves(self) -> list[Entry]:
        return self.catalogue.find("wave", self.wave_ids)

    @cached_property
    def fingerprint(self) -> str:
        """The same for two scenes that fight alike, whatever their names and pictures."""
        numbers = {
            kind: [[entry[name] for name in names] for entry in self.catalogue.every(kind)]
            for kind, names in GAMEPLAY_FIELDS.items()
        }
        fight = [numbers, self.build_ids, self.map_id, self.wave_ids, self.endless]
        return hashlib.sha256(orjson.dumps(fight)).hexdigest()

    def matchup(self) -> Matchup:
        a, b = self.build_ids
        return Matchup(self.catalogue, a, b, self.map_id)

    def matchup_in(self, other: ChosenContent) -> Matchup:
        """The same builds on the same map, as other content has them. Raises OneSided."""
        builds = [other.counterpart("build", build, self.catalogue) for build in self.builds]
        arena = other.counterpart("map", self.catalogue.entry("map", self.map_id), self.catalogue)
        return scene_of(other.library, builds, arena["id"]).matchup()

    def gauntlet(self) -> Gauntlet:
        return Gauntlet(
            self.catalogue, self.build_ids[0], wave_ids=self.wave_ids, map_id=self.map_id, endless=self.endless
        )


def scene_of(
    library: Library, builds: list[Entry], map_id: str, waves: list[Entry] | None = None, *, endless: bool = False
) -> Scene:
    """The builds need not be in the library. Raises Missing."""
    waves = waves or []
    for build in builds:
        library = library.with_entry("build", build)
    catalogue = library.gather(
        ("map", map_id),
        *(("build", build["id"]) for build in builds),
        *(("wave", wave["id"]) for wave in waves),
    )
    return Scene(
        catalogue, tuple(build["id"] for build in builds), map_id, tuple(wave["id"] for wave in waves), endless
    )
