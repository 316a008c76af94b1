from django.db import models

from accounts.models import User


class GoalCounter(models.Model):
    """How far a player has come on one counter, in all and on the last day that it moved."""

    user = models.ForeignKey(User, models.CASCADE, related_name="goal_counters", db_index=False)
    counter = models.CharField(max_length=40)
    total = models.PositiveBigIntegerField(default=0)
    day = models.DateField()
    on_day = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "counter"], name="one_row_a_counter")]
