"""What the matrix and the gauntlet share: many builds, which may also fight as the current release has them."""

from abc import ABC
from collections.abc import Sequence

from django.utils.translation import gettext as _
from pydantic import Field

from battle.lab.jobs.bouts import Content
from battle.lab.studies.base import BadSetting, BuildIds, Study, every_build, existing
from battle.lab.studies.tools.fields import affects_fights
from workshop.content.catalogue import Catalogue, Library
from workshop.content.diff import compare
from workshop.store.releases.current import catalogue_of, current_release


class ComparingStudy(Study, ABC):
    builds: BuildIds = Field(default=[], description="Empty means every build.")
    compare: bool = Field(default=False, description="Also fight the current release on the same seeds.")

    def freeze(self, library: Library, whole: Sequence[str] = ()) -> Content:
        self.builds = self.builds or every_build(library, "builds")
        roots = [*existing(library, "build", self.builds, "builds"), *self.chosen_maps(library)]
        draft = library.gather(*roots, whole=whole)
        if not self.compare:
            return Content(draft)
        if (release := current_release()) is None:
            raise BadSetting("compare", _("Nothing has been published yet."))
        released = catalogue_of(release)
        ids = released_ids(draft, released)
        if new_maps := [arena for arena in self.maps if ("map", arena) not in ids]:
            raise BadSetting("maps", _("The release does not have %(map)s.") % {"map": new_maps[0]})
        roots = [(kind, old) for (kind, _id), old in ids.items()]
        roots += [("build", key) for key in self.deleted_rivals(library, released)]
        return Content(draft, released.gather(*roots, whole=whole), release.number)

    def deleted_rivals(self, library: Library, released: Catalogue) -> list[str]:
        """Builds that are gone from the draft, but count toward the release's figures."""
        return []

    def new_builds(self, content: Content) -> list[str]:
        ids = released_ids(content.draft, content.release)
        return [build for build in self.builds if self.compare and ("build", build) not in ids]


def released_ids(draft: Catalogue, release: Catalogue) -> dict[tuple[str, str], str]:
    """For each build and map that both have, its id in the release. It may have been renamed since."""
    return {
        (kind, entry["id"]): old["id"]
        for kind in ("build", "map")
        for entry in draft.every(kind)
        if (old := release.get(kind, entry["uid"], by="uid"))
    }


def may_fight_differently(old: Catalogue, new: Catalogue) -> bool:
    return any(map(affects_fights, compare(old, new)))
