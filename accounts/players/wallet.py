"""Balances and experience change here alone, each time with a ledger row under a unique key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import LedgerEntry, Payment, PlayerResource, User
from accounts.models.prepared import Prepared, Slot, insert
from accounts.models.resources import RESOURCE_NAMES, Resource
from accounts.players.locking import players_locked
from accounts.players.phrases import Phrase, phrase
from accounts.players.progress import add_experience
from accounts.players.refusals import NotAllowed

BEECHNUTS_PER_ACORN = 10
MAX_EXCHANGE = 1_000_000


class CannotAfford(NotAllowed):
    def __init__(self, resource: str, short: int) -> None:
        super().__init__(
            _("Not enough %(resource)s: you need %(short)s more.")
            % {"resource": RESOURCE_NAMES[resource], "short": short}
        )


@dataclass(frozen=True)
class Receipt:
    resources: dict[str, int]
    xp: int
    levels_gained: int


@dataclass(frozen=True)
class Payable:
    player: UUID
    reason: Phrase
    resources: Mapping[str, int]


@Prepared
def _paid(players: Slot, key: Slot) -> QuerySet[Payment, UUID]:
    return Payment.objects.filter(user__in=players, key=key).values_list("user", flat=True)


@Prepared
def _held(players: Slot) -> QuerySet[PlayerResource, tuple[UUID, str, int]]:
    return PlayerResource.objects.filter(owner__in=players).values_list("owner", "resource_type", "amount")


def balances(user: User) -> dict[str, int]:
    return dict.fromkeys(Resource.values, 0) | {resource: amount for _owner, resource, amount in _held([user.pk])}


def pay(user: User, key: str, reason: Phrase, resources: Mapping[str, int], xp: int = 0) -> Receipt | None:
    """Adds the amounts, which may be negative, all or none. Returns None when this player was paid under this key."""
    changes = {Resource(resource).value: amount for resource, amount in resources.items() if amount}
    with players_locked(user.pk):
        if not pay_each(key, [Payable(user.pk, reason, changes)], xp):
            return None
        return Receipt(changes, xp, add_experience(user, xp) if xp else 0)


def pay_each(key: str, payables: Sequence[Payable], xp: int = 0) -> int:
    """Pays those not yet paid under this key, and says how many. Call it with them locked. It only records the XP."""
    players = [each.player for each in payables]
    paid = set(_paid(players, key))
    if not (due := [each for each in payables if each.player not in paid]):
        return 0
    held = {(owner, resource): amount for owner, resource, amount in _held(players)}
    payments, entries, after = [], [], []
    for each in due:
        payments.append(payment := Payment(user_id=each.player, key=key, reason=each.reason, xp=xp))
        for resource, change in each.resources.items():
            if (amount := held.get((each.player, resource), 0) + change) < 0:
                raise CannotAfford(resource, -amount)
            entries.append(LedgerEntry(payment=payment, resource_type=resource, change=change, balance=amount))
            after.append(PlayerResource(owner_id=each.player, resource_type=resource, amount=amount))
    insert(*payments)
    insert(*entries)
    insert(*after, unique=("owner_id", "resource_type"))
    return len(due)


def charge(user: User, key: str, reason: Phrase, price: Mapping[str, int]) -> Receipt | None:
    """Takes the price or raises `CannotAfford`. Returns None when this player was charged under this key."""
    return pay(user, key, reason, {resource: -amount for resource, amount in price.items()})


def exchange_changes(acorns: int) -> dict[str, int]:
    return {Resource.EIKELS: acorns, Resource.BEUKENOOTJES: -acorns * BEECHNUTS_PER_ACORN}


def exchange(user: User, key: str, acorns: int) -> Receipt | None:
    """Buys that many acorns with beechnuts, or sells them when the number is negative."""
    return pay(user, f"exchange:{key}", phrase(gettext_lazy("Coin exchange")), exchange_changes(acorns))


def ledger(user: User, before: int | None, limit: int) -> list[Payment]:
    """The latest payments, or the latest before the one with that id."""
    payments = user.payments.filter(id__lt=before) if before else user.payments.all()
    return list(payments.prefetch_related("entries").order_by("-id")[:limit])
