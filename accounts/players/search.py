"""Finding players by the names that pages show."""

from django.db.models import QuerySet

from accounts.folding import search_key
from accounts.models import User
from accounts.models.user import username_key

LONGEST_SEARCH = 40


def named_like(players: QuerySet[User], text: str, limit: int = 20) -> list[User]:
    """Those whose display name or user name starts so, the shortest first; then those whose display name holds it."""
    text = text[:LONGEST_SEARCH].strip().removeprefix("@")
    if not (key := search_key(text)):
        return []
    players = players.select_related("stats", "settings")
    starting: list[tuple[str, User]] = []
    for column, start in (("username_key", username_key(text)), ("search_name", key)):
        # A range reads only its part of the index, which LIKE does not on SQLite.
        following = players.filter(**{f"{column}__gte": start}).order_by(column)[:limit]
        starting += [(name, player) for player in following if (name := getattr(player, column)).startswith(start)]
    found = dict.fromkeys(player for _name, player in sorted(starting, key=lambda pair: len(pair[0])))
    if len(found) < limit:
        found |= dict.fromkeys(players.filter(search_name__contains=key).order_by("search_name")[:limit])
    return list(found)[:limit]
