"""The lists from which a preview's builds and map are chosen."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from battle.previews.player_builds import own_build_choices
from battle.previews.staging import CHOICES, Staging, find_build
from battle.previews.subjects import DRAFT_CONTENT, RELEASE_CONTENT, Subject
from battle.previews.trials import CARRIED_KINDS
from workshop.content.catalogue import Entry
from workshop.specs import Invalid
from workshop.specs.text import title

LISTED = 100


@dataclass
class Picker:
    name: str
    label: str
    views: str
    chosen: str
    choices: dict[str, str]

    @property
    def is_cut_short(self) -> bool:
        return len(self.choices) >= LISTED


def drop_unknown_choices(staging: Staging) -> dict[str, str]:
    """A link or a remembered choice may name something that has gone. Says why each was left to its default."""
    complaints, options = {}, staging.options
    for name, kind in CHOICES.items():
        try:
            if (key := getattr(options, name)) and kind == "map":
                staging.library.entry("map", key)
            elif key:
                find_build(staging.request, staging.library, key)
        except Invalid as error:
            complaints[name] = str(error)
            setattr(options, name, "")
    return complaints


def content_picker(subject: Subject) -> Picker:
    """For the team, on the Matchup page."""
    choices = {DRAFT_CONTENT: _("The draft"), RELEASE_CONTENT: _("The current release")}
    if subject.lab_report:
        choices[subject.content] = _("As in lab report #%(number)s") % {"number": subject.lab_report}
    return Picker("content", _("Content"), " ".join(subject.views), subject.content, choices)


def pickers(staging: Staging, search: str) -> Iterator[Picker]:
    def titles(entries: list[Entry]) -> dict[str, str]:
        return {entry["id"]: title(entry) for entry in entries}

    def picker(name: str, label: str, views: str, chosen: Entry, choices: dict[str, str]) -> Picker:
        return Picker(name, label, views, chosen["id"], choices | titles([chosen]))

    kind, library = staging.subject.kind, staging.library
    builds = dict(own_build_choices(staging.request)) | titles(library.search("build", search, LISTED))
    if kind != "build":
        label = _("Tried in") if kind in CARRIED_KINDS else _("Build")
        yield picker("a", label, " ".join(staging.subject.views), staging.host, builds)
    if "duels" in staging.subject.views:
        yield picker("b", _("Opponent"), "duels aim", staging.opponent, builds)
    if kind != "map":
        maps = titles(library.search("map", search, LISTED))
        yield picker("map", _("Map"), "duels aim gauntlet wave", staging.arena, maps)
