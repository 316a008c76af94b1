"""Sprites and sounds that come with a write. They are stored only if it is accepted, and uses them."""

from collections.abc import Collection, Iterable

from accounts.models import User
from workshop.art import store_uploads
from workshop.art.media import ArtFile, medium_of
from workshop.store.writing import ChangeResult
from workshop.store.writing.plan import Arriving


def announced(files: Iterable[ArtFile]) -> Arriving:
    return {(medium_of(file).spec, file.hash) for file in files}


def store_used(files: Collection[ArtFile], outcomes: Iterable[ChangeResult], user: User | None) -> None:
    """Those of unchanged records too, which puts back a file that was lost."""
    if files:
        used = {value for outcome in outcomes for value in outcome.values.values() if isinstance(value, str)}
        store_uploads([file for file in files if file.hash in used], user)
