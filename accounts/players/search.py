"""Finding players by the names that pages show."""

from uuid import UUID

from django.db.models import F, QuerySet

from accounts.folding import search_key
from accounts.models import User
from accounts.models.user import username_key

LONGEST_SEARCH = 40


def named_like(players: QuerySet[User], text: str, limit: int = 20) -> list[User]:
    """Those whose display name or user name starts so, the shortest first; then those whose display name holds it."""
    text = text[:LONGEST_SEARCH].strip().removeprefix("@")
    if not (key := search_key(text)):
        return []
    starting = _starting(players, "username_key", username_key(text), limit)
    starting += _starting(players, "search_name", key, limit)
    # One name may hold the text many times.
    holding = _starting(players, "name_tails__text", key, 5 * limit)
    closest_first = sorted(starting, key=lambda pair: len(pair[0])) + holding
    found = list(dict.fromkeys(pk for _name, pk in closest_first))[:limit]
    return sorted(players.select_related("stats", "settings").filter(pk__in=found), key=lambda one: found.index(one.pk))


def _starting(players: QuerySet[User], column: str, start: str, limit: int) -> list[tuple[str, UUID]]:
    """A range reads only its part of the index, which LIKE does not on SQLite."""
    following = players.annotate(text=F(column)).filter(text__gte=start).order_by("text")
    return [(text, pk) for text, pk in following.values_list("text", "pk")[:limit] if text.startswith(start)]
