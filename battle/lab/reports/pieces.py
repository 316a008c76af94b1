"""What several studies' reports show alike."""

from typing import Any

from workshop.content.catalogue import Catalogue, Entry
from workshop.content.loadouts import Loadout
from workshop.content.stats import parts_of
from workshop.specs.text import title

Context = dict[str, Any]


def shown_build(catalogue: Catalogue, key: str) -> Context:
    entry = catalogue.entry("build", key)
    return {"id": key, "title": title(entry), "parts": parts_of(catalogue, entry)}


def shown_loadout(catalogue: Catalogue, loadout: Entry) -> Context:
    entries = Loadout.of(loadout).entries(catalogue)
    return {
        "parts": parts_of(catalogue, loadout),
        "fitted": [entry for kind, entry in entries if kind != "spell"],
        "cards": [entry for kind, entry in entries if kind == "spell"],
    }
