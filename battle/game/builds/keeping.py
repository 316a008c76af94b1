"""Every change that a player makes to their builds."""

from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Aspect, User
from accounts.models.lookalikes import look_of
from accounts.players.locking import players_locked
from accounts.players.moderation.takedowns import refuse_taken_down
from accounts.players.progress import stats_of
from accounts.players.refusals import NotAllowed
from battle.game.builds.details import LoadoutDetails
from battle.game.builds.fitting import patched
from battle.game.builds.listings import relist
from battle.game.builds.ratings import Skill
from battle.game.builds.stored import uids_in
from battle.game.builds.versions import fields_of, loadout_in, merged
from battle.game.rewards.deeds import COPY, sharing
from battle.game.rewards.earnings import Gains, earning
from battle.game.shop.items import Inventory
from battle.models import PlayerBuild
from battle.models.builds import LONGEST_NAME, LONGEST_NOTE
from workshop.content.catalogue import Catalogue, Entry
from workshop.content.loadouts import LOADOUT_SPECS, Loadout, StoredLoadout, flaws
from workshop.specs import Invalid
from workshop.specs.scalars import read_text
from workshop.store.releases.current import ReleasedContent

MOST_BUILDS = 50


def own_build(user: User, pk: int) -> PlayerBuild:
    return get_object_or_404(user.builds, pk=pk)


def set_loadout(build: PlayerBuild, loadout: StoredLoadout, release: ReleasedContent) -> None:
    """A different loadout starts a new ladder record."""
    if loadout != build.loadout:
        build.rating = build.matches = build.wins = 0
        build.rating_mu = build.rating_sigma = None
    build.loadout = loadout
    build.saved_release = build.seen_release = release.number


def refresh(build: PlayerBuild) -> None:
    """Call it once the lock is held: a match or another tab may have changed the build since it was read."""
    try:
        build.refresh_from_db()
    except PlayerBuild.DoesNotExist:
        raise NotAllowed(_("That build has been deleted.")) from None


def save_build(
    user: User,
    release: ReleasedContent,
    build: PlayerBuild,
    name: str,
    note: str,
    values: Entry | None = None,
    *,
    version: str | None = None,
    overrule: str = "",
) -> bool:
    """`values` is a loadout by id, or None to keep the build's. Raises Invalid.

    Given the `version` that the edit began from, it keeps what was saved since, and says whether there was any.
    It raises Clashing where both changed, unless `overrule` is that refusal's version.
    """
    name, note = " ".join(_text(_("Name"), name, LONGEST_NAME).split()), _text(_("Note"), note, LONGEST_NOTE)
    if not name:
        raise Invalid(_("Give the build a name."))
    with players_locked(user.pk):
        if build.pk:
            refresh(build)
        loadout = build.loadout if values is None else _parsed(values).stored(release.catalogue)
        fields = yours = {"name": name, "note": note, **loadout}
        if build.pk and version is not None:
            fields = merged(release.catalogue, fields_of(build), yours, version, overrule)
        if (loadout := loadout_in(fields)) != build.loadout:
            _check(user, release.catalogue, loadout, build)
            set_loadout(build, loadout, release)
        if (build.name, build.note) != (fields["name"], fields["note"]):
            build.name, build.note = fields["name"], fields["note"]
            _check_words(user, build)
        _store(user, build)
    return fields != yours


def _text(label: str, raw: str, longest: int) -> str:
    try:
        return read_text(raw.replace("\r\n", "\n"), longest).strip()
    except Invalid as error:
        raise Invalid(f"{label}: {error}") from None


def _parsed(values: Entry) -> Loadout:
    parsed = {}
    for slot in LOADOUT_SPECS:
        try:
            parsed[slot.name] = slot.parse(values[slot.name])
        except Invalid as error:
            raise Invalid(f"{slot.label}: {error}") from None
    return Loadout.of(parsed)


def _check(user: User, catalogue: Catalogue, stored: StoredLoadout, build: PlayerBuild) -> None:
    """A copy may keep the items that its owner is still saving up for, but gain no others."""
    held, inventory = uids_in(build.loadout) if build.pk else {}, Inventory(user)
    loadout = Loadout.from_stored(catalogue, stored)
    if problems := list(flaws(catalogue, loadout, usable=lambda entry: entry["uid"] in held or inventory.owns(entry))):
        raise Invalid(" ".join(problems))


def _check_words(user: User, build: PlayerBuild) -> None:
    refuse_taken_down(user, Aspect.BUILD, map(look_of, (build.name, build.note)), is_shown=build.shared)


def _store(user: User, build: PlayerBuild) -> None:
    if not build.pk:
        if user.builds.count() >= MOST_BUILDS:
            raise NotAllowed(_("You can keep %(count)d builds. Delete one first.") % {"count": MOST_BUILDS})
        build.owner, build.active = user, not user.builds.filter(active=True).exists()
    build.defends_at = Skill.of(stats_of(user)).points if build.active and build.shared else None
    build.save()
    relist([build])


def require_legal(user: User, build: PlayerBuild, release: ReleasedContent) -> None:
    if problems := LoadoutDetails.of(build, release).problems(Inventory(user)):
        raise NotAllowed(" ".join([_("%(build)s cannot fight yet.") % {"build": build.title}, *problems]))


def copy_build(user: User, release: ReleasedContent, source: PlayerBuild) -> tuple[PlayerBuild, Gains]:
    build = PlayerBuild(
        name=source.title[:LONGEST_NAME],
        loadout=source.loadout,
        saved_release=source.saved_release,
        seen_release=release.number,
    )
    with players_locked(user.pk, source.keeper), earning(user, release.catalogue) as earnings:
        _store(user, build)
        if source.owner_id != user.pk:
            PlayerBuild.objects.filter(pk=source.pk).update(copies=F("copies") + 1)
            earnings.count(COPY)
    return build, earnings.gains


def share_build(user: User, release: ReleasedContent, build: PlayerBuild, shared: bool) -> Gains:
    with earning(user, release.catalogue) as earnings:
        refresh(build)
        if shared != build.shared:
            build.shared_at = timezone.now() if shared else None
            if shared:
                require_legal(user, build, release)
                _check_words(user, build)
            _store(user, build)
            earnings.count(sharing(user.builds.exclude(shared_at=None).count()))
    return earnings.gains


def activate_build(user: User, release: ReleasedContent, build: PlayerBuild) -> None:
    with players_locked(user.pk):
        refresh(build)
        require_legal(user, build, release)
        user.builds.filter(active=True).update(active=False, defends_at=None)
        build.active = True
        _store(user, build)


def fit_own_items(user: User, release: ReleasedContent, build: PlayerBuild) -> None:
    """Swaps whatever the player lacks, or the game has lost, for the plainest item that they own."""
    with players_locked(user.pk):
        refresh(build)
        loadout = patched(build.loadout, release.catalogue, Inventory(user).owns)
        if empty := [slot for slot in LOADOUT_SPECS if slot.default and not loadout.values[slot.name]]:
            raise NotAllowed(_("You own nothing for this slot: %(slot)s.") % {"slot": empty[0].label})
        set_loadout(build, loadout.stored(release.catalogue), release)
        _store(user, build)


def delete_build(user: User, release: ReleasedContent, build: PlayerBuild) -> None:
    """If it was the fighter, the latest build that can fight takes over."""
    with players_locked(user.pk):
        refresh(build)
        build.delete()
        if build.active:
            inventory, others = Inventory(user), user.builds.order_by("-pk")
            if heir := next((one for one in others if not LoadoutDetails.of(one, release).problems(inventory)), None):
                heir.active = True
                _store(user, heir)
