"""Tune's form, which adds a goal, a band, and lists of what may move and what is locked."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.folding import fold
from battle.lab.pages.form import LADDER_MAPS, MOST_SHOWN, Control, StudyForm, as_text, with_unit
from battle.lab.studies import Study
from battle.lab.studies.base import MOST_BUILDS
from battle.lab.studies.searching.settling import FEWEST_BUILDS, MOST_SHARE
from battle.lab.studies.tools.fields import Varied
from battle.lab.studies.tuning.levers import SHARED_BY_ALL, numbers_in
from battle.lab.studies.tuning.opening import fields_for_opening
from battle.lab.studies.tuning.patterns import ANY, Pattern
from battle.lab.studies.tuning.settings import MOST_PATTERNS, USUAL_BAND, unused_settings
from battle.simulator import DEFAULT_MAP
from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS
from workshop.content.loadouts import ITEM_KINDS
from workshop.specs import Invalid
from workshop.specs.base import plain
from workshop.store.draft import Draft
from workshop.store.renames import present_id

GOAL = Control(pgettext_lazy("of tuning", "Goal"), widget="goal")
MAY_MOVE = Control(_("May move"), _("Choose none, and Tune picks among all that these builds use."), "patterns")
FOR_EVENING = {
    "builds": Control(
        _("Builds"), _("Choose none for the largest group with one starting rating."), "checkbox", "build"
    ),
    "vary": MAY_MOVE,
}
FOR_META = {
    "maps": LADDER_MAPS,
    "vary": Control(_("May move"), _("Choose none, and Tune picks among numbers, point costs and limits."), "patterns"),
    "most_changes": Control(_("Most changes"), _("Empty allows as many as it takes."), advanced=True),
}
USUAL_FOR_META = [
    *map(Pattern, ITEM_KINDS),
    Pattern(field="point_cost"),
    Pattern("spell", field="max_copies"),
    Pattern("core", field="slots"),
]
LISTS = ("vary", "lock")
MOST_ITEMS_SEARCHED, FEW_ITEMS, MOST_WORDS = 500, 12, 4


class TuneForm(StudyForm):
    def __init__(self, study: type[Study], data: QueryDict, draft: Draft) -> None:
        super().__init__(study, data, draft)
        self.is_for_meta = data.get("meta", "").lower() == "true"
        self.controls = {"meta": GOAL, **self.controls, **(FOR_META if self.is_for_meta else FOR_EVENING)}
        for name in unused_settings(meta=self.is_for_meta):
            del self.controls[name]
        if self.is_for_meta and "switched" in data and data.getlist("maps") == [DEFAULT_MAP]:
            self.data.setlist("maps", [])  # The other goal's form had ticked it unasked.
        for name in LISTS:
            self.data.setlist(name, [self._renamed(text) for text in data.getlist(name)[: MOST_PATTERNS + 1] if text])

    def _renamed(self, text: str) -> str:
        with suppress(Invalid):
            return str(Pattern.read(text).following(lambda kind, key: present_id(self.draft, kind, key)))
        return text

    def _typed(self, name: str) -> Any:
        if name not in self.controls:
            return None
        if name == "meta":
            return self.is_for_meta
        if name == "band":
            return [with_unit(end.strip(), "%") for end in self.data.getlist(name)] or None
        if name in LISTS:
            return [*self.data.getlist(name), *self._typed_path(name)]
        return super()._typed(name)

    def _typed_path(self, name: str) -> list[str]:
        """A path that is left in the search box counts, though it was never ticked."""
        text = plain(self.data.get(f"find_{name}", ""))
        return [text] if "." in text else []

    def _state(self, name: str, control: Control) -> dict[str, Any]:
        if name == "meta":
            unused = unused_settings(meta=self.is_for_meta)
            kept = [(other, value) for other in unused for value in self.data.getlist(other)[:MOST_BUILDS]]
            return {"builds": FEWEST_BUILDS, "share": f"{MOST_SHARE:.0%}", "kept": kept}
        if name == "band":
            return {"ends": [*self.data.getlist(name), *(as_text(name, end) for end in USUAL_BAND)][:2]}
        if name not in LISTS:
            return super()._state(name, control)
        wanted, chosen = self.data.get(f"find_{name}", ""), self.data.getlist(name)
        found = self._search(wanted) if wanted.strip() else self._usual()
        options = [
            {"path": text, "label": self._label(text), "chosen": text in chosen}
            for text in dict.fromkeys([*chosen, *map(str, found[:MOST_SHOWN])])
        ]
        return {"options": options, "wanted": wanted, "is_in_vain": not found, "unlisted": len(found[MOST_SHOWN:])}

    def _label(self, text: str) -> str:
        with suppress(Invalid):
            return Pattern.read(text).label(self.draft)
        return text

    @cached_property
    def _numbers(self) -> list[Varied]:
        if self.is_for_meta:
            return fields_for_opening(self.draft.gather(*self._items_to_search()))
        builds = self._chosen("builds", "build") or self.draft.search("build", limit=MOST_BUILDS)
        roots = [("build", build["id"]) for build in builds] + [
            ("map", one["id"]) for one in self._chosen("maps", "map")
        ]
        return numbers_in(self.library.gather(*roots))

    def _items_to_search(self) -> list[tuple[str, str]]:
        """Of a large game, only those that a word names, and a few others for the fields that all have."""
        items: dict[str, list[Entry]] = {kind: self.draft.every(kind) for kind in ITEM_KINDS}
        if sum(map(len, items.values())) > MOST_ITEMS_SEARCHED:
            typed = [plain(self.data.get(f"find_{name}", "")).replace(".", " ") for name in LISTS]
            words = ["", *typed, *" ".join(typed).split()[:MOST_WORDS]]
            items = {
                kind: [entry for word in dict.fromkeys(words) for entry in self.draft.search(kind, word, FEW_ITEMS)]
                for kind in (*ITEM_KINDS, "trait")
            }
        return [(kind, entry["id"]) for kind, entries in items.items() for entry in entries]

    def _usual(self) -> list[Pattern]:
        if self.is_for_meta:
            return USUAL_FOR_META
        kinds = dict.fromkeys(varied.kind.key for varied in self._numbers)
        return [Pattern(kind) for kind in kinds if kind not in SHARED_BY_ALL]

    def _search(self, wanted: str) -> list[Pattern]:
        """A field of every record, then whole records, then single numbers."""
        with suppress(Invalid):
            typed = Pattern.read(wanted)
            typed.check_record(self.draft)
            return [typed]
        words, found = fold(plain(wanted)).split(), {}
        for varied in self._numbers:
            kind, field = varied.kind.key, varied.spec.name
            key = ANY if KINDS[kind].is_single else varied.entry["id"]
            for pattern in (Pattern(kind), Pattern(kind, ANY, field), Pattern(kind, key), Pattern(kind, key, field)):
                if pattern not in found:
                    text = fold(f"{pattern} {pattern.label_for(varied.entry)}")
                    found[pattern] = all(word in text for word in words)
        matches = [pattern for pattern, is_match in found.items() if is_match]
        return sorted(matches, key=lambda pattern: (pattern.id != ANY, pattern.field != ANY))
