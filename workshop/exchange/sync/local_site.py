"""A site reached through its own database."""

from collections.abc import Mapping
from dataclasses import dataclass

from workshop.art.storage import LostUpload, stored_bytes
from workshop.exchange.sync.art_files import stored_as
from workshop.exchange.sync.messages import Pulled, PullQuery, Pushed, SyncOffer
from workshop.exchange.sync.pulling import pull
from workshop.exchange.sync.pushing import push
from workshop.specs.base import quoted
from workshop.store.draft import Draft


def stored_art(name: str) -> bytes:
    if not (stored := stored_as(name)):
        raise LostUpload(f"{quoted(name)} is not the name of a sprite or a sound.")
    return stored_bytes(*stored)


@dataclass
class LocalSite:
    draft: Draft

    def pull(self, query: PullQuery) -> Pulled:
        return pull(self.draft, query)

    def push(self, offer: SyncOffer, art: Mapping[str, bytes]) -> Pushed:
        return push(self.draft, None, offer, art.get)

    def art(self, name: str) -> bytes:
        return stored_art(name)
