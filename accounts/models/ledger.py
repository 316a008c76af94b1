from django.db import models
from django.utils import timezone

from accounts.models.resources import Resource
from accounts.models.user import User


class PlayerResource(models.Model):
    """A balance. A resource that the player never held has no row."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="resources", db_index=False)
    resource_type = models.CharField(max_length=16, choices=Resource)
    amount = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "resource_type"], name="one_balance_a_resource")]


class Payment(models.Model):
    """One reward, purchase or exchange. Its key makes a retry harmless."""

    user = models.ForeignKey(User, models.CASCADE, related_name="payments", db_index=False)
    key = models.CharField(max_length=160)
    reason = models.JSONField()
    xp = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="paid_once")]
        indexes = [models.Index(fields=["user", "-id"])]


class LedgerEntry(models.Model):
    """What a payment did to one balance, and the balance that it left."""

    payment = models.ForeignKey(Payment, models.CASCADE, related_name="entries")
    resource_type = models.CharField(max_length=16, choices=Resource)
    change = models.BigIntegerField()
    balance = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["id"]
