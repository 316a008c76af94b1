"""What the world outside the team sees."""

import gzip
import hashlib
from functools import lru_cache
from weakref import WeakValueDictionary

from workshop.content.catalogue import Catalogue
from workshop.models import FrozenCatalogue, Release

_frozen_here: WeakValueDictionary[str, Catalogue] = WeakValueDictionary()


def current_release() -> Release | None:
    return Release.objects.order_by("-number").first()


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
    digest = catalogue.digest = hashlib.sha256(data).hexdigest()
    _frozen_here[digest] = catalogue
    return FrozenCatalogue(digest, gzip.compress(data, 5, mtime=0))


def released_catalogue() -> Catalogue:
    release = current_release()
    return catalogue_of(release) if release else Catalogue({})
