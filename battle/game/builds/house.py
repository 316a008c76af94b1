"""The team's released builds stand in the gallery and on the ladder as house builds."""

from django.db.models import QuerySet
from django.utils import timezone

from battle.game.builds.keeping import set_loadout
from battle.game.builds.listings import relist
from battle.game.builds.loadouts import by_uid
from battle.game.edition import Edition
from battle.models import PlayerBuild


def house_builds() -> QuerySet[PlayerBuild]:
    return PlayerBuild.objects.filter(owner=None, shared_at__isnull=False)


def stock_house(edition: Edition) -> None:
    """A build that leaves the release is hidden, not deleted, so that a rollback finds its record."""
    known = {str(build.house_uid): build for build in PlayerBuild.objects.filter(owner=None)}
    added: list[PlayerBuild] = []
    changed: list[PlayerBuild] = []
    for entry in edition.catalogue.every("build"):
        loadout = by_uid(edition.catalogue, entry)
        names = entry["name"] or entry["name_zh"] or entry["id"], entry["name_zh"]
        build = known.pop(entry["uid"], None) or PlayerBuild(house_uid=entry["uid"])
        if build.shared and (build.loadout, (build.name, build.name_zh), build.note) == (loadout, names, entry["note"]):
            continue
        set_loadout(build, loadout, edition)
        (build.name, build.name_zh), build.note = names, entry["note"]
        build.shared_at = build.shared_at or timezone.now()
        (changed if build.pk else added).append(build)
    for build in known.values():
        if build.shared:
            build.shared_at = None
            changed.append(build)
    for build in changed:
        build.save()
    relist(changed + PlayerBuild.objects.bulk_create(added), edition.catalogue)
