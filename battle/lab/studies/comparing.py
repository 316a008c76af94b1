"""What the matrix and the gauntlet share: many builds, which may also fight as other content has them."""

from abc import ABC
from collections.abc import Sequence
from functools import partial
from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import BeforeValidator, Field

from battle.lab.jobs.tasks import Content
from battle.lab.studies.base import MOST_BUILDS, BadSetting, BuildIds, Study, blaming, every_build, existing
from battle.lab.studies.tools.fields import affects_fights
from battle.previews.contents import CHOICE_HELP, RELEASE, ChosenContent
from battle.previews.guests import WithGuests, is_guest
from workshop.content.catalogue import Catalogue, Library
from workshop.content.diff import compare
from workshop.specs.scalars import read_text
from workshop.store.draft import Draft

Against = Annotated[str, BeforeValidator(partial(read_text, longest=200))]


class ComparingStudy(Study, ABC):
    builds: BuildIds = Field(default=[], description="Empty means every build.")
    compare: bool = Field(default=False, description="Short for `against` release.")
    against: Against = Field(default="", description=f"Also fight, on the same seeds, in {CHOICE_HELP}.")

    def freeze(self, library: Library, whole: Sequence[str] = ()) -> Content:
        self.builds = self.builds or every_build(library, "builds")
        roots = [*existing(library, "build", self.builds, "builds"), *self.chosen_maps(library)]
        own = library.gather(*roots, whole=whole)
        if not (self.against or self.compare):
            return Content(own)
        other = other_side(library, self.against)
        self.against, self.compare = other.key, True

        def gather() -> Catalogue:
            theirs = other.with_test_builds(own)
            ids = baseline_ids(own, theirs)
            if absent := [arena for arena in self.maps if ("map", arena) not in ids]:
                raise BadSetting("maps", other.lacks(own.entry("map", absent[0])))
            shared = [(kind, old) for (kind, _id), old in ids.items()]
            return theirs.gather(*shared, *self._builds_only_in(theirs, library), whole=whole)

        baseline = other.at_one_moment(gather)
        return Content(own, baseline, other.release_number, other.branch.pk if other.branch else None)

    def _builds_only_in(self, theirs: Library, library: Library) -> list[tuple[str, str]]:
        """Only a study of every build would have held them."""
        records = sum(not is_guest(build) for build in self.builds)
        builds = library.search("build", limit=records + 1)
        if len(builds) > records:
            return []
        uids = {build["uid"] for build in builds}
        return [("build", build["id"]) for build in theirs.every("build") if build["uid"] not in uids][:MOST_BUILDS]

    def new_builds(self, content: Content) -> list[str]:
        ids = baseline_ids(content.draft, content.baseline)
        return [build for build in self.builds if self.compare and ("build", build) not in ids]


def other_side(library: Library, against: str) -> ChosenContent:
    """Empty means the release. Raises BadSetting."""
    with blaming("against"):
        other = ChosenContent.named(against or RELEASE)
    if other.release_number == 0:
        raise BadSetting("against" if against else "compare", _("Nothing has been published yet."))
    own = library.below if isinstance(library, WithGuests) else library
    if isinstance(own, Draft) and ChosenContent.of(own).key == other.key:
        raise BadSetting("against", _("That would compare %(content)s with itself.") % {"content": other.label})
    return other


def baseline_ids(own: Catalogue, baseline: Library) -> dict[tuple[str, str], str]:
    """For each build and map that both have, its id in the baseline. Either side may have renamed it."""
    return {
        (kind, entry["id"]): old["id"]
        for kind in ("build", "map")
        for entry in own.every(kind)
        if (old := baseline.get(kind, entry["uid"], by="uid"))
    }


def may_fight_differently(old: Catalogue, new: Catalogue) -> bool:
    return any(map(affects_fights, compare(old, new)))
