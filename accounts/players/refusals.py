class NotAllowed(Exception):
    """The rules forbid what a player asked for. The message is for that player."""
