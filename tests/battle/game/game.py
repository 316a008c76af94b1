"""A small game whose results are certain: the maul always wins, and the brittle wheel always loses."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection
from django.db.models import Sum

from accounts.models import LedgerEntry, User
from accounts.players.phrases import phrase
from accounts.players.wallet import balances, pay
from battle.game.builds.keeping import activate_build, save_build, share_build
from battle.game.ladder.fighting import play
from battle.models import PlayerBuild
from battle.models.matches import Mode
from workshop.content.kinds import KINDS
from workshop.store.draft import Draft
from workshop.store.releases.current import ReleasedContent
from workshop.store.releases.publishing import publish

CONTENT = [
    ("tuning", {"id": "tuning", "point_budget": 30}),
    ("map", {"id": "default_arena"}),
    ("wheel", {"id": "default_top"}),
    ("wheel", {"id": "brittle", "spin_hp_max": 1, "point_cost": 1}),
    ("wheel", {"id": "gilded", "name": "Gilded Wheel", "price": 80, "point_cost": 20}),
    ("weapon", {"id": "basic_blade"}),
    (
        "weapon",
        {"id": "maul", "name": "Maul", "base_damage": 500, "hitbox_radius": 20, "hitbox_angle": 6.28, "point_cost": 20},
    ),
    ("weapon", {"id": "sabre", "name": "Sabre", "name_zh": "军刀", "price": 80, "point_cost": 5}),
    ("shaft", {"id": "standard_shaft"}),
    ("shaft", {"id": "veteran", "name": "Veteran Shaft", "unlock_level": 2, "point_cost": 1}),
    ("chassis", {"id": "standard_chassis"}),
    ("screw", {"id": "standard_screw"}),
    ("core", {"id": "plain", "slots": 2}),
    ("spell", {"id": "ember", "name": "Ember", "element_tags": ["tag:fire"]}),
    ("enemy", {"id": "mite", "hp": 1}),
    ("wave", {"id": "first", "name": "First Wave", "groups": [{"enemy": "mite", "count": 2, "interval": 1}]}),
    ("build", {"id": "default_blade", "name": "House Blade"}),
    ("build", {"id": "duellist", "name": "House Duellist", "weapon_id": "sabre"}),
]
WINNER, LOSER = {"weapon_id": "maul"}, {"top_id": "brittle"}
FIERY = {"core_id": "plain", "deck": ["ember"]}


def release():
    publish(Draft(), None, "")
    return ReleasedContent.current()


def give(user, xp=0, **resources):
    pay(user, f"gift:{user.payments.count()}", phrase("Gift"), resources, xp)


def build_for(user, name="Mine", shared=False, **loadout):
    """It becomes the one that the player fights with."""
    build, released = PlayerBuild(), ReleasedContent.current()
    save_build(user, released, build, name, "", {**KINDS["build"].defaults, **loadout})
    activate_build(user, released, build)
    share_build(user, released, build, shared)
    return build


def house(name):
    return PlayerBuild.objects.get(owner=None, name=name)


def close_house():
    PlayerBuild.objects.filter(owner=None).delete()


def fight(user, mode=Mode.LADDER):
    return play(User.objects.get(pk=user.pk), mode)


def stats(user):
    return User.objects.get(pk=user.pk).stats


def ledger_adds_up(user):
    entries = LedgerEntry.objects.filter(payment__user=user).values_list("resource_type").annotate(Sum("change"))
    xp = user.payments.aggregate(xp=Sum("xp", default=0))["xp"]
    return dict.fromkeys(balances(user), 0) | dict(entries) == balances(user) and xp == stats(user).total_experience


def at_once(*actions):
    start = Barrier(len(actions))

    def run(action):
        start.wait()
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def send(client, path, method="post", **body):
    return getattr(client, method)(f"/api/v1/{path}", body, content_type="application/json")
