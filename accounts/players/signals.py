"""How the apps that read content take part in what happens to an account."""

from django.dispatch import Signal

# Sent with `user`, once for each of the two, inside the transaction that makes them friends.
friendship_formed = Signal()

# Sent with `avatar_id` once its player has picked a stock avatar instead, or has left, so that an upload can be erased.
avatar_dropped = Signal()

# Sent with `user`. A receiver returns a dict of sections to add to that player's download of their data.
exporting = Signal()

# Sent now and then, by any process. A receiver deletes whatever it no longer has to keep.
tidying = Signal()

# Sent with the ended `season` and the `stats` of some players, in the transaction that takes them into the next.
carried_over = Signal()

# Sent with `user`, inside the transaction that bans them or lifts their ban.
ban_changed = Signal()

# A receiver returns the names of the house builds, in every language.
listing_house_names = Signal()
