"""What a record would spoil in those it works with. These are warnings, since the next edit may put them right."""

from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS
from workshop.specs.enums import SpellType
from workshop.specs.text import title

MOST_WARNINGS = 5
CASTERS = ("screw", "resonance", "trait")
DECK_HOLDERS = ("build", "enemy")


def side_effects(library: Library, kind: str, entry: Entry) -> list[str]:
    """The library need not hold the entry yet."""
    return list(islice(_warnings(library, kind, entry), MOST_WARNINGS))


def _warnings(library: Library, kind: str, entry: Entry) -> Iterator[str]:
    if kind == "spell" and entry["type"] != SpellType.ACTION:
        for key in CASTERS:
            for caster in library.every(key):
                if entry["id"] in _spells_cast(key, caster):
                    yield _cannot_cast(caster, entry)
    elif kind in CASTERS:
        for spell in library.find("spell", _spells_cast(kind, entry)):
            if spell["type"] != SpellType.ACTION:
                yield _cannot_cast(entry, spell)
    elif kind == "core":
        for key in DECK_HOLDERS:
            for holder in library.every(key):
                if holder["core_id"] == entry["id"]:
                    yield from _cards_left_out(holder, entry)
    elif kind in DECK_HOLDERS:
        yield from _cards_left_out(entry, library.get("core", entry["core_id"]) if entry["core_id"] else None)


def _spells_cast(kind: str, caster: Entry) -> set[str]:
    specs = (spec for spec in KINDS[kind].references if spec.target == "spell")
    return {key for spec in specs if (key := caster[spec.name]) and spec.applies(caster)}


def _cannot_cast(caster: Entry, spell: Entry) -> str:
    message = _("“%(user)s” casts “%(spell)s”, which is not an ACTION spell. That holds back the next release.")
    return message % {"user": title(caster), "spell": title(spell)}


def _cards_left_out(build: Entry, core: Entry | None) -> Iterator[str]:
    if core is None:
        if build["deck"]:
            yield _("“%(build)s” has cards but no core, so they do nothing.") % {"build": title(build)}
    elif count := sum(map(bool, build["deck"][core["slots"] :])):
        message = _("“%(core)s” has no slot for %(count)d of the cards in “%(build)s”, so they do nothing.")
        yield message % {"core": title(core), "count": count, "build": title(build)}
