"""Loads before the first request what would otherwise hold one up."""

import gc
from contextlib import closing

from django.db import connection
from django.urls import reverse

from workshop.store.draft import Draft, start_draft_from
from workshop.store.releases.changes import changes_of
from workshop.store.releases.current import catalogue_of, current_release
from workshop.store.releases.publishing import candidate


def load_pages_and_content() -> None:
    reverse("home")  # Imports every page, and with them every chore.
    if release := current_release():
        start_draft_from(catalogue_of(release), release.last_batch, release.differing_kinds)
    Draft().every("resonance")
    # All this lives as long as the process, so the collector need not look at it again.
    gc.freeze()


def load_the_rest() -> None:
    """For the patch notes and the publish page. Too slow on a large game to hold up the start, so it has a thread."""
    with closing(connection):
        if release := current_release():
            changes_of(release)
            candidate(Draft())
