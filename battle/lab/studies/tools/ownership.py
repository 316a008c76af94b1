"""The records that a build fights with, and how to change one for that build alone."""

from collections.abc import Callable
from typing import Any

from battle.lab.jobs.bouts import Edit
from battle.lab.studies.tools.fields import Varied
from workshop.content.catalogue import Entry, Library
from workshop.content.decks import read_deck
from workshop.content.kinds import KINDS
from workshop.content.loadouts import Loadout
from workshop.specs.references import LAST_STATUS_INDEX

# No saved id or tag can start like this, so a copy replaces nothing.
OWN = "~"
OWN_BUILD = "~build"
# These lead to one another by references and tags, so they are copied together.
SPELL_KINDS = ("spell", "resonance", "screw", "status")


def records_of(library: Library, build: Entry) -> list[tuple[str, Entry]]:
    """Its parts, core, cards and active resonances, and the spells and statuses that those bring. Each comes once."""
    waiting = Loadout.of(build).entries(library)
    waiting += [("resonance", link.recipe) for link in read_deck(library, build).links]
    found: dict[tuple[str, str], Entry] = {}
    while waiting:
        kind, entry = waiting.pop(0)
        if (kind, entry["id"]) not in found:
            found[kind, entry["id"]] = entry
            waiting += [
                (spec.target, library.entry(spec.target, key, KINDS[spec.target].ref_key))
                for spec in KINDS[kind].references
                if spec.applies(entry)
                for key in spec.keys(entry[spec.name])
            ]
    return [(kind, entry) for (kind, _id), entry in found.items()]


def free_status_index(library: Library) -> int | None:
    taken = {status["index"] for status in library.every("status")}
    return next((index for index in range(1, LAST_STATUS_INDEX + 1) if index not in taken), None)


def own_copy(library: Library, build: Entry, varied: Varied, value: float) -> list[Edit]:
    """Makes OWN_BUILD, which has a changed copy of the record. Opponents who share the original stay as they are."""
    copied = [(varied.kind.key, varied.entry)]
    if varied.kind.key in SPELL_KINDS:
        others = [(kind, entry) for kind, entry in records_of(library, build) if entry != varied.entry]
        copied += [(kind, entry) for kind, entry in others if kind in SPELL_KINDS and kind != "status"]
    keys: dict[tuple[str, Any], Any] = {(kind, entry["id"]): OWN + entry["id"] for kind, entry in copied}
    changed: dict[str, Any] = {varied.spec.name: value}
    if varied.kind.key == "status":
        changed["index"] = keys["status", varied.entry["index"]] = free_status_index(library)

    def redirect(target: str) -> Callable[[Any], Any]:
        return lambda key: keys.get((target, key), key)

    def copy(kind: str, entry: Entry, **values: Any) -> Edit:
        for spec in KINDS[kind].references:
            values[spec.name] = spec.converted(entry[spec.name], redirect(spec.target))
        for name in sorted(entry.keys() & {"element_tags", "pattern"}):
            values[name] = [OWN + tag for tag in entry[name]]
        return kind, entry["id"], {"id": OWN + entry["id"], **values}

    return [
        copy(*copied[0], **changed),
        *(copy(kind, entry) for kind, entry in copied[1:]),
        copy("build", build, id=OWN_BUILD),
    ]
