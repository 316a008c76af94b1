"""What the world outside the team sees."""

from functools import lru_cache

from django.http import HttpRequest

from accounts.access import on_team
from workshop.catalogue import Catalogue, Library
from workshop.draft import DRAFT
from workshop.models import Release


def current_release() -> Release | None:
    return Release.objects.defer("catalogue").order_by("-number").first()


def catalogue_of(release: Release) -> Catalogue:
    return _parsed(release.number, release.digest)


@lru_cache(maxsize=4)
def _parsed(number: int, digest: str) -> Catalogue:
    catalogue = Catalogue.from_json(bytes(Release.objects.get(number=number).catalogue))
    catalogue.digest = digest
    return catalogue


def released_catalogue() -> Catalogue:
    release = current_release()
    return catalogue_of(release) if release else Catalogue({})


def library_for(request: HttpRequest) -> Library:
    return DRAFT if on_team(request) else released_catalogue()
