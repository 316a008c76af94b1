"""What releases did to a player's build since they last looked."""

from collections import defaultdict

from battle.game.builds.stored import uids_in
from battle.models import PlayerBuild
from workshop.content.catalogue import Catalogue
from workshop.content.diff import FieldChange, RecordChange, compare
from workshop.content.kinds import KINDS
from workshop.content.trait_changes import through_owners, with_trait_sentences
from workshop.store.releases.current import ReleasedContent

News = list[tuple[RecordChange, list[FieldChange]]]
LIMITS = ("point_cost", "point_budget", "max_copies")


def news_of(build: PlayerBuild, release: ReleasedContent) -> News:
    """The changes to its cost, limits or fighting, with the spells, statuses and recipes that it brings along."""
    if build.seen_release == release.number:
        return []
    old = release.earlier(build.seen_release).catalogue
    used: dict[str, set[str]] = defaultdict(set)
    for catalogue in (old, release.catalogue):
        for kind, uid in _involved(build, catalogue):
            used[kind].add(uid)
    news = []
    for change in through_owners(compare(old, release.catalogue, used), old, release.catalogue):
        if change.uid not in used[change.kind.key]:
            continue
        fields = [field for field in change.noticeable_fields if field.spec.gameplay or field.spec.name in LIMITS]
        fields = with_trait_sentences(fields, change, old, release.catalogue)
        if fields or not (change.before and change.after):
            news.append((change, fields))
    return news


def _involved(build: PlayerBuild, catalogue: Catalogue) -> list[tuple[str, str]]:
    found = ((kind, catalogue.get(kind, uid, "uid")) for uid, kind in uids_in(build.loadout).items())
    needed = catalogue.gather(*((kind, entry["id"]) for kind, entry in found if entry))
    return [(kind, entry["uid"]) for kind in KINDS for entry in needed.every(kind)]
