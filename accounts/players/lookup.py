from uuid import UUID

from django.http import Http404

from accounts.models import User
from accounts.models.user import username_key


def player_or_404(identity_or_name: str, *, even_banned: bool = False) -> User:
    """No name is long enough to be mistaken for an identity."""
    players = (User.objects.all() if even_banned else User.objects.visible()).select_related("stats", "settings")
    try:
        players = players.filter(identity=UUID(identity_or_name))
    except ValueError:
        players = players.filter(username_key=username_key(identity_or_name))
    for player in players:
        return player
    raise Http404
