"""Ladder history without the fights."""

from django.utils import timezone

from accounts.models import User
from battle.game.builds.stored import digest_of
from battle.models import Lineup, Match, MatchSide
from workshop.content.kinds import KINDS
from workshop.content.loadouts import Loadout
from workshop.store.releases.current import ReleasedContent

RESULTS = {"w": "win", "d": "draw", "l": "loss"}


def crowd(name, count):
    return [User.objects.create_user(f"{name}{number}") for number in range(count)]


def played(users, results, rival=None, **loadout):
    """Each has a rated match for each letter of `results`, such as "wwdl"."""
    release = ReleasedContent.current()
    stored = Loadout.of({**KINDS["build"].defaults, **loadout}).stored(release.catalogue)
    lineup, _new = Lineup.objects.get_or_create(digest=digest_of(stored), defaults={"loadout": stored})
    match = Match.objects.create(
        mode="ladder", release=release.number, engine_version=1, seed=1, counted=True, duels=[]
    )
    alike = {"day": timezone.localdate(), "challenger": True, "was_shared": False, "score": 3, "damage": []}
    MatchSide.objects.bulk_create(
        MatchSide(match=match, user=user, rival=rival, lineup=lineup, result=RESULTS[letter], rating=1000, **alike)
        for user in users
        for letter in results
    )
