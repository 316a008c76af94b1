"""What a preview is about: a record as typed, a player's loadout, or nothing but the chosen builds."""

import re
from dataclasses import dataclass, replace
from typing import Any

from django.http import Http404, HttpRequest, QueryDict
from django.utils.translation import gettext as _

from accounts.access.guards import on_team
from battle.models import Job
from battle.previews.contents import DRAFT, RELEASE, ChosenContent
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS, PART_KINDS
from workshop.pages.editor.submission import Submission
from workshop.pages.loadouts.editor import read_loadout
from workshop.specs import Invalid
from workshop.specs.enums import LogicOp, SpellType
from workshop.store.opening import draft_of
from workshop.store.releases.current import released_catalogue
from workshop.store.renames import with_present_ids

DUEL_VIEWS = ("duels", "aim", "gauntlet")
VIEWS = {
    **dict.fromkeys((*PART_KINDS, "map", "tuning", "trait"), DUEL_VIEWS),
    **dict.fromkeys(("build", "screw", "status"), ("duels", "aim", "dummy", "gauntlet")),
    **dict.fromkeys(("spell", "resonance", "core"), ("dummy", *DUEL_VIEWS)),
    **dict.fromkeys(("enemy", "wave"), ("wave", "gauntlet")),
}
"""The tabs beside each kind's editor. The first is open to begin with."""
REPORT_CONTENT = re.compile(r"report-([0-9]{1,18})")
ORDERED_BY_ID = ("wave", "resonance")
"""The kinds whose ids affect a fight. Nothing refers to them, so a preview can rename one by itself."""


@dataclass(frozen=True)
class Subject:
    library: Library
    is_draft: bool
    """Whether only the team may see it."""
    kind: str = ""
    typed: Entry | None = None
    saved: Entry | None = None
    lab_report: str = ""
    """The number of the report whose frozen content this is."""
    branch_name: str = ""

    @property
    def content(self) -> str:
        """As the Matchup page's address names it."""
        if self.lab_report:
            return f"report-{self.lab_report}"
        return self.branch_name or (DRAFT if self.is_draft else RELEASE)

    def library_with(self, version: Entry | None) -> Library:
        """The content with the typed or the saved version of the record in it."""
        if not version or self.kind == "build":
            return self.library
        return self.library.with_entry(self.kind, version, replacing=self.saved["id"] if self.saved else None)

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


def subject_in(content: ChosenContent) -> Subject:
    return Subject(content.library, content.key != RELEASE, branch_name=content.branch.name if content.branch else "")


def content_for(request: HttpRequest, wanted: str = "") -> Subject:
    """The team gets the page's draft or branch unless it wants other content. Everyone else gets the release."""
    if not on_team(request):
        return Subject(released_catalogue(), is_draft=False)
    if not (report := REPORT_CONTENT.fullmatch(wanted)):
        return subject_in(ChosenContent.named(wanted) if wanted else ChosenContent.of(draft_of(request)))
    if not (job := Job.objects.only("catalogue", "branch_name").filter(pk=report[1]).first()):
        raise Invalid(_("Lab report #%(number)s is gone, and its content with it.") % {"number": report[1]})
    return Subject(job.frozen_draft(), is_draft=True, lab_report=report[1], branch_name=job.branch_name)


def edited_record(request: HttpRequest, kind_key: str) -> Subject:
    """Raises Invalid for a field that would matter to a fight. A missing id or a bad price does not stop a preview."""
    if kind_key not in VIEWS:
        raise Http404
    kind, library = KINDS[kind_key], draft_of(request)
    submission = Submission(library, kind, request.POST)
    for name, message in [*submission.errors.items(), *kind.model.problems(submission.entry)]:
        if kind.specs[name].gameplay:
            raise Invalid(f"{kind.specs[name].label}: {message}")
    typed, new_id = dict(submission.entry), submission.touched.get("id")
    if new_id and not library.get(kind_key, new_id) and (kind_key in ORDERED_BY_ID or not submission.saved):
        typed["id"] = new_id
    if not (typed["name"] or typed["name_zh"]):
        typed["name"] = new_id or (typed["id"] if submission.saved else str(kind.label))
    return replace(subject_in(ChosenContent.of(library)), kind=kind_key, typed=typed, saved=submission.saved)


def players_loadout(request: HttpRequest) -> Subject:
    """The form of a player's build, with the saved loadout as a query string in `baseline`."""
    try:
        name = KINDS["build"].specs["name"].parse(request.POST.get("name", ""))
    except Invalid:
        name = ""
    names = {"id": "", "name": name or "My build", "name_zh": name or "我的配装"}
    baseline = request.POST.get("baseline")
    library = released_catalogue()

    def build_of(form: QueryDict) -> Entry:
        return {**names, **with_present_ids(library, KINDS["build"], read_loadout(form))}

    return Subject(library, False, "build", build_of(request.POST), build_of(QueryDict(baseline)) if baseline else None)
