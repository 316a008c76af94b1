"""Fills a home with players by bulk inserts. `python -m tests.benchmarks.seed_players COUNT` fills SPINFORGE_HOME."""

import os
import random
import sys
import uuid
from datetime import timedelta

import django
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.utils import timezone

NAMES = ("spinner", "陀螺侠", "tolmeester", "blade", "旋风小子", "eekhoorn", "vortex", "烈焰轮")
STORED_AS_GIVEN = (int, float, str, type(None))


def insert(model, rows):
    """Rows are dicts with the same keys; other columns take their defaults. Several times as fast as bulk_create."""
    if not rows:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    given = [model._meta.get_field(name) for name in rows[0]]
    rest = [field for field in model._meta.concrete_fields if field not in given and not field.db_returning]
    defaults = [field.get_db_prep_save(field.get_default(), connection) for field in rest]

    def stored(row):
        cells = zip(given, row.values(), strict=True)
        return [v if type(v) in STORED_AS_GIVEN else field.get_db_prep_save(v, connection) for field, v in cells]

    columns = [connection.ops.quote_name(field.column) for field in given + rest]
    sql = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        cursor.executemany(sql, [stored(row) + defaults for row in rows])


def stats_row(identity, dice):
    """A fifth never played, so that the level board ends in one huge tie."""
    from accounts.models.levels import advanced

    played = dice.random() < 0.8
    total = 10 * int(dice.expovariate(1 / 900) + 1) if played else 0
    level, experience = advanced(1, total)
    mu = max(dice.gauss(25, 5), 1) if played else None
    waves = dice.randint(0, 10) if played else 0
    return {
        "user_id": identity,
        "level": level,
        "experience": experience,
        "total_experience": total,
        "play_time_minutes": total // 20,
        "rating": round(mu * 40) if played else None,
        "took_part": played,
        "rating_mu": mu,
        "rating_sigma": 3.0 if played else None,
        "gauntlet_waves": waves,
        "gauntlet_seconds": round(waves * dice.uniform(15, 40), 2),
    }


@transaction.atomic
def seed_players(count):
    """Adds that many players, the same each time, and returns their identities. One in 100 is online."""
    from accounts.folding import tails_of
    from accounts.models import Board, NameTail, PlayerPosition, PlayerSettings, PlayerStats, Standing, User
    from accounts.models.user import STOCK_AVATARS
    from accounts.players.progress import gauntlet_score
    from tests.accounts.standings import recount

    first, now = User.objects.count(), timezone.now()
    dice = random.Random(first)
    identities = sorted(uuid.UUID(int=dice.getrandbits(128), version=4) for _ in range(count))
    users = []
    for number, identity in enumerate(identities, first):
        name = f"{dice.choice(NAMES)}{number}"
        seen = now - timedelta(seconds=dice.randint(600, 3_000_000) if number % 100 else 0)
        names = dict.fromkeys(("username", "username_key", "display_name", "search_name"), name)
        times = {"created_at": seen - timedelta(days=30), "last_seen": seen}
        users.append({"identity": identity, "password": "!", "avatar_id": dice.choice(STOCK_AVATARS), **names, **times})
    stats = [stats_row(identity, dice) for identity in identities]
    insert(User, users)
    insert(NameTail, [{"user_id": u["identity"], "text": tail} for u in users for tail in tails_of(u["search_name"])])
    insert(PlayerStats, stats)
    for table in (PlayerSettings, PlayerPosition):
        insert(table, [{"user_id": identity} for identity in identities])
    score_on = {
        Board.LEVEL: lambda row: row["total_experience"],
        Board.RATING: lambda row: row["rating"],
        Board.GAUNTLET: lambda row: gauntlet_score(row["gauntlet_waves"], row["gauntlet_seconds"]) or None,
    }
    for board, score in score_on.items():
        rows = ({"board": board.value, "user_id": row["user_id"], "score": score(row)} for row in stats)
        insert(Standing, [row for row in rows if row["score"] is not None])
        recount(board)
    return identities


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "workshop.site.settings"
    django.setup()
    print(len(seed_players(int(sys.argv[1]))), "players added")
