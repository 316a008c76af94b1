"""What a preview is about: a record as typed, a player's loadout, or nothing but the chosen builds."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, QueryDict

from accounts.access import on_team
from workshop.catalogue import Entry, Library
from workshop.draft import current_draft
from workshop.editor.submission import Submission
from workshop.enums import LogicOp, SpellType
from workshop.kinds import KINDS, PART_KINDS
from workshop.loadouts.editor import read_loadout
from workshop.releases.current import released_catalogue
from workshop.specs import Invalid

DUEL_VIEWS = ("duels", "aim", "gauntlet")
VIEWS = {
    **dict.fromkeys((*PART_KINDS, "map", "tuning"), DUEL_VIEWS),
    **dict.fromkeys(("build", "screw", "status"), ("duels", "aim", "dummy", "gauntlet")),
    **dict.fromkeys(("spell", "resonance", "core"), ("dummy", *DUEL_VIEWS)),
    **dict.fromkeys(("enemy", "wave"), ("wave", "gauntlet")),
}
"""The tabs beside each kind's editor. The first is open to begin with."""


@dataclass(frozen=True)
class Subject:
    library: Library
    is_draft: bool
    kind: str = ""
    typed: Entry | None = None
    saved: Entry | None = None

    @property
    def views(self) -> tuple[str, ...]:
        return VIEWS[self.kind or "build"]

    @property
    def default_options(self) -> dict[str, Any]:
        """Conditions under which the record does something."""
        options: dict[str, Any] = {"view": self.views[0], "moving": self.kind == "screw"}
        card = self.typed if self.kind == "spell" else None
        if card and card["type"] == SpellType.LOGIC and card["logic_op"] == LogicOp.IF_HP_BELOW:
            options["hp"] = max(1, round(card["hp_below"] * 50))
        if card and card["type"] == SpellType.LOGIC and card["logic_op"] == LogicOp.IF_ENEMY_NEARBY:
            options["distance"] = max(3, min(6, int(card["nearby_distance"]) - 1))
        return options


def content_for(request: HttpRequest, *, released: bool = False) -> Subject:
    if on_team(request) and not released:
        return Subject(current_draft(), is_draft=True)
    return Subject(released_catalogue(), is_draft=False)


def edited_record(request: HttpRequest, kind_key: str) -> Subject:
    """Raises Invalid for a field that would matter to a fight. A missing id or a bad price does not stop a preview."""
    if kind_key not in VIEWS:
        raise Http404
    kind, library = KINDS[kind_key], current_draft()
    submission = Submission(kind, request.POST)
    for name, message in [*submission.errors.items(), *kind.model.problems(submission.entry)]:
        if kind.specs[name].gameplay:
            raise Invalid(f"{kind.specs[name].label}: {message}")
    typed = submission.entry
    if not (submission.saved or typed["name"]):
        typed = {**typed, "name": submission.touched.get("id") or str(kind.label)}
    return Subject(library, True, kind_key, typed, submission.saved)


def players_loadout(request: HttpRequest) -> Subject:
    """The form of a player's build, with the saved loadout as a query string in `baseline`."""
    try:
        name = KINDS["build"].specs["name"].parse(request.POST.get("name", ""))
    except Invalid:
        name = ""
    names = {"id": "", "name": name or "My build", "name_zh": name or "我的配装"}
    baseline = request.POST.get("baseline")
    saved = {**names, **read_loadout(QueryDict(baseline))} if baseline else None
    return Subject(released_catalogue(), False, "build", {**names, **read_loadout(request.POST)}, saved)
