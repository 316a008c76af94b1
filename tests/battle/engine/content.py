"""Content for tests, with no database."""

from collections import defaultdict

from workshop.content.catalogue import Catalogue
from workshop.content.kinds import KINDS
from workshop.store.starter import starter_changes


def catalogue_of(**kinds):
    """Entries take their kind's defaults for the fields that they leave out."""
    return Catalogue(
        {kind: [{"uid": "", **KINDS[kind].defaults, **entry} for entry in entries] for kind, entries in kinds.items()}
    )


def starter_catalogue():
    kinds = defaultdict(list)
    for change in starter_changes():
        specs = KINDS[change.kind].specs
        kinds[change.kind].append({name: specs[name].parse(raw) for name, raw in change.values.items()})
    return catalogue_of(**kinds)
