"""What a preview or a study can fight in, or be compared with: the draft, the current release or a branch."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from django.utils.translation import gettext as _

from battle.previews.guests import is_guest
from workshop.content.catalogue import Catalogue, Entry, Library
from workshop.content.kinds import KINDS
from workshop.models import Branch
from workshop.specs import Invalid
from workshop.specs.base import plain
from workshop.specs.text import title
from workshop.store.branches.names import listed_branches
from workshop.store.draft import Draft
from workshop.store.opening import open_draft
from workshop.store.releases.current import ReleasedContent

DRAFT, RELEASE = "draft", "release"
CHOICE_HELP = "draft, release, or a branch's name"


def content_label(key: str, release_number: int | None = None) -> str:
    """As a part of a sentence."""
    if release_number:
        return _("release %(number)s") % {"number": release_number}
    return {DRAFT: _("the draft"), RELEASE: _("the release")}.get(key) or _("branch %(name)s") % {"name": key}


def branch_choices() -> dict[str, str]:
    return {branch.name: branch.name for branch in listed_branches()}


def content_choices(branches: dict[str, str]) -> dict[str, str]:
    return {DRAFT: _("The draft"), RELEASE: _("The current release"), **branches}


class OneSided(Invalid):
    """A record is on only one side of a comparison."""


@dataclass(frozen=True)
class ChosenContent:
    key: str
    """What chooses it."""
    library: Library
    branch: Branch | None = None
    release_number: int | None = None

    @classmethod
    def of(cls, draft: Draft) -> "ChosenContent":
        return cls(draft.branch.name if draft.branch else DRAFT, draft, draft.branch)

    @classmethod
    def named(cls, key: str) -> "ChosenContent":
        """Only the team may choose. Raises NoSuchBranch."""
        if (word := plain(key).lower()) == RELEASE:
            released = ReleasedContent.current()
            return cls(RELEASE, released.catalogue, release_number=released.number)
        return cls.of(open_draft(None if word == DRAFT else key))

    @property
    def label(self) -> str:
        return content_label(self.key, self.release_number)

    def at_one_moment(self, gather: Callable[[], Catalogue]) -> Catalogue:
        return self.library.at_one_moment(gather) if isinstance(self.library, Draft) else gather()

    def lacks(self, entry: Entry) -> str:
        return _("“%(name)s” is not in %(content)s.") % {"name": title(entry), "content": self.label}

    def counterpart(self, kind: str, entry: Entry, source: Library) -> Entry:
        """A record of `source` as this content has it, whatever either calls it. Raises OneSided."""
        if kind == "build" and is_guest(entry["id"]):
            return self._rebuilt(entry, source)
        if entry.get("uid") and (found := self.library.get(kind, entry["uid"], "uid")):
            return found
        if kind == "build" and self.key == RELEASE and entry.get("is_test"):
            return self._rebuilt(entry, source)
        raise OneSided(self.lacks(entry))

    def with_test_builds(self, source: Library) -> Library:
        """With the guests of `source`, and its test builds if a release left them out, as far as it has their parts."""
        borrowed = []
        for build in source.every("build"):
            if build["is_test"] and not self.library.get("build", build["uid"], "uid"):
                with suppress(OneSided):
                    borrowed.append(self.counterpart("build", build, source))
        if not borrowed:
            return self.library
        return Catalogue(
            {kind: self.library.every(kind) for kind in KINDS} | {"build": self.library.every("build") + borrowed}
        )

    def _rebuilt(self, build: Entry, source: Library) -> Entry:
        """The same loadout, made of this content's parts."""
        rebuilt = dict(build)
        for spec in KINDS["build"].references:
            parts = source.find(spec.target, set(spec.keys(build[spec.name])))
            ids = {part["id"]: self.counterpart(spec.target, part, source)["id"] for part in parts}
            rebuilt[spec.name] = spec.converted(build[spec.name], ids.get)
        while self.library.get("build", rebuilt["id"]):
            rebuilt["id"] += "_"
        return rebuilt
