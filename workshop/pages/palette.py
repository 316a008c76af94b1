"""Finds any record or team page from a few typed characters."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.access.guards import team_only, user_of
from accounts.folding import fold
from accounts.models import User
from workshop.content.kinds import KINDS, Kind
from workshop.models import Action
from workshop.specs.enums import Element
from workshop.specs.text import title
from workshop.store.draft import Draft
from workshop.store.history.revisions import newest_of
from workshop.store.opening import draft_of

MOST_RECORDS = 20
MOST_PAGES = 8
PAGE = _("Page")
LAB = _("Balance lab")


@dataclass(frozen=True)
class Tool:
    route: str
    icon: str
    label: StrOrPromise
    part_of: StrOrPromise = PAGE
    arguments: tuple[str, ...] = ()
    needs: str = "is_team"
    """What a user must be to open it."""


TOOLS = (
    Tool("activity", "activity", _("Activity")),
    Tool("deleted_records", "trash", _("Deleted records")),
    Tool("branches", "branch", _("Branches")),
    Tool("releases", "release", _("Releases")),
    Tool("publish", "release", _("Review and publish")),
    Tool("patch_notes", "release", _("Patch notes")),
    Tool("lab", "lab", LAB),
    Tool("lab_new", "lab", _("Meta"), LAB, ("meta",)),
    Tool("lab_new", "lab", _("Matrix"), LAB, ("matrix",)),
    Tool("lab_new", "lab", _("Tune"), LAB, ("tune",)),
    Tool("lab_new", "lab", _("Stat weights"), LAB, ("weights",)),
    Tool("lab_new", "lab", _("Solve"), LAB, ("solve",)),
    Tool("lab_new", "lab", _("Sweep"), LAB, ("sweep",)),
    Tool("lab_new", "lab", _("Gauntlet"), LAB, ("gauntlet",)),
    Tool("lab_new", "lab", _("Long matchup"), LAB, ("matchup",)),
    Tool("lab_new", "lab", _("Forecast"), LAB, ("forecast",)),
    Tool("lab_usage", "lab", _("Usage"), LAB),
    Tool("art", "art", _("Art")),
    Tool("translations", "globe", _("Translations")),
    Tool("files", "files", _("Import and export")),
    Tool("people", "people", _("People"), needs="is_admin"),
    Tool("complaints", "warning", _("Moderation"), needs="is_admin"),
    Tool("manage_seasons", "trophy", _("Seasons"), needs="is_admin"),
    Tool("api:openapi-view", "code", "API"),
    Tool("tokens", "code", _("API tokens")),
    Tool("matchup", "duel", _("Matchup")),
    Tool("play", "play", _("Play")),
    Tool("my_builds", "build", _("My builds")),
    Tool("shop", "shop", _("Shop")),
    Tool("gallery", "gallery", _("Gallery")),
    Tool("leaderboards", "trophy", _("Rankings")),
    Tool("account", "user", _("Profile")),
    Tool("settings", "user", _("Settings")),
)


@dataclass(frozen=True)
class Hit:
    url: str
    icon: str
    title: StrOrPromise
    id: str = ""
    what: StrOrPromise = ""


@team_only
def find(request: HttpRequest) -> HttpResponse:
    text = " ".join(fold(request.GET.get("q", "")[:200]).split())
    draft, user = draft_of(request), user_of(request)
    hits = _pages(draft, user, text)[:MOST_PAGES] + _records(draft, text) if text else _recent(draft, user)
    return render(request, "workshop/palette/hits.html", {"hits": hits, "searched": bool(text)})


def _record_hit(kind: Kind, entry: dict[str, str]) -> Hit:
    return Hit(reverse("record_edit", args=[kind.key, entry["id"]]), kind.key, title(entry), entry["id"], kind.label)


def _recent(draft: Draft, user: User) -> list[Hit]:
    edits = draft.revisions.filter(batch__user=user).order_by("-pk").values_list("record_uid", flat=True)[:50]
    uids = list(dict.fromkeys(map(str, edits)))[:8]
    newest = newest_of(draft, uids)
    live = [newest[uid] for uid in uids if newest[uid].action != Action.DELETE]
    return [_record_hit(KINDS[revision.kind], revision.values) for revision in live]


def _records(draft: Draft, text: str) -> list[Hit]:
    """Whole ids and names come first, then their beginnings, then the rest. An element's Chinese name finds its tag."""
    tags = [element.value for element in Element if text in fold(element.label).split()]
    found = [
        (row["closeness"], len(row["id"]), row["id"], kind.key, row)
        for kind in KINDS.values()
        for row in draft.closest(kind, text, tags, MOST_RECORDS)
    ]
    return [_record_hit(KINDS[key], row) for *_rank, key, row in sorted(found)[:MOST_RECORDS]]


def _pages(draft: Draft, user: User, text: str) -> list[Hit]:
    tools = list(TOOLS)
    if draft.branch:
        review = Tool("branch", "branch", _("Review and merge"), arguments=(draft.branch.name,))
        tools = [review if tool.route == "publish" else tool for tool in TOOLS]
    named = [(kind, kind.plural) for kind in KINDS.values() if _is_called(kind.plural, text)]
    return [
        *(
            Hit(reverse(tool.route, args=tool.arguments), tool.icon, tool.label, what=tool.part_of)
            for tool in tools
            if getattr(user, tool.needs) and _is_called(tool.label, text)
        ),
        *(
            hit
            for kind, label in named
            for hit in (
                Hit(reverse("record_list", args=[kind.key]), kind.key, label, what=PAGE),
                Hit(reverse("grid", args=[kind.key]), "grid", label, what=_("Grid")),
            )
        ),
    ]


def _is_called(label: StrOrPromise, text: str) -> bool:
    """By the beginning of any English word or by any part of the Chinese, whichever language the page is in."""
    names = []
    for language in ("en", "zh-hans"):
        with translation.override(language):
            names.append(fold(str(label)))
    return len(text.encode()) > 2 and any((f" {text}" if text.isascii() else text) in f" {name}" for name in names)
