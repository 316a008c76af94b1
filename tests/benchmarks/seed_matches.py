"""Fills a home with builds and ladder matches.

`python -m tests.benchmarks.seed_matches PLAYERS MATCHES` fills SPINFORGE_HOME, which must be set up.
"""

import json
import os
import random
import sys
from datetime import timedelta

import django
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from tests.benchmarks.seed_players import insert, seed_players

LINEUPS = 500
SHARED_SHARE = 1 / 3


def random_lineups(catalogue, dice):
    """Distinct and within the budget. Half use only free items, so that their owners may defend with them."""
    from battle.game.builds.stored import can_fight, digest_of
    from battle.models import Lineup
    from workshop.content.loadouts import SLOT_SPECS

    every = {kind: catalogue.every(kind) for kind in (*SLOT_SPECS, "spell")}
    free = {kind: [e for e in entries if not e["price"] and e["unlock_level"] == 1] for kind, entries in every.items()}
    lineups = []
    while len(lineups) < LINEUPS:
        stock = free if len(lineups) % 2 else every
        loadout = {spec.name: dice.choice(stock[kind])["uid"] for kind, spec in SLOT_SPECS.items()}
        loadout["deck"] = [dice.choice(stock["spell"])["uid"] for _ in range(dice.randint(2, 6))]
        if can_fight(catalogue, loadout):
            lineups.append(Lineup.objects.get_or_create(digest=digest_of(loadout), defaults={"loadout": loadout})[0])
    return lineups


def next_id(model):
    return (model.objects.aggregate(last=Max("id"))["last"] or 0) + 1


def seed_builds(identities, lineups, released, dice):
    """One for each player, with consecutive ids. Returns the first."""
    from battle.game.builds.listings import keys_of
    from battle.models import Listing, PlayerBuild

    first, now, builds, listings = next_id(PlayerBuild), timezone.now(), [], []
    texts = [json.dumps(lineup.loadout) for lineup in lineups]
    keys = [keys_of(PlayerBuild(loadout=lineup.loadout, owner_id="OWNER"), released.catalogue) for lineup in lineups]
    for number, identity in enumerate(identities):
        matches, rating = dice.randint(1, 200), max(0, round(dice.gauss(1300, 200)))
        shared = dice.random() < SHARED_SHARE
        when = connection.ops.adapt_datetimefield_value(now - timedelta(seconds=dice.randrange(10**7)))
        record = {"rating": rating, "matches": matches, "shared_at": when if shared else None}
        builds.append(
            {
                "id": first + number,
                "owner_id": identity,
                "name": f"Top {number}",
                "search_name": f"top {number}",
                "loadout": texts[number % LINEUPS],
                "saved_release": released.number,
                "seen_release": released.number,
                "active": True,
                "defends_at": rating if shared else None,
                "wins": dice.randint(0, matches),
                **record,
            }
        )
        for key in keys[number % LINEUPS] if shared else ():
            listings.append({"key": key.replace("OWNER", str(identity)), "build_id": first + number, **record})
    insert(PlayerBuild, builds)
    insert(Listing, listings)
    return first


def seed_round(cursor, number, first_build, players, count, released):
    """The first `count` players each challenge one a few places on. The database makes the rows, for speed."""
    from battle.models import Match
    from battle.simulator import ENGINE_VERSION

    played = timezone.now() - timedelta(days=1000 - number % 1000)
    scores = (2, 3) if number % 2 else (3, 2)
    duels = [
        {"outcome": side, "ticks": 900, "hp": [20 - 20 * side, 20 * side]}
        for side in (0, 1)
        for _ in range(scores[side])
    ]
    values = {
        "to_match": next_id(Match) - first_build,
        "first": first_build,
        "last": first_build + count - 1,
        "players": players,
        "shift": 1 + number % (players - 1),
        "played": connection.ops.adapt_datetimefield_value(played),
        "day": connection.ops.adapt_datefield_value(played.date()),
        "release": released.number,
        "engine": ENGINE_VERSION,
        "map": released.catalogue.every("map")[0]["id"],
        "duels": json.dumps(duels),
        "damage": json.dumps([["build", "", 60.5], ["wall", "", 9.5], ["drain", "", 3.0]]),
    }
    cursor.execute(
        """INSERT INTO battle_match (id, mode, played_at, release, engine_version, map_id, seed, counted, duels)
        SELECT id + %(to_match)s, 'ladder', %(played)s, %(release)s, %(engine)s, %(map)s, id, TRUE, %(duels)s
        FROM battle_playerbuild WHERE id BETWEEN %(first)s AND %(last)s""",
        values,
    )
    for (own, other), score in zip(("ab", "ba"), scores, strict=True):
        cursor.execute(
            f"""INSERT INTO battle_matchside (match_id, user_id, day, challenger, rival, build_id, lineup_id,
                was_shared, result, score, rating, rating_change, damage, keeps_replay, saved, capped)
            SELECT a.id + %(to_match)s, {own}.owner_id, %(day)s, {own == "a"}, {other}.owner_id, {own}.id, l.lineup,
                {own}.shared_at IS NOT NULL, %(result)s, {score}, {own}.rating, {24 * score - 60},
                %(damage)s, FALSE, FALSE, FALSE
            FROM battle_playerbuild a
            JOIN battle_playerbuild b ON b.id = %(first)s + (a.id - %(first)s + %(shift)s) %% %(players)s
            JOIN seeded_lineups l ON l.place = ({own}.id - %(first)s) %% {LINEUPS}
            WHERE a.id BETWEEN %(first)s AND %(last)s""",
            {**values, "result": "win" if score == 3 else "loss"},
        )


@transaction.atomic
def seed_matches(identities, count):
    """Gives each of these new players a build, a third of them shared, and adds that many matches among them."""
    from battle.game.ladder.usage.census import take_census
    from battle.models import Match, PlayerBuild
    from workshop.store.releases.current import ReleasedContent

    released, dice, players = ReleasedContent.current(), random.Random(count), len(identities)
    lineups = random_lineups(released.catalogue, dice)
    first_build = seed_builds(identities, lineups, released, dice)
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE seeded_lineups (place integer PRIMARY KEY, lineup bigint)")
        cursor.executemany("INSERT INTO seeded_lineups VALUES (%s, %s)", list(enumerate(row.pk for row in lineups)))
        for number, done in enumerate(range(0, count, players)):
            seed_round(cursor, number, first_build, players, min(players, count - done), released)
        cursor.execute("DROP TABLE seeded_lineups")
        for statement in connection.ops.sequence_reset_sql(no_style(), [PlayerBuild, Match]):
            cursor.execute(statement)
    take_census()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "workshop.site.settings"
    django.setup()
    seed_matches(seed_players(int(sys.argv[1])), int(sys.argv[2]))
