"""Taking down a build's words, here because the ladder's replays quote them."""

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.folding import search_key
from accounts.models import Aspect, User
from accounts.models.lookalikes import look_of
from accounts.players.locking import players_locked
from accounts.players.moderation.log import log_act
from accounts.players.moderation.takedowns import record_takedown
from accounts.players.phrases import phrase
from accounts.players.refusals import NotAllowed
from battle.game.builds.listings import relist
from battle.game.ladder.retention import unname_matches
from battle.models import MatchSide, PlayerBuild
from battle.models.builds import LONGEST_NAME, visible_builds
from battle.replays.leavers import UNNAMED_BUILD, builds_unnamed, in_each_language


def reportable_or_404(number: int) -> tuple[User, str]:
    """The owner and the words of a player's shared build."""
    build = get_object_or_404(visible_builds(None), pk=number)
    if build.owner is None:
        raise Http404
    return build.owner, f"{build.name}\n{build.note}".strip()


def require_known(owner: User, number: int) -> None:
    """A private build is no admin's business, unless it was reported or has fought while it was shared."""
    if not (
        owner.builds.filter(pk=number, shared_at__isnull=False).exists()
        or owner.match_sides.filter(build__pk=number, was_shared=True).exists()
        or owner.complaints.filter(aspect=Aspect.BUILD, build_number=number).exists()
    ):
        raise Http404


def words_of(owner: User, number: int) -> list[str]:
    """Its name and note, now and when it was reported: its owner may have changed or deleted it since."""
    now = owner.builds.filter(pk=number).values_list("name", "note").first() or ()
    reported = owner.complaints.filter(aspect=Aspect.BUILD, build_number=number).values_list("seen", flat=True)
    return list(dict.fromkeys(filter(None, [*now, *(text for seen in reported for text in seen.split("\n", 1))])))


def take_down_build(admin: User, owner: User, reason: str, number: int) -> None:
    """Its owner keeps the loadout and its record, as a private build."""
    stand_ins = in_each_language(UNNAMED_BUILD)
    with players_locked():
        if not (words := words_of(owner, number)):
            raise NotAllowed(_("That build has been deleted."))
        keys, sides = {PlayerBuild(pk=number).key}, owner.match_sides.filter(build=None)
        if build := owner.builds.filter(pk=number).first():
            copies = _copies_of(build, words)
            build.note, build.shared_at, build.defends_at = "", None, None
            for each in (build, *copies):
                with translation.override((each.owner and each.owner.settings.language) or "en"):
                    each.name = str(UNNAMED_BUILD)
                each.save()
            relist([build, *copies])
            keys, sides = keys | {copy.key for copy in copies}, MatchSide.objects.filter(build__in=[build, *copies])
        unname_matches(sides, stand_ins)
        builds_unnamed.send(PlayerBuild, keys=keys, names=stand_ins)
        text = _("An admin took down your build “%(name)s”. It is private now. The reason: %(reason)s")
        url = build.get_absolute_url() if build else reverse("my_builds")
        looks = [look_of(text) for text in words if text not in stand_ins.values()] or [""]
        record_takedown(owner, Aspect.BUILD, looks, phrase(text, name=words[0], reason=reason), url, number)
        log_act(admin, phrase(_("Took down a build")), owner, reason, "\n".join(words))


def _copies_of(build: PlayerBuild, words: list[str]) -> list[PlayerBuild]:
    """A copy carries on the name that the build had then. A house build's name, or an older build's, is not its own."""
    alike = PlayerBuild.objects.filter(name__in=words, loadout=build.loadout).select_related("owner__settings")
    borrowed = {*alike.filter(pk__lt=build.pk).values_list("name", flat=True), *filter(_is_house_name, words)}
    return list(alike.filter(pk__gt=build.pk).exclude(name__in=borrowed))


def _is_house_name(name: str) -> bool:
    """As a copy would have it: in any language, and cut short. The house build may have changed its loadout since."""
    key = search_key(name)
    house = PlayerBuild.objects.filter(owner=None, search_name__contains=key)
    return any(search_key(own[:LONGEST_NAME]) == key for build in house for own in build.names.values())
