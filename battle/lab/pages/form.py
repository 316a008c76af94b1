"""The page that sets a study up."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from battle.lab.studies import Exploits, Forecast, Meta, Solve, Study
from battle.lab.studies.base import BUILD_SETTINGS, MOST_BUILDS, BadSetting
from battle.lab.studies.tools.fields import Varied, fields_of
from battle.previews.contents import DRAFT, RELEASE, ChosenContent, branch_choices, content_choices
from battle.previews.guests import WithGuests, is_guest, present_key, read_build_key
from battle.simulator import DEFAULT_MAP
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS
from workshop.specs import Angle, Invalid, Number
from workshop.specs.base import plain
from workshop.specs.scalars import ID
from workshop.specs.text import title
from workshop.store.draft import Draft

MOST_SHOWN = 60
SHARED = (*BUILD_SETTINGS, "maps", "vary", "low", "high", "compare", "against", "seed")
"""The settings that mean the same in every study, and so pass from tab to tab."""


@dataclass(frozen=True)
class Control:
    label: StrOrPromise
    help: StrOrPromise = ""
    widget: str = "text"
    picks: str = ""
    advanced: bool = False


# In page order. A study shows those that it has a setting for.
CONTROLS = {
    "build": Control(_("Build"), widget="radio", picks="build"),
    "builds": Control(_("Builds"), _("Choose none to use them all."), "checkbox", "build"),
    "opponent": Control(_("Opponent"), widget="radio", picks="build"),
    "band": Control(_("Band"), _("Every build should score within it."), "band"),
    "vary": Control(_("Field to vary"), widget="vary"),
    "lock": Control(_("Locked"), _("These never move."), "patterns"),
    "target": Control(_("Target score"), _("A win counts 1 and a draw counts a half."), "percent"),
    "opponents": Control(_("Opponents"), _("Choose none to use them all."), "checkbox", "build"),
    "maps": Control(_("Maps"), _("Duels are shared equally between them."), "checkbox", "map"),
    "compare": Control(_("Compare with the current release"), widget="flag"),
    "against": Control(_("Compare with"), _("Both sides fight on the same seeds."), "content"),
    "days": Control(_("Days"), _("How long the players live."), advanced=True),
    "ladder_matches": Control(
        _("Matches a day"), _("A regular player's. A keen one plays three times as many."), advanced=True
    ),
    "gauntlet_runs": Control(_("Gauntlet runs a day"), _("A regular player's."), advanced=True),
    "budget": Control(_("Point budget"), _("Empty uses the one in Tuning."), advanced=True),
    "level": Control(_("Player level"), _("Only what is unlocked by then."), advanced=True),
    "effort": Control(_("Effort"), _("2 searches twice as long."), advanced=True),
    "generations": Control(_("Generations"), _("More search further."), advanced=True),
    "most_changes": Control(_("Most changes"), _("Empty allows 8, or more for many builds."), advanced=True),
    "steps": Control(_("Steps"), _("How many values to try."), advanced=True),
    "step": Control(_("Rise"), _("How far each number moves."), "percent", advanced=True),
    "duels": Control(_("Most duels"), _("For each score."), advanced=True),
    "runs": Control(_("Runs"), _("For each build."), advanced=True),
    "precision": Control(_("Precision"), _("Sampling stops within ± this much."), "percent", advanced=True),
    "seed": Control(_("Seed"), _("The same seed gives the same report."), advanced=True),
    "starts": Control(
        _("Also start from"), _("Every build of the team's is a start already."), "checkbox", "build", advanced=True
    ),
    "from_last": Control(_("Also start from what the last search found"), widget="flag", advanced=True),
}
LADDER_MAPS = Control(_("Maps"), _("Choose none to use the ladder's."), "checkbox", "map")


class StudyForm:
    def __init__(self, study: type[Study], data: QueryDict, draft: Draft) -> None:
        self.study, self.data, self.draft = study, data.copy(), draft
        self.library = WithGuests(draft)
        self.controls = {name: control for name, control in CONTROLS.items() if name in study.model_fields}
        self.errors: dict[str, str] = {}
        self._unread: dict[str, str] = {}
        if study in (Meta, Exploits, Forecast):
            self.controls["maps"] = LADDER_MAPS
        if study is Forecast and draft.branch:
            self.data.setdefault("against", DRAFT)
        self._follow_renames()
        self._add_pasted()
        if "against" in self.controls:
            self._offer_comparison()

    def _offer_comparison(self) -> None:
        """A tick for the release, or a list once there are branches."""
        against, branches = self.data.get("against") or (RELEASE if self.data.get("compare") else ""), branch_choices()
        self.must_compare = "compare" not in self.controls
        against = against or (RELEASE if self.must_compare else "")
        has_list = self.must_compare or bool(branches) or against not in ("", RELEASE)
        self.controls.pop("compare" if has_list else "against", None)
        self.data["against"], self.data["compare"] = (against, "") if has_list else ("", against and "true")
        own = ChosenContent.of(self.draft).key
        self.other_sides = {key: label for key, label in content_choices(branches).items() if key != own}
        try:
            if has_list and against:
                self.data["against"] = ChosenContent.named(against).key
        except Invalid as error:
            self.errors["against"] = str(error)

    def _follow_renames(self) -> None:
        """The form may have been open, or its address kept, for a while."""
        for name, control in self.controls.items():
            if kind := control.picks:
                ids = self.data.getlist(name)
                known = {entry["id"] for entry in self.library.find(kind, ids[:MOST_BUILDS])}
                absent = [key for key in ids[:MOST_BUILDS] if key not in known and (ID.fullmatch(key) or is_guest(key))]
                renamed = {key: present_key(self.draft, kind, key) for key in absent}
                self.data.setlist(name, [renamed.get(key, key) for key in ids])
                try:
                    for key in renamed.values():
                        self.library.entry(kind, key)
                except Invalid as error:
                    self.errors[name] = str(error)
        match self.data.get("vary", "").split("."):
            case [kind, key, field] if kind in KINDS:
                self.data["vary"] = f"{kind}.{present_key(self.draft, kind, key)}.{field}"

    def _add_pasted(self) -> None:
        """A link or a loadout becomes a ticked choice. What cannot be read stays in its box."""
        for name in self.controls.keys() & BUILD_SETTINGS:
            if not (text := self.data.get(f"paste_{name}", "").strip()):
                continue
            try:
                key = self.library.entry("build", read_build_key(text))["id"]
            except Invalid as error:
                self.errors[name] = self._unread[name] = str(error)
            else:
                others = self.data.getlist(name) if self.controls[name].widget == "checkbox" else []
                self.data.setlist(name, [*others, key])

    @property
    def shared_query(self) -> str:
        return urlencode({name: self.data.getlist(name) for name in SHARED}, doseq=True)

    @cached_property
    def _varied(self) -> Varied | None:
        return field_at(self.library, self.data.get("vary", ""))

    def read(self) -> Study:
        """Raises BadSetting."""
        for name, message in self._unread.items():
            raise BadSetting(name, message)
        return self.study.read(**{name: self._typed(name) for name in self.study.model_fields})

    def refuse(self, error: Invalid) -> None:
        name, message = (error.name, error.message) if isinstance(error, BadSetting) else ("", str(error))
        name = "vary" if name in ("low", "high") else name
        self.errors[name if name in self.controls else ""] = message

    def _typed(self, name: str) -> Any:
        widget = CONTROLS[name].widget if name in CONTROLS else "text"
        if widget == "checkbox":
            return self.data.getlist(name)
        if not (text := self.data.get(name, "").strip()):
            return None
        # A bare number is in the unit that the page shows.
        is_angle = name in ("low", "high") and self._varied and isinstance(self._varied.spec, Angle)
        return with_unit(text, "%" if widget == "percent" else "°" if is_angle else "")

    @cached_property
    def fields(self) -> list[dict[str, Any]]:
        return [
            {"name": name, "control": control, "error": self.errors.get(name), **self._state(name, control)}
            for name, control in self.controls.items()
        ]

    @property
    def general_error(self) -> str | None:
        return self.errors.get("")

    def _state(self, name: str, control: Control) -> dict[str, Any]:
        if control.picks:
            return self._picker(name, control.picks)
        if control.widget == "vary":
            return self._vary()
        return {"text": self.data.get(name, as_text(name, self.study.model_fields[name].default))}

    def _chosen(self, name: str, kind: str) -> list[Entry]:
        needs_map = name == "maps" and self.controls[name] != LADDER_MAPS
        ids = self.data.getlist(name)[:MOST_BUILDS] or ([DEFAULT_MAP] if needs_map else [])
        found = self.library.find(kind, ids)
        return self.draft.search(kind, limit=1) if not found and (name == "build" or needs_map) else found

    def _picker(self, name: str, kind: str) -> dict[str, Any]:
        wanted = self.data.get(f"find_{name}", "")
        found = self.draft.search(kind, wanted, MOST_SHOWN + 1)
        chosen = {entry["id"]: entry for entry in self._chosen(name, kind)}
        if name in ("builds", "opponents") and self._is_everyone(set(chosen)):
            chosen = {}
        guests = self._guests if kind == "build" else []
        shown = {**chosen, **{entry["id"]: entry for entry in [*guests, *found[:MOST_SHOWN]]}}
        keys = sorted(shown, key=lambda key: (not is_guest(key), key))
        return {
            "options": [
                {"id": key, "title": title(shown[key]), "entry": shown[key], "chosen": key in chosen} for key in keys
            ],
            "wanted": wanted,
            "searchable": bool(wanted) or len(found) > MOST_SHOWN,
            "pasted": self.data[f"paste_{name}"] if name in self._unread else "",
        }

    @cached_property
    def _guests(self) -> list[Entry]:
        """One that was chosen in any list, or under another tab, is offered in all."""
        keys = {key for name in BUILD_SETTINGS for key in self.data.getlist(name)[:MOST_BUILDS]}
        return self.library.find("build", list(filter(is_guest, keys)))

    def _is_everyone(self, ids: set[str]) -> bool:
        """Then choosing none means the same, and stays right when the build under study is changed."""
        build = self.data.get("build", "")
        subject = {build} if "build" in self.controls and not is_guest(build) else set()
        return (
            not ids & subject and not any(map(is_guest, ids)) and len(ids | subject) == len(self.draft.every("build"))
        )

    def _vary(self) -> dict[str, Any]:
        sources = (("build", "build"), ("opponents", "build"), ("maps", "map"))
        roots = [(kind, entry["id"]) for name, kind in sources for entry in self._chosen(name, kind)]
        offered = {field.path: field for field in fields_of(self.library.gather(*roots), numeric=self.study is Solve)}
        if chosen := self._varied:
            offered.setdefault(chosen.path, chosen)
        groups = [
            {"label": label, "options": [self._option(field) for field in fields]}
            for label, fields in groupby(offered.values(), lambda field: f"{field.kind.label}: {field.record_name}")
        ]
        low, high = usual_range(chosen) if chosen else ("", "")
        ends = {"low": self.data.get("low") or low, "high": self.data.get("high") or high}
        return {"groups": groups, "path": chosen and chosen.path, **ends}

    def _option(self, field: Varied) -> dict[str, Any]:
        return {"field": field, "value": field.named(field.value, self.draft), "range": usual_range(field)}


def with_unit(text: str, unit: str) -> str:
    return text + unit if plain(text)[-1:].isdigit() else text


def field_at(library: Library, path: str) -> Varied | None:
    try:
        return Varied.at(library, path)
    except Invalid:
        return None


def end_text(varied: Varied, end: float) -> str:
    if not isinstance(varied.spec, Angle):
        return varied.spec.as_text(end)
    return f"{math.degrees(end):.10g}°"


def usual_range(varied: Varied) -> tuple[str, str]:
    if not isinstance(varied.spec, Number):
        return "", ""
    low, high = varied.usual_range
    return end_text(varied, low), end_text(varied, high)


def as_text(name: str, value: Any) -> str:
    if name in CONTROLS and CONTROLS[name].widget in ("percent", "band"):
        return f"{value * 100:g}"
    return "" if value is None or value is False else str(value)


def query_for(settings: dict[str, Any], library: Library) -> str:
    """Opens a form with these settings."""
    query, path = QueryDict(mutable=True), settings.get("vary")
    varied = field_at(library, path) if isinstance(path, str) else None
    for name, value in settings.items():
        if name in ("low", "high"):
            value = end_text(varied, value) if varied and value is not None else None
        query.setlist(name, [as_text(name, one) for one in (value if isinstance(value, list) else [value])])
    return query.urlencode()
