"""What a preview is about: a record as typed, a player's loadout, or nothing but the chosen builds."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.http import Http404, HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access.guards import on_team
from battle.models import Job
from battle.previews.contents import DRAFT, RELEASE, ChosenContent
from battle.previews.trials import TRIAL_OWNER
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS, PART_KINDS
from workshop.content.traits import OWNER_KINDS, traits_of
from workshop.pages.editor.submission import Submission
from workshop.pages.loadouts.editor import read_loadout
from workshop.specs import Invalid
from workshop.specs.enums import LogicOp, SpellType, TraitEffect
from workshop.specs.scalars import UID
from workshop.specs.text import title
from workshop.store.opening import draft_of
from workshop.store.releases.current import released_catalogue
from workshop.store.renames import with_present_ids

VIEW_LABELS = {
    "duels": gettext_lazy("Win rate"),
    "aim": gettext_lazy("Aim a duel"),
    "dummy": gettext_lazy("Dummy"),
    "gauntlet": gettext_lazy("Gauntlet"),
    "wave": gettext_lazy("By itself"),
}
DUEL_VIEWS = ("duels", "aim", "gauntlet")
VIEWS = {
    **dict.fromkeys((*PART_KINDS, "map", "tuning"), DUEL_VIEWS),
    **dict.fromkeys(("build", "screw", "status", "trait"), ("duels", "aim", "dummy", "gauntlet")),
    **dict.fromkeys(("spell", "resonance", "core"), ("dummy", *DUEL_VIEWS)),
    **dict.fromkeys(("enemy", "wave"), ("wave", "gauntlet")),
}
"""The tabs beside each kind's editor. The first is open to begin with. A trait that has an owner takes its owner's."""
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
    traits: tuple[Entry, ...] = ()
    """Those that are being typed, in the record's form or in their own."""
    remark: str = ""
    only_trait: str = ""
    """The id of the trait whose own page this is."""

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
        library = self.library.with_entry(self.kind, version, replacing=self.saved["id"] if self.saved else None)
        for trait in self.traits if version is self.typed else ():
            library = library.with_entry("trait", trait)
        return library

    @cached_property
    def typed_library(self) -> Library:
        return self.library_with(self.typed)

    @cached_property
    def own_traits(self) -> list[Entry]:
        """Those that the page edits, as typed."""
        if not self.typed or self.kind not in OWNER_KINDS:
            return []
        traits = [carried.trait for carried in traits_of(self.typed_library, self.kind, self.typed)]
        return [trait for trait in traits if self.only_trait in ("", trait["id"])]

    @property
    def views(self) -> tuple[str, ...]:
        return VIEWS[self.kind or "build"]

    @property
    def default_options(self) -> dict[str, Any]:
        """Conditions under which the record does something."""
        options: dict[str, Any] = {"view": self.views[0], "moving": self.kind == "screw"}
        if any(trait["effect"] == TraitEffect.HEAL for trait in self.own_traits):
            options["hp"] = 50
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
    for record in submission.records:
        for name, message in [*record.errors.items(), *record.kind.model.problems(record.entry)]:
            if record.kind.specs[name].gameplay:
                place = f"{record.named_entry['name']} · " if record.key else ""
                raise Invalid(f"{place}{record.kind.specs[name].label}: {message}")
    content = subject_in(ChosenContent.of(library))
    if kind_key == "trait":
        return _trait_on_owner(content, submission, request.POST.get("_owner", ""))
    typed, new_id = dict(submission.entry), submission.touched.get("id")
    if new_id and not library.get(kind_key, new_id) and (kind_key in ORDERED_BY_ID or not submission.saved):
        typed["id"] = new_id
    if not (typed["name"] or typed["name_zh"]):
        typed["name"] = new_id or (typed["id"] if submission.saved else str(kind.label))
    traits = tuple(card.named_entry for card in submission.cards if card.touched or card.is_outdated)
    return replace(content, kind=kind_key, typed=typed, saved=submission.saved, traits=traits)


def _trait_on_owner(content: Subject, submission: Submission, wanted: str) -> Subject:
    """`wanted` is the kind and uid of the owner that the page found. Without one, a plain record stands in."""
    trait, (kind, _space, uid) = submission.named_entry, wanted.partition(" ")
    owner = content.library.get(kind, uid, "uid") if kind in OWNER_KINDS and UID.fullmatch(uid) else None
    if owner and trait["id"] in owner["traits"]:
        remark = _("Tried on %(owner)s, which has this trait.") % {"owner": title(owner)}
    else:
        kind = "enemy" if kind == "enemy" else "screw"
        owner = {**KINDS[kind].defaults, **TRIAL_OWNER, "traits": [trait["id"]]}
        remark = _("Tried on a plain stand-in that has only this trait.")
    saved = owner if submission.saved else None
    return replace(
        content, kind=kind, typed=dict(owner), saved=saved, traits=(trait,), remark=remark, only_trait=trait["id"]
    )


def players_loadout(request: HttpRequest) -> Subject:
    """The form of a player's build, with the saved loadout as a query string in `baseline`."""
    try:
        name = KINDS["build"].specs["name"].parse(request.POST.get("name", ""))
    except Invalid:
        name = ""
    names = {"id": "", "name": name or "My build", "name_zh": name or "我的配装", "name_nl": name or "Mijn build"}
    baseline = request.POST.get("baseline")
    library = released_catalogue()

    def build_of(form: QueryDict) -> Entry:
        return {**names, **with_present_ids(library, KINDS["build"], read_loadout(form))}

    return Subject(library, False, "build", build_of(request.POST), build_of(QueryDict(baseline)) if baseline else None)
