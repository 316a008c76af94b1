"""What the Godot game, or its designer panel, does with content that it has no word for."""

import re
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS, Kind
from workshop.exchange.bosses import Bosses
from workshop.exchange.godot_entries import ENEMY, RESONANCE, SPELL, WAVE
from workshop.exchange.reading import naming_any
from workshop.specs import StatusRef
from workshop.specs.enums import Element, StatusType

LAST_GAME_STATUS = max(StatusType.values)
ELEMENT_TAGS = frozenset(Element.values)
# Godot undoes these before it undoes a doubled backslash, so nothing can protect them.
READ_AS_ESCAPE = re.compile(r"\\[abfnrtv]")


def godot_caveats(kinds: Sequence[Kind], library: Library) -> Iterator[str]:
    content = {kind: library.every(kind.key) for kind in kinds}
    yield from naming_any(
        _("The game knows statuses 1 to 8, and its designer turns a higher one into 8 (Vuln): %s."),
        (
            f"{kind.key}.{entry['id']}"
            for kind, entries in content.items()
            for name, spec in kind.specs.items()
            if isinstance(spec, StatusRef) or (kind is KINDS["status"] and name == "index")
            for entry in entries
            if entry[name] > LAST_GAME_STATUS and spec.applies(entry)
        ),
    )
    yield from _tag_caveats(content.get(RESONANCE, []), content.get(SPELL, []))
    bosses = Bosses(library.every(ENEMY.key) if WAVE in content else ())
    yield from naming_any(
        _("The game picks a boss by its type, so these may get another unless it reads boss_id: %s."),
        (f"wave.{wave['id']}" for wave in content.get(WAVE, []) if not bosses.is_meant_by_type(wave["boss_id"])),
    )
    yield from naming_any(
        _("The game ignores traits until its code reads traits.json. These have some: %s."),
        (f"{kind.key}.{entry['id']}" for kind, entries in content.items() for entry in entries if entry.get("traits")),
    )
    yield from naming_any(
        _("Godot takes a backslash before a, b, f, n, r, t or v for a control character: %s."),
        (
            f"{kind.key}.{entry['id']}.{name}"
            for kind, entries in content.items()
            for name in kind.specs
            if name.partition("_")[0] in kind.texts
            for entry in entries
            if READ_AS_ESCAPE.search(entry[name])
        ),
    )


def _tag_caveats(recipes: list[Entry], spells: list[Entry]) -> Iterator[str]:
    yield from naming_any(
        _("The game's designer knows only the five elements in a recipe, and turns a custom tag into fire: %s."),
        (f"resonance.{recipe['id']}" for recipe in recipes if not ELEMENT_TAGS.issuperset(recipe["pattern"])),
    )
    yield from naming_any(
        _("The game's designer keeps only the first two tags of a recipe: %s."),
        (f"resonance.{recipe['id']}" for recipe in recipes if len(recipe["pattern"]) > 2),
    )
    yield from naming_any(
        _("The game's designer splits a tag at its commas: %s."),
        (f"spell.{spell['id']}" for spell in spells if any("," in tag for tag in spell["element_tags"])),
    )
