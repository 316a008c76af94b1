"""Content for tests, with no database."""

from collections import defaultdict

from django.test import override_settings

from tests.frozen_starter import FROZEN_STARTER
from workshop.content.catalogue import Catalogue
from workshop.content.kinds import KINDS
from workshop.store.starter import starter_changes


def catalogue_of(**kinds):
    """Entries take their kind's defaults for the fields that they leave out."""
    return Catalogue(
        {kind: [{"uid": "", **KINDS[kind].defaults, **entry} for entry in entries] for kind, entries in kinds.items()}
    )


def starter_catalogue(folder=FROZEN_STARTER):
    with override_settings(STARTER_CONTENT=folder):
        changes = starter_changes()
    kinds = defaultdict(list)
    for change in changes:
        specs = KINDS[change.kind].specs
        kinds[change.kind].append({name: specs[name].parse(raw) for name, raw in change.values.items()})
    return catalogue_of(**kinds)
