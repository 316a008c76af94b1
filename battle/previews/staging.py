"""Sets a subject's fights: who it is tried in, against whom and where, both as typed and as it is compared."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.access.guards import on_team
from battle.previews import trials
from battle.previews.contents import ChosenContent, OneSided
from battle.previews.guests import guest_in, present_key
from battle.previews.needs import Need, needs_of
from battle.previews.options import PreviewOptions
from battle.previews.player_builds import visible_build
from battle.previews.scenes import Scene, scene_of
from battle.previews.subjects import Subject
from battle.simulator import DEFAULT_MAP, Source
from battle.simulator.traits import OWN_HIT_EVENTS
from workshop.content.catalogue import Entry, Library, Missing
from workshop.content.kinds import KINDS
from workshop.content.loadout_keys import is_loadout_key
from workshop.content.traits import carried_traits
from workshop.content.waves import in_order
from workshop.specs import Invalid
from workshop.specs.text import title

# Side A has an id of its own when it is not quite a stored build, so that it can meet the stored one.
EDITED_BUILD = "_edited"
ONE_SIDED_NOTES = 5
OWNED_BY_FOE = ("enemy", "status")
"""The kinds whose traits act for side B."""
CHOICES = {"a": "build", "b": "build", "map": "map"}
"""The options that name a record, with its kind."""


def find_build(request: HttpRequest, library: Library, key: str) -> Entry:
    """One of the library's builds, a player's that the caller may see, or the loadout that the key spells out."""
    if build := library.get("build", key) or visible_build(request, key, library):
        return build
    if is_loadout_key(key):
        return guest_in(library, key)
    raise Missing("build", key)


class Staging:
    def __init__(self, request: HttpRequest, subject: Subject, options: PreviewOptions) -> None:
        self.request, self.subject, self.options, self.library = request, subject, options, subject.library
        self.why_uncompared = ""
        if options.view not in subject.views:
            raise Invalid(_("This preview has no such tab."))
        # A link, an open page or a remembered choice may be older than a rename.
        for name, kind in CHOICES.items():
            setattr(options, name, present_key(self.library, kind, getattr(options, name)))

    @cached_property
    def _likely(self) -> list[Entry]:
        if builds := trials.likely_builds(self.library, self.subject.kind, self.subject.saved):
            return builds
        raise Invalid(_("There are no builds to fight yet."))

    def _uses_subject(self, build: Entry) -> bool:
        """Even a new record may be in use: a recipe fires in any deck with its tags."""
        subject = self.subject
        version = subject.saved or subject.typed
        return version is not None and trials.uses(subject.library_with(version), build, subject.kind, version)

    @cached_property
    def host(self) -> Entry:
        if self.subject.kind == "build" and self.subject.typed:
            return self.subject.typed
        if self.options.a:
            return find_build(self.request, self.library, self.options.a)
        builds = self._best_equipped(self._likely, self._needs[0], as_host=True)
        return next(filter(self._carries_subject, builds), builds[0])

    def _carries_subject(self, build: Entry) -> bool:
        """A spell that is only cast for free brings no traits but those about its own hits."""
        kind, typed = self.subject.kind, self.subject.typed
        if typed and kind == "spell" and any(one["event"] not in OWN_HIT_EVENTS for one in self.subject.own_traits):
            return typed["id"] in build["deck"] and self._uses_subject(build)
        return self._uses_subject(build)

    @cached_property
    def _needs(self) -> tuple[set[Need], set[Need]]:
        """What the subject's traits need of side A and of side B."""
        owner, foe = needs_of(self.subject.own_traits)
        return (foe, owner) if self.subject.kind in OWNED_BY_FOE else (owner, foe)

    def _best_equipped(self, builds: list[Entry], needs: set[Need], *, as_host: bool = False) -> list[Entry]:
        def count(build: Entry) -> int:
            library = self.subject.typed_library
            if as_host and (trial := self._trial_in(build)):
                library, build = trial.added_to(library), {**build, **trial.changes}
            return sum(trials.meets(library, build, need) for need in needs)

        counts = [count(build) if needs else 0 for build in builds]
        return [build for build, met in zip(builds, counts, strict=True) if met == max(counts)]

    @cached_property
    def opponent(self) -> Entry:
        """By default one that the edit leaves alone, or else it would help both sides."""
        if self.options.b:
            return find_build(self.request, self.library, self.options.b)
        others = [build for build in self._likely if build["id"] != self.host["id"]] or self._likely
        others = self._best_equipped(others, self._needs[1])
        untouched = (build for build in others if not self._uses_subject(build) and not self._shares_a_trait(build))
        return next(untouched, others[0])

    @cached_property
    def arena(self) -> Entry:
        if self.subject.kind == "map" and self.subject.typed:
            return self.subject.typed
        if self.options.map:
            return self.library.entry("map", self.options.map)
        maps = self.library.find("map", [DEFAULT_MAP]) + self.library.search("map", limit=trials.CANDIDATES)
        if not maps:
            raise Missing("map", DEFAULT_MAP)
        if self.subject.kind == "tuning":
            return max(maps, key=lambda arena: len({cell["item"] for cell in arena["placements"]}))
        return maps[0]

    @cached_property
    def trial(self) -> trials.Trial | None:
        return self._trial_in(self.host)

    def _trial_in(self, build: Entry) -> trials.Trial | None:
        kind, typed = self.subject.kind, self.subject.typed
        if typed is None or kind not in trials.CARRIED_KINDS or self._carries_subject(build):
            return None
        return trials.trial_of(build, kind, typed, self._needs[0])

    def _side_a(self, version: Entry | None) -> Entry:
        changes: Any = version if self.subject.kind == "build" else self.trial and self.trial.changes
        if not changes:
            return self.host
        return {**self.host, **changes, "id": EDITED_BUILD, "name": trials.name_of(self.host)}

    def _scene(self, version: Entry | None, view: str) -> Scene:
        library, kind = self.subject.library_with(version), self.subject.kind
        library = self.trial.added_to(library) if self.trial else library
        builds = [self._side_a(version), *([self.opponent] if view in ("duels", "aim") else [])]
        waves = in_order(library) if view == "gauntlet" else []
        if view == "wave" and version:
            wave = version if kind == "wave" else trials.trial_wave(version)
            library = library.with_entry("wave", wave)
            waves = [library.entry("wave", wave["id"])]
        return scene_of(library, builds, self.arena["id"], waves, endless=view == "gauntlet")

    @cached_property
    def now(self) -> Scene:
        return self.under(self.options.view)

    def under(self, view: str) -> Scene:
        """As typed, with the same choices under that tab."""
        return self._scene(self.subject.typed, view)

    @property
    def owners_and_foes(self) -> tuple[list[Entry], list[Entry]]:
        """The builds or the enemy that the subject's traits act for, and those that they act against."""
        kind, typed, builds = self.subject.kind, self.subject.typed, self.now.builds
        if kind == "map":
            return builds, builds[1:] and builds
        side_b = [typed] if typed and kind == "enemy" else builds[1:]
        return (side_b, builds[:1]) if kind in OWNED_BY_FOE else (builds[:1], side_b)

    @cached_property
    def against(self) -> ChosenContent | None:
        """Raises NoSuchBranch."""
        return ChosenContent.named(self.options.against) if self.options.against and on_team(self.request) else None

    @property
    def branch_names(self) -> list[str]:
        """Of the branches on either side."""
        own = "" if self.subject.lab_report else self.subject.branch_name
        other = self.against.key if self.against and self.against.branch else ""
        return [name for name in dict.fromkeys((own, other)) if name]

    @property
    def before_label(self) -> str:
        return self.against.label if self.against else _("saved")

    @cached_property
    def before(self) -> Scene | None:
        """The same fight in the other content or with the saved version. None where that lacks a part of it."""
        try:
            if self.against:
                return self._scene_in(self.against)
            return self._scene(self.subject.saved, self.options.view) if self.subject.saved else None
        except (Missing, OneSided) as error:
            self.why_uncompared = str(error)
            return None

    def _scene_in(self, other: ChosenContent) -> Scene:
        subject, view, version = self.subject, self.options.view, None
        # A record that the other side lacks is no obstacle where it only comes with a build or a wave.
        if subject.typed and (self.trial or view == "wave" or subject.kind in ("build", "map")):
            version = other.counterpart(subject.kind, subject.saved or subject.typed, self.library)
        there = replace(subject, library=other.library, typed=version, saved=version, traits=())
        twin = Staging(self.request, there, replace(self.options, a="", b="", map=""))
        if subject.kind != "build":
            twin.host = other.counterpart("build", self.host, self.library)
        if view in ("duels", "aim"):
            twin.opponent = other.counterpart("build", self.opponent, self.library)
        if subject.kind != "map":
            twin.arena = other.counterpart("map", self.arena, self.library)
        twin.trial = (
            trials.trial_of(twin.host, subject.kind, version, self._needs[0]) if self.trial and version else None
        )
        return twin.now

    def as_named_now(self, damage: Mapping[Source, float]) -> dict[Source, float]:
        """The damage in `before`, by the ids that its sources have in `now`."""

        def present(source: Source) -> Source:
            if not self.before or source.kind not in KINDS:
                return source
            if source.kind == "build" and source.side < len(self.now.build_ids):
                return source._replace(id=self.now.build_ids[source.side])
            uid = self.before.catalogue.entry(source.kind, source.id)["uid"]
            found = uid and self.now.catalogue.get(source.kind, uid, "uid")
            return source._replace(id=found["id"]) if found else source

        return {present(source): amount for source, amount in damage.items()}

    @property
    def is_changed(self) -> bool:
        return self.before is not None and self.before.fingerprint != self.now.fingerprint

    def notes(self) -> list[str]:
        """What the reader could not guess from the controls."""
        notes = [self.subject.remark] if self.subject.remark else []
        if self.trial and "deck" in self.trial.changes:
            cards = " → ".join(title(self.now.catalogue.entry("spell", key)) for key in self.trial.changes["deck"])
            notes.append(_("Tried with a trial deck: %(cards)s.") % {"cards": cards})
        elif self.trial:
            notes.append(_("Swapped into %(build)s for this preview.") % {"build": title(self.host)})
        if len(self.now.build_ids) == 2 and (self._uses_subject(self.opponent) or self._shares_a_trait(self.opponent)):
            notes.append(_("The opponent uses it too, so an edit changes both sides."))
        return notes + list(islice(self._one_sided(), ONE_SIDED_NOTES))

    def _shares_a_trait(self, build: Entry) -> bool:
        edited = {trait["id"] for trait in self.subject.traits}
        return bool(edited) and any(one.trait["id"] in edited for one in carried_traits(self.library, build))

    def _one_sided(self) -> Iterator[str]:
        """What takes part on only one side of a comparison, without standing in its way."""
        if not (self.against and self.before):
            return
        subject, other = self.subject, self.against
        records = [(subject.kind, subject.saved or subject.typed)] if subject.typed and subject.kind != "wave" else []
        for kind, entry in records + [("wave", wave) for wave in self.now.waves if self.options.view == "gauntlet"]:
            try:
                other.counterpart(kind, entry, self.library)
            except OneSided as absence:
                yield str(absence)
        own = {wave["uid"] for wave in self.now.waves}
        if theirs := [title(wave) for wave in self.before.waves if wave["uid"] not in own]:
            yield _("Only in %(content)s:") % {"content": other.label} + " " + " · ".join(theirs)
