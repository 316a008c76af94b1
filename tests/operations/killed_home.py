"""Runs inside the home whose server is killed: `prepare` before the first kill, and `state` after the last."""

import gzip
import hashlib

from django.db.models import Count, Max, Sum

from accounts.models import (
    AdminAct,
    ApiToken,
    Board,
    Complaint,
    LedgerEntry,
    Payment,
    PlayerResource,
    PlayerStats,
    Season,
    SeasonPlace,
    Standing,
    Tally,
    User,
)
from accounts.players.phrases import worded
from accounts.players.progress import gauntlet_score
from battle.models import Job, Listing, Match, MatchSide, PlayerBuild
from battle.models.builds import Favourite, visible_builds
from battle.models.matches import Mode
from tests.accounts.standings import recount
from tests.battle.game.game import build_for, fight, release
from tests.benchmarks.seed_players import seed_players
from tests.helpers import create, update
from tests.site.world import ENDLESS, UNBEATABLE
from workshop.art.media import SOUNDS
from workshop.art.storage import lost_among
from workshop.models import Branch, Release, Revision, Sound
from workshop.store.draft import Draft
from workshop.store.releases.changes import changes_of
from workshop.store.releases.current import gzipped_catalogue

PLAYERS, OUTLAWS = 60, 5


def prepare():
    """Returns the arguments of `BusySite`."""
    create("weapon", "reaper", **UNBEATABLE)
    update("tuning", "tuning", **ENDLESS)
    release()
    build_for(User.objects.get(), weapon_id="reaper")
    users = list(User.objects.filter(pk__in=seed_players(PLAYERS + OUTLAWS)))
    outlaws, players = users[:OUTLAWS], users[OUTLAWS:]
    for outlaw in outlaws:
        build_for(outlaw, shared=True)
        fight(outlaw)
    return {
        "players": {user.username: ApiToken.issue(user) for user in players},
        "outlaws": [user.username for user in outlaws],
        "builds": list(PlayerBuild.objects.filter(owner=None).values_list("pk", flat=True)),
    }


def state():
    return {**_draft(), "releases": [*map(_release, Release.objects.all())], **_play(), **_boards(), **_moderation()}


def _column(rows, name):
    return sorted(rows.values_list(name, flat=True))


def _draft():
    revisions = Revision.objects.filter(kind="shaft", branch=0).order_by("version")
    history = {each.record_uid: (each.record_id, each.values["stability"]) for each in revisions}
    shafts, sounds = Draft().every("shaft"), _column(Sound.objects, "hash")
    branches = Branch.objects.annotate(rows=Count("records"))
    return {
        "shafts": [shaft["id"] for shaft in shafts],
        "history_agrees": sorted((shaft["id"], shaft["stability"]) for shaft in shafts) == sorted(history.values()),
        "open_branches": dict(branches.filter(merged_at=None).values_list("name", "rows")),
        "merged_branches": _column(branches.filter(rows=0).exclude(merged_at=None), "name"),
        "synced_sounds": {each["id"]: each["hit_sound"] for each in Draft().every("weapon") if "sync" in each["id"]},
        "sounds": sounds,
        "lost_sounds": list(lost_among(SOUNDS, sounds)),
        "jobs": _column(Job.objects, "pk"),
    }


def _release(row):
    return {
        "number": row.number,
        "note": row.note,
        "is_whole": hashlib.sha256(gzip.decompress(gzipped_catalogue(row.digest))).hexdigest() == row.digest,
        "changed": [change.entry["id"] for change in changes_of(row)],
    }


def _play():
    matches, operator = Match.objects.annotate(count=Count("sides")), User.objects.get(username="operator")
    entries = LedgerEntry.objects.values_list("payment__user", "resource_type").annotate(Sum("change"))
    prizes = LedgerEntry.objects.filter(payment__key__startswith="season:")
    places = [place for place in SeasonPlace.objects.select_related("season") if place.prize]
    return {
        "sides": {mode: dict(matches.filter(mode=mode).values_list("pk", "count")) for mode in Mode.values},
        "waves": len(Draft().every("wave")),
        "best_run": operator.stats.gauntlet_waves,
        "longest_run": MatchSide.objects.filter(match__mode=Mode.GAUNTLET).aggregate(most=Max("score"))["most"],
        "balances": sorted(PlayerResource.objects.exclude(amount=0).values_list("owner", "resource_type", "amount")),
        "ledger": sorted(entries),
        "xp": [operator.stats.total_experience, Payment.objects.filter(user=operator).aggregate(xp=Sum("xp"))["xp"]],
        "closed_seasons": [season.number for season in Season.objects.all() if season.closed],
        "players_seasons": sorted(set(_column(PlayerStats.objects, "season"))),
        "prizes": sorted(prizes.values_list("payment__key", "payment__user", "change")),
        "due_prizes": sorted((f"season:{each.season_id}", each.user_id, each.prize["amount"]) for each in places),
    }


def _boards():
    def tallies():
        return sorted(Tally.objects.exclude(players=0).values_list("board", "node", "players"))

    due, kept = [], tallies()
    for stats in PlayerStats.objects.filter(user__banned_at=None):
        run = gauntlet_score(stats.gauntlet_waves, stats.gauntlet_seconds) or None
        scores = {"level": stats.total_experience, "rating": stats.rating, "gauntlet": run}
        due += [(board, stats.pk, score) for board, score in scores.items() if score is not None]
    for board in Board.values:
        recount(board)
    return {
        "standings": sorted(Standing.objects.values_list("board", "user", "score")),
        "due_standings": sorted(due),
        "tallies": kept,
        "due_tallies": tallies(),
    }


def _moderation():
    last_acts = {act.player.username: worded(act.text) for act in AdminAct.objects.exclude(player=None).order_by("pk")}
    return {
        "ban": _column(User.objects.exclude(banned_at=None), "username"),
        "last_logged_as_banned": sorted(name for name, act in last_acts.items() if act == "Banned"),
        "listed_builds": sorted(set(_column(Listing.objects, "build"))),
        "visible_builds": _column(visible_builds(None), "pk"),
        "favourite": _column(Favourite.objects, "build"),
        "reports": _column(Complaint.objects, "note"),
    }
