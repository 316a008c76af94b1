"""What the world outside the team sees."""

import gzip
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakValueDictionary

from django.db.models import QuerySet

from accounts.models.prepared import Prepared, Slot
from workshop.content.catalogue import Catalogue
from workshop.models import FrozenCatalogue, Release

_frozen_here: WeakValueDictionary[str, Catalogue] = WeakValueDictionary()


@Prepared
def _latest() -> QuerySet[Release]:
    return Release.objects.order_by("-number")[:1]


@Prepared
def _numbered(number: Slot) -> QuerySet[Release]:
    return Release.objects.filter(number=number)


def current_release() -> Release | None:
    return _latest.first()


def gzipped_catalogue(digest: str) -> bytes:
    return bytes(FrozenCatalogue.objects.get(digest=digest).gzipped)


def catalogue_of(release: Release) -> Catalogue:
    return catalogue_with(release.digest)


@lru_cache(maxsize=4)
def catalogue_with(digest: str) -> Catalogue:
    """By the digest that it was stored under, which is no longer its own once it has been upgraded."""
    return _frozen_here.get(digest) or Catalogue.from_json(gzip.decompress(gzipped_catalogue(digest)))


def freeze(catalogue: Catalogue) -> FrozenCatalogue:
    """Unsaved. This process will not have to parse it back."""
    data = catalogue.to_json()
    _frozen_here[catalogue.digest] = catalogue
    return FrozenCatalogue(catalogue.digest, gzip.compress(data, 5, mtime=0))


@dataclass(frozen=True)
class ReleasedContent:
    """A release's number and catalogue, read once so that a whole request sees the same one."""

    number: int
    """0 before the first release, when the catalogue is empty."""
    catalogue: Catalogue

    @classmethod
    def of(cls, release: Release | None) -> "ReleasedContent":
        return cls(release.number, catalogue_of(release)) if release else cls(0, Catalogue({}))

    @classmethod
    def current(cls) -> "ReleasedContent":
        return cls.of(current_release())

    @classmethod
    def numbered(cls, number: int) -> "ReleasedContent":
        return cls.of(_numbered.first(number))

    def earlier(self, number: int) -> "ReleasedContent":
        return self if number == self.number else ReleasedContent.numbered(number)


def released_catalogue() -> Catalogue:
    return ReleasedContent.current().catalogue
