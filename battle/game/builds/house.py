"""The team's released builds stand in the gallery and on the ladder as house builds."""

from contextlib import nullcontext

from django.db.models import QuerySet
from django.utils import timezone

from accounts.players.locking import giving_way, players_locked
from battle.game.builds.keeping import set_loadout
from battle.game.builds.listings import relist
from battle.game.builds.ratings import Skill
from battle.models import PlayerBuild
from workshop.content.catalogue import Catalogue, Entry
from workshop.content.loadouts import Loadout
from workshop.store.releases.current import ReleasedContent

FIELDS = ("loadout", "name", "name_zh", "note", "translations", "start_rating")
STOCKED_AT_ONCE = 20


def house_builds() -> QuerySet[PlayerBuild]:
    return PlayerBuild.objects.filter(owner=None, shared_at__isnull=False)


def stock_house(release: ReleasedContent, most_steps: int | None = None) -> bool:
    """Says whether it finished. A build that leaves is hidden, not deleted, so that a rollback finds its record."""
    wanted = {entry["uid"]: _fields_of(entry, release.catalogue) for entry in release.catalogue.every("build")}
    held = {str(fields.pop("house_uid")): fields for fields in house_builds().values("house_uid", *FIELDS)}
    changed = [uid for uid in wanted | held if wanted.get(uid) != held.get(uid)]
    steps = [changed[start : start + STOCKED_AT_ONCE] for start in range(0, len(changed), STOCKED_AT_ONCE)]
    for uids in steps[:most_steps]:
        with nullcontext() if uids is steps[-1] else giving_way(), players_locked():
            if ReleasedContent.current().number != release.number:
                return False
            _stock({uid: wanted.get(uid) for uid in uids}, release)
    return most_steps is None or len(steps) <= most_steps


def _fields_of(entry: Entry, catalogue: Catalogue) -> Entry:
    return {
        "loadout": Loadout.of(entry).stored(catalogue),
        "name": entry["name"] or entry["name_zh"] or entry["id"],
        "name_zh": entry["name_zh"],
        "note": entry["note"],
        "translations": {name: entry[name] for name in ("name_nl", "note_zh", "note_nl") if entry[name]},
        "start_rating": entry["start_rating"],
    }


def _stock(wanted: dict[str, Entry | None], release: ReleasedContent) -> None:
    known = {str(build.house_uid): build for build in PlayerBuild.objects.filter(house_uid__in=wanted)}
    builds = []
    for uid, fields in wanted.items():
        builds.append(build := known.get(uid) or PlayerBuild(house_uid=uid))
        if fields:
            set_loadout(build, fields["loadout"], release)
            if not build.matches or build.start_rating != fields["start_rating"]:
                skill = Skill.of(build).moved_to(fields["start_rating"])
                build.rating, build.rating_mu, build.rating_sigma = skill.points, skill.mu, skill.sigma
            for name, value in fields.items():
                setattr(build, name, value)
        build.shared_at = (build.shared_at or timezone.now()) if fields else None
        build.save()
    relist(builds)
