"""The team's released builds stand in the gallery and on the ladder as house builds."""

from django.db.models import QuerySet
from django.utils import timezone

from battle.game.builds.keeping import set_loadout
from battle.game.builds.listings import relist
from battle.models import PlayerBuild
from workshop.content.loadouts import Loadout
from workshop.store.releases.current import ReleasedContent


def house_builds() -> QuerySet[PlayerBuild]:
    return PlayerBuild.objects.filter(owner=None, shared_at__isnull=False)


def stock_house(release: ReleasedContent) -> None:
    """A build that leaves the release is hidden, not deleted, so that a rollback finds its record."""
    known = {str(build.house_uid): build for build in PlayerBuild.objects.filter(owner=None)}
    added: list[PlayerBuild] = []
    changed: list[PlayerBuild] = []
    for entry in release.catalogue.every("build"):
        loadout = Loadout.of(entry).stored(release.catalogue)
        translations = {name: entry[name] for name in ("name_nl", "note_zh", "note_nl") if entry[name]}
        texts = entry["name"] or entry["name_zh"] or entry["id"], entry["name_zh"], entry["note"], translations
        build = known.pop(entry["uid"], None) or PlayerBuild(house_uid=entry["uid"])
        held = build.loadout, build.name, build.name_zh, build.note, build.translations
        if build.shared and held == (loadout, *texts):
            continue
        set_loadout(build, loadout, release)
        build.name, build.name_zh, build.note, build.translations = texts
        build.fold_names()
        build.shared_at = build.shared_at or timezone.now()
        (changed if build.pk else added).append(build)
    for build in known.values():
        if build.shared:
            build.shared_at = None
            changed.append(build)
    for build in changed:
        build.save()
    relist(changed + PlayerBuild.objects.bulk_create(added), release.catalogue)
