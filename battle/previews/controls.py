"""The lists from which a preview's builds and map are chosen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from battle.previews.contents import ChosenContent, branch_choices, content_choices
from battle.previews.player_builds import own_build_choices
from battle.previews.staging import CHOICES, Staging, find_build
from battle.previews.subjects import REPORT_CONTENT
from battle.previews.trials import CARRIED_KINDS
from workshop.content.catalogue import Entry
from workshop.specs import Invalid
from workshop.specs.text import title
from workshop.store.branches.names import NoSuchBranch

LISTED = 100


@dataclass
class Picker:
    name: str
    label: str
    views: str
    chosen: str
    choices: dict[str, str]
    is_cut_short: bool = False
    arena: Entry | None = None
    """The chosen map, for its thumbnail."""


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


def drop_closed_branches(query: dict[str, str]) -> dict[str, str]:
    """For the team. Says which of the chosen contents was merged or deleted."""
    complaints = {}
    for name in ("content", "against"):
        try:
            if query[name] and not (name == "content" and REPORT_CONTENT.fullmatch(query[name])):
                ChosenContent.named(query[name])
        except NoSuchBranch as error:
            complaints[name], query[name] = str(error), ""
    return complaints


def content_pickers(staging: Staging) -> Iterator[Picker]:
    """For the team. Beside a form the content is the page's, and only branches bring a choice of the other side."""
    subject, branches = staging.subject, branch_choices()
    views, choices = " ".join(subject.views), content_choices(branches)
    if not subject.kind:
        report = _("As in lab report #%(number)s") % {"number": subject.lab_report}
        own = {subject.content: report} if subject.lab_report else {}
        yield Picker("content", _("Content"), views, subject.content, choices | own)
    if branches or staging.against:
        alone = {"": _("The saved version") if subject.kind else _("Nothing")}
        yield Picker(
            "against", _("Compare with"), views, staging.against.key if staging.against else "", alone | choices
        )


def pickers(staging: Staging, search: str) -> Iterator[Picker]:
    def titles(entries: list[Entry]) -> dict[str, str]:
        return {entry["id"]: title(entry) for entry in entries}

    def picker(name: str, label: str, views: str, chosen: Entry, choices: dict[str, str]) -> Picker:
        return Picker(name, label, views, chosen["id"], choices | titles([chosen]), len(choices) >= LISTED)

    kind, library = staging.subject.kind, staging.library
    builds = dict(own_build_choices(staging.request)) | titles(library.search("build", search, LISTED))
    if kind != "build":
        label = _("Tried in") if kind in CARRIED_KINDS else _("Build")
        yield picker("a", label, " ".join(staging.subject.views), staging.host, builds)
    if "duels" in staging.subject.views:
        yield picker("b", _("Opponent"), "duels aim", staging.opponent, builds)
    if kind != "map":
        maps = titles(library.search("map", search, LISTED))
        yield replace(picker("map", _("Map"), "duels aim gauntlet wave", staging.arena, maps), arena=staging.arena)
