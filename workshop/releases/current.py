"""What the world outside the team sees."""

import gzip
from functools import lru_cache

from django.http import HttpRequest

from accounts.access import on_team
from workshop.catalogue import Catalogue, Library
from workshop.draft import DRAFT
from workshop.models import FrozenCatalogue, Release


def current_release() -> Release | None:
    return Release.objects.order_by("-number").first()


def gzipped_catalogue(digest: str) -> bytes:
    return bytes(FrozenCatalogue.objects.get(digest=digest).gzipped)


def catalogue_of(release: Release) -> Catalogue:
    return catalogue_with(release.digest)


@lru_cache(maxsize=4)
def catalogue_with(digest: str) -> Catalogue:
    catalogue = Catalogue.from_json(gzip.decompress(gzipped_catalogue(digest)))
    catalogue.digest = digest
    return catalogue


def released_catalogue() -> Catalogue:
    release = current_release()
    return catalogue_of(release) if release else Catalogue({})


def library_for(request: HttpRequest) -> Library:
    return DRAFT if on_team(request) else released_catalogue()
