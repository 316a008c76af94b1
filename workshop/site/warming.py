"""Loads before the first request what would otherwise hold one up."""

import gc

from django.urls import reverse

from workshop.draft import current_draft, start_draft_from
from workshop.releases.current import catalogue_of, current_release


def load_pages_and_content() -> None:
    reverse("home")  # Imports every page, and with them every chore.
    if release := current_release():
        start_draft_from(catalogue_of(release), release.last_batch)
    current_draft().every("resonance")
    # All this lives as long as the process, so the collector need not look at it again.
    gc.freeze()
