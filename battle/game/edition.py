from dataclasses import dataclass

from workshop.content.catalogue import Catalogue
from workshop.models import Release
from workshop.store.releases.current import catalogue_of, current_release


@dataclass(frozen=True)
class Edition:
    """A release's number and content, read once so that a whole request sees the same one."""

    number: int
    catalogue: Catalogue

    @classmethod
    def of(cls, release: Release | None) -> "Edition":
        return cls(release.number, catalogue_of(release)) if release else cls(0, Catalogue({}))

    @classmethod
    def current(cls) -> "Edition":
        return cls.of(current_release())

    @classmethod
    def numbered(cls, number: int) -> "Edition":
        return cls.of(Release.objects.filter(number=number).first())

    def earlier(self, number: int) -> "Edition":
        return self if number == self.number else Edition.numbered(number)
