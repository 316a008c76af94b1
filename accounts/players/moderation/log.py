from accounts.models import AdminAct, User
from accounts.players.phrases import Phrase


def log_act(admin: User | None, text: Phrase, player: User | None = None, reason: str = "", removed: str = "") -> None:
    """Call it in the transaction that does the act."""
    AdminAct.objects.create(admin=admin, player=player, text=text, reason=reason, removed=removed)
