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
# Other records lead to these by references and tags, and so are copied with them.
LINKED_KINDS = ("spell", "resonance", "status", "trait")


def records_of(library: Library, build: Entry) -> list[tuple[str, Entry]]:
    """Its parts, core, cards and active resonances, and the spells, statuses and traits that those bring."""
    resonances = [("resonance", link.recipe) for link in read_deck(library, build).links]
    return brought_by(library, [*Loadout.of(build).entries(library), *resonances])


def records_of_maps(library: Library) -> set[tuple[str, str]]:
    """The kind and id of each map, and of all that it brings."""
    maps = [("map", arena) for arena in library.every("map")]
    return {(kind, entry["id"]) for kind, entry in brought_by(library, maps)}


def brought_by(library: Library, records: list[tuple[str, Entry]]) -> list[tuple[str, Entry]]:
    """Those records and all that they lead to. Each comes once."""
    waiting = list(records)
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


def free_status_indexes(library: Library) -> list[int]:
    taken = {status["index"] for status in library.every("status")}
    return [index for index in range(1, LAST_STATUS_INDEX + 1) if index not in taken]


def statuses_leading_to(library: Library, build: Entry, varied: Varied) -> list[Entry]:
    """The build's statuses that are the record, or bring it. A copy of each needs an index of its own."""
    statuses = [entry for kind, entry in records_of(library, build) if kind == "status"]
    return [one for one in statuses if (varied.kind.key, varied.entry) in brought_by(library, [("status", one)])]


def own_copy(library: Library, build: Entry, varied: Varied, value: float) -> list[Edit]:
    """Makes OWN_BUILD, which has a changed copy of the record. Opponents who share the original stay as they are."""
    statuses = statuses_leading_to(library, build, varied)
    copied = [(varied.kind.key, varied.entry)]
    if varied.kind.key in LINKED_KINDS:
        copied = [(kind, entry) for kind, entry in records_of(library, build) if kind != "status" or entry in statuses]
    keys: dict[tuple[str, Any], Any] = {(kind, entry["id"]): OWN + entry["id"] for kind, entry in copied}
    keys |= {("status", one["index"]): free for one, free in zip(statuses, free_status_indexes(library), strict=False)}

    def redirect(target: str) -> Callable[[Any], Any]:
        return lambda key: keys.get((target, key), key)

    def copy(kind: str, entry: Entry, **values: Any) -> Edit:
        for spec in KINDS[kind].references:
            values[spec.name] = spec.converted(entry[spec.name], redirect(spec.target))
        for name in sorted(entry.keys() & {"element_tags", "pattern"}):
            values[name] = [OWN + tag for tag in entry[name]]
        if kind == "status":
            values["index"] = keys[kind, entry["index"]]
        if (kind, entry) == (varied.kind.key, varied.entry):
            values[varied.spec.name] = value
        return kind, entry["id"], {"id": OWN + entry["id"], **values}

    return [*(copy(kind, entry) for kind, entry in copied), copy("build", build, id=OWN_BUILD)]
