"""Saving replays, and who may see one."""

import hashlib
from typing import Any

import orjson
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from isal import isal_zlib

from accounts.access.guards import on_team
from accounts.models import User
from accounts.models.prepared import insert
from accounts.players.locking import players_locked
from battle.models import Audience, PlayerBuild, Replay
from battle.models.builds import BUILD_KEY
from battle.replays.document import Document, title_of
from battle.replays.leavers import unnamed
from battle.replays.looks import names_of
from battle.simulator import TICKS_PER_SECOND
from workshop.specs import Invalid
from workshop.specs.base import local_digits

SHELF_FOR_PLAYER, SHELF_FOR_TEAM = 100, 1000


def _columns(document: Document) -> dict[str, Any]:
    text = orjson.dumps(document)
    builds = sorted((source for source in document["sources"] if source["kind"] == "build"), key=lambda s: s["side"])
    caption = {
        **{key: document.get(key) for key in ("mode", "winner", "ticks", "waves_cleared", "stopped")},
        "builds": [names_of(build) for build in builds],
    }
    return {"digest": hashlib.sha256(text).hexdigest(), "caption": caption, "packed": isal_zlib.compress(text)}


def save_replay(document: Document, *, owner: User | None, audience: Audience) -> Replay:
    """The caller decides how long it is kept. Anything made from the draft must have the team as its audience."""
    insert(replay := Replay(owner=owner, audience=audience, **_columns(document)))
    return replay


def unname(replays: QuerySet[Replay], side: int, names: dict[str, str]) -> None:
    for key in list(replays.values_list("pk", flat=True)):
        replay = Replay.objects.filter(pk=key)
        replay.update(**_columns(unnamed(replay.get().document, [side], names)))


def shelf_of(owner: User) -> QuerySet[Replay]:
    """The newest first. Someone who has left the team no longer sees those made from the draft."""
    shelf = owner.replays.filter(on_shelf=True).defer("packed").order_by("-pk")
    return shelf if owner.is_team else shelf.exclude(audience=Audience.TEAM)


def shelve(document: Document, owner: User, audience: Audience, branch_name: str = "") -> Replay:
    """Keeps a replay until its owner deletes it. Saving the same one again gives the same link."""
    columns, shelf = {**_columns(document), "branch_name": branch_name}, shelf_of(owner)
    with players_locked(owner.pk):
        if twin := shelf.filter(digest=columns["digest"], audience=audience, branch_name=branch_name).first():
            return twin
        if shelf.count() >= (limit := SHELF_FOR_TEAM if owner.is_team else SHELF_FOR_PLAYER):
            raise Invalid(_("You can keep %(limit)d replays. Delete one under Saved replays first.") % {"limit": limit})
        replay = Replay.objects.create(owner=owner, audience=audience, on_shelf=True, **columns)
        for side, named in enumerate(replay.caption["builds"]):
            if key := BUILD_KEY.fullmatch(named["id"]):
                if (build := PlayerBuild.objects.filter(pk=key[1]).first()) is None:
                    raise Invalid(_("That build has been deleted."))
                if build.owner_id:
                    replay.appearances.create(side=side, user_id=build.owner_id)
    return replay


def visible_replay(request: HttpRequest, key: str) -> Replay:
    replay = Replay.objects.filter(key=key).first()
    if replay is None or not (replay.audience == Audience.ANYONE or on_team(request)):
        raise Http404
    return replay


def headline(caption: dict[str, Any]) -> dict[str, str]:
    """A replay's `title` and `outcome`, in the reader's language."""
    names = [title_of(build) for build in caption["builds"]]
    words = {"a": names[0], "b": names[-1], "seconds": local_digits(f"{caption['ticks'] / TICKS_PER_SECOND:.1f}")}
    if caption["mode"] == "dummy":
        title, outcome = _("%(a)s against the dummy"), _("A trial of %(seconds)s s")
    elif caption["mode"] == "gauntlet":
        title, outcome = _("%(a)s against the waves"), _("Waves cleared in %(seconds)s s: %(waves)s")
        words["waves"] = caption["waves_cleared"]
    elif caption["winner"] is None:
        title, outcome = _("%(a)s against %(b)s"), _("A draw after %(seconds)s s")
    else:
        title, outcome = _("%(a)s against %(b)s"), _("%(winner)s wins in %(seconds)s s")
        words["winner"] = names[caption["winner"]]
    if caption.get("stopped"):
        outcome = _("Stopped after %(seconds)s s, with too much to simulate")
    return {"title": title % words, "outcome": outcome % words}
