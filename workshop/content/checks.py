"""What would go wrong for players if a catalogue were published. Each save has already checked its own record."""

from collections import Counter, deque
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from django.dispatch import Signal
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from workshop.content.archetypes import action_ids
from workshop.content.catalogue import Catalogue, Entry
from workshop.content.decks import read_deck
from workshop.content.diff import RecordChange
from workshop.content.entries import Entries, kept, users_by_target
from workshop.content.kinds import KINDS, PART_KINDS, Kind
from workshop.content.loadouts import ITEM_KINDS, Loadout, is_free, unworded_flaws
from workshop.content.stats import build_stats
from workshop.content.traits import is_passive
from workshop.content.translating import missing_passages
from workshop.content.uses import with_users
from workshop.specs import Ref
from workshop.specs.base import filled_later
from workshop.specs.enums import Language
from workshop.specs.player_words import WORDS

TEXTS_NAMED = 3

trying_out = Signal()
"""Sent with `catalogue` and `changes`. Receivers, which can simulate, return findings that never block."""


@dataclass(frozen=True, eq=False)
class Finding:
    kind: Kind
    entry: Entry | None
    """None where the record is absent from the draft."""
    wording: StrOrPromise
    """Lazy, since findings are kept for readers of every language."""
    blocks: bool = False
    language: str = ""
    """Where it is about the texts that a language lacks."""

    @property
    def id(self) -> str:
        return str(self.entry["id"]) if self.entry else ""

    @property
    def message(self) -> str:
        return str(self.wording)

    def __str__(self) -> str:
        place = "texts" if self.language else ".".join(filter(None, (self.kind.key, self.id)))
        return f"{place}: {self.message}"


def check(catalogue: Catalogue, changes: Sequence[RecordChange]) -> list[Finding]:
    """Those that block come first."""
    findings = [
        *_absent_kinds(catalogue),
        *_free_casts(catalogue),
        *_first_top(catalogue),
        *_waves(catalogue.every("wave")),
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
    not_actions = catalogue.every("spell").by("id").keys() - action_ids(catalogue)
    for kind in (KINDS["screw"], KINDS["resonance"], KINDS["trait"]):
        for spec in (spec for spec in kind.references if isinstance(spec, Ref) and spec.target == "spell"):
            users = users_by_target(catalogue.every(kind.key), spec)
            for spell in sorted(not_actions & users.keys()):
                message = filled_later(_("It casts “%(spell)s”, which is not an ACTION spell."), spell=spell)
                yield from (Finding(kind, entry, message, blocks=True) for entry in users[spell] if spec.applies(entry))


def _first_top(catalogue: Catalogue) -> Iterator[Finding]:
    points, budget = 0, catalogue.tuning["point_budget"]
    for key in PART_KINDS:
        if (least := _least_points_for_free(catalogue.every(key))) is not None:
            points += least
        elif catalogue.every(key):
            yield Finding(KINDS[key], None, _("None is free at level 1, so new players start without a top."))
    if points > budget:
        message = _("A new player's top costs at least %(points)s points, and the budget is %(budget)s.")
        yield Finding(KINDS["tuning"], None, filled_later(message, points=points, budget=budget))


@kept
def _least_points_for_free(parts: Entries) -> int | None:
    return min((part["point_cost"] for part in parts if is_free(part, 1)), default=None)


@kept
def _waves(waves: Entries) -> list[Finding]:
    kind, numbers, found = KINDS["wave"], Counter(wave["number"] for wave in waves), []
    for wave in waves:
        if not wave["boss_id"] and not wave["groups"]:
            found.append(Finding(kind, wave, _("It has no enemies.")))
        if numbers[number := wave["number"]] > 1:
            found.append(Finding(kind, wave, filled_later(_("Another wave is number %(number)d too."), number=number)))
    return found


_last_checked: deque[tuple[Catalogue, dict[str, list[Finding]]]] = deque([(Catalogue({}), {})], maxlen=1)
"""A catalogue, and the findings on each of its builds."""


def _builds(catalogue: Catalogue) -> Iterator[Finding]:
    """Reading every deck is slow, so a build keeps its last findings unless something in it has changed."""
    earlier, known = _last_checked[-1]
    stale = _builds_changed(earlier, catalogue)
    found = {
        key: list(_build(catalogue, build)) if key in stale else known[key]
        for key, build in catalogue.every("build").by("id").items()
    }
    _last_checked.append((catalogue, found))
    return chain.from_iterable(found.values())


def _builds_changed(old: Catalogue, new: Catalogue) -> Container[str]:
    def changed(kind: str) -> Iterator[Entry]:
        return chain(*new.every(kind).against(old.every(kind)))

    if old.tuning["point_budget"] != new.tuning["point_budget"]:
        return new.every("build").by("id")
    passives = [("trait", trait["id"]) for trait in changed("trait") if is_passive(trait)]
    owners = with_users(new, passives, (*ITEM_KINDS, "resonance"))
    recipes = [*changed("resonance"), *new.find("resonance", [key for kind, key in owners if kind == "resonance"])]
    # No deck names a recipe, but each that has one holds a card with its first tag.
    tags = {recipe["pattern"][0] for recipe in recipes if recipe["traits"]}
    cards = [spell for spell in new.every("spell") if not tags.isdisjoint(spell["element_tags"])] if tags else []
    records = [(kind, entry["id"]) for kind in (*ITEM_KINDS, "build") for entry in changed(kind)]
    records += [*owners, *(("spell", card["id"]) for card in cards)]
    return {key for kind, key in with_users(new, records, ["build"]) if kind == "build"}


def _build(catalogue: Catalogue, build: Entry) -> Iterator[Finding]:
    kind, stats = KINDS["build"], build_stats(catalogue, build)
    if stats["spin_hp_max"].value <= 0 or stats["spin_efficiency"].value <= 0:
        yield Finding(kind, build, _("It stops spinning on the first tick."))
    if build["deck"] and (idle := read_deck(catalogue, build).idle):
        slot = min(idle)
        yield Finding(kind, build, filled_later(_("Slot %(slot)d: %(cause)s"), slot=slot + 1, cause=idle[slot].label))
    for flaw in unworded_flaws(catalogue, Loadout.of(build)):
        yield Finding(kind, build, flaw)


def _missing_texts(catalogue: Catalogue) -> Iterator[Finding]:
    """One finding for each language that the game ships in, however much it lacks."""
    for language in catalogue.tuning["languages"]:
        if missing := list(missing_passages(catalogue, language)):
            places = [f"{one.kind.key}.{one.entry['id']}.{one.spec.name}" for one in missing[:TEXTS_NAMED]]
            message = filled_later(
                _("Texts missing in %(language)s: %(count)d (%(places)s)."),
                language=WORDS[Language][language],
                count=len(missing),
                places=", ".join(places) + ("…" if len(missing) > TEXTS_NAMED else ""),
            )
            yield Finding(KINDS["tuning"], None, message, language=language)


def _removed_unlocks(changes: Sequence[RecordChange]) -> Iterator[Finding]:
    for change in changes:
        if change.after is None and "unlock_level" in change.kind.specs:
            message = filled_later(_("Players who own or use “%(id)s” will lose it."), id=change.entry["id"])
            yield Finding(change.kind, None, message)
