"""What would go wrong for players if a catalogue were published. Each save has already checked its own record."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from django.dispatch import Signal
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from workshop.content.catalogue import Catalogue, Entry
from workshop.content.decks import read_deck
from workshop.content.diff import RecordChange
from workshop.content.kinds import KINDS, PART_KINDS, Kind
from workshop.content.loadouts import Loadout, flaws
from workshop.content.stats import build_stats
from workshop.content.traits import is_passive
from workshop.content.translating import missing_passages
from workshop.specs import Ref
from workshop.specs.enums import Language, SpellType
from workshop.specs.player_words import choice_words

TEXTS_NAMED = 3

trying_out = Signal()
"""Sent with `catalogue` and `changes`. Receivers, which can simulate, return findings that never block."""


@dataclass(frozen=True)
class Finding:
    kind: Kind
    entry: Entry | None
    """None where the record is absent from the draft."""
    message: str
    blocks: bool = False
    language: str = ""
    """Where it is about the texts that a language lacks."""

    @property
    def id(self) -> str:
        return str(self.entry["id"]) if self.entry else ""

    def __str__(self) -> str:
        place = "texts" if self.language else ".".join(filter(None, (self.kind.key, self.id)))
        return f"{place}: {self.message}"


def check(catalogue: Catalogue, changes: Sequence[RecordChange]) -> list[Finding]:
    """Those that block come first."""
    findings = [
        *_absent_kinds(catalogue),
        *_free_casts(catalogue),
        *_waves(catalogue),
        *_builds(catalogue),
        *_removed_unlocks(changes),
        *_missing_texts(catalogue),
    ]
    return sorted(findings, key=lambda finding: not finding.blocks)


def _absent_kinds(catalogue: Catalogue) -> Iterator[Finding]:
    for key in (*PART_KINDS, "map"):
        if not catalogue.every(key):
            yield Finding(KINDS[key], None, _("There are none, so no duel could be fought."), blocks=True)


def _free_casts(catalogue: Catalogue) -> Iterator[Finding]:
    for kind in (KINDS["screw"], KINDS["resonance"], KINDS["trait"]):
        for spec in (spec for spec in kind.references if isinstance(spec, Ref) and spec.target == "spell"):
            for entry in catalogue.every(kind.key):
                spell = catalogue.get("spell", entry[spec.name])
                if spell and spec.applies(entry) and spell["type"] != SpellType.ACTION:
                    message = _("It casts “%(spell)s”, which is not an ACTION spell.") % {"spell": spell["id"]}
                    yield Finding(kind, entry, message, blocks=True)


def _waves(catalogue: Catalogue) -> Iterator[Finding]:
    kind = KINDS["wave"]
    numbers = Counter(wave["number"] for wave in catalogue.every("wave"))
    for wave in catalogue.every("wave"):
        if not wave["boss_id"] and not wave["groups"]:
            yield Finding(kind, wave, _("It has no enemies."))
        if numbers[wave["number"]] > 1:
            yield Finding(kind, wave, _("Another wave is number %(number)d too.") % wave)


_last_checked: dict[str, tuple[Catalogue, dict[str, list[Finding]]]] = {}
"""By language: a catalogue, and the findings on each of its builds."""


def _builds(catalogue: Catalogue) -> Iterator[Finding]:
    """Reading every deck is slow, so a build keeps its last findings unless something in it has changed."""
    earlier, known = _last_checked.get(get_language()) or (Catalogue({}), {})
    stale = _builds_changed(earlier, catalogue)
    found = {
        build["id"]: list(_build(catalogue, build)) if build["id"] in stale else known[build["id"]]
        for build in catalogue.every("build")
    }
    _last_checked[get_language()] = catalogue, found
    return chain.from_iterable(found.values())


def _builds_changed(old: Catalogue, new: Catalogue) -> set[str]:
    def changed(kind: str) -> set[str]:
        if old.every(kind) == new.every(kind):
            return set()
        return {entry["id"] for entry in new.every(kind) if old.get(kind, entry["id"]) != entry}

    def passives(catalogue: Catalogue) -> list[Entry]:
        recipes = (recipe for recipe in catalogue.every("resonance") if recipe["traits"])
        return [*filter(is_passive, catalogue.every("trait")), *recipes]

    builds = new.every("build")
    if old.tuning != new.tuning or passives(old) != passives(new):
        return {build["id"] for build in builds}
    ids = changed("build")
    for spec in KINDS["build"].references:
        if targets := changed(spec.target):
            ids.update(build["id"] for build in builds if not targets.isdisjoint(spec.keys(build[spec.name])))
    return ids


def _build(catalogue: Catalogue, build: Entry) -> Iterator[Finding]:
    kind, stats = KINDS["build"], build_stats(catalogue, build)
    if stats["spin_hp_max"].value <= 0 or stats["spin_efficiency"].value <= 0:
        yield Finding(kind, build, _("It stops spinning on the first tick."))
    if build["deck"] and (idle := read_deck(catalogue, build).idle):
        slot = min(idle)
        yield Finding(kind, build, _("Slot %(slot)d: %(cause)s") % {"slot": slot + 1, "cause": idle[slot].label})
    for flaw in flaws(catalogue, Loadout.of(build)):
        yield Finding(kind, build, flaw)


def _missing_texts(catalogue: Catalogue) -> Iterator[Finding]:
    """One finding for each language that the game ships in, however much it lacks."""
    for language in catalogue.tuning["languages"]:
        if missing := list(missing_passages(catalogue, language)):
            places = [f"{one.kind.key}.{one.entry['id']}.{one.spec.name}" for one in missing[:TEXTS_NAMED]]
            message = _("Texts missing in %(language)s: %(count)d (%(places)s).") % {
                "language": choice_words(Language, language),
                "count": len(missing),
                "places": ", ".join(places) + ("…" if len(missing) > TEXTS_NAMED else ""),
            }
            yield Finding(KINDS["tuning"], None, message, language=language)


def _removed_unlocks(changes: Sequence[RecordChange]) -> Iterator[Finding]:
    for change in changes:
        if change.after is None and "unlock_level" in change.kind.specs:
            yield Finding(change.kind, None, _("Players who own or use “%(id)s” will lose it.") % change.entry)
