from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.user import User


class Board(models.TextChoices):
    LEVEL = "level", _("Level")
    RATING = "rating", _("Rating")
    GAUNTLET = "gauntlet", _("Gauntlet")


class Standing(models.Model):
    """A player's place on a board, as one number to sort by. Equal scores are listed by id."""

    board = models.CharField(max_length=10, choices=Board)
    user = models.ForeignKey(User, models.CASCADE, related_name="standings", db_index=False)
    score = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "board"], name="one_standing_a_board")]
        indexes = [models.Index(fields=["board", "-score", "id"])]


class Tally(models.Model):
    """How many standings lie under one node of a board's tree of scores. See `accounts.players.boards.ranks`."""

    board = models.CharField(max_length=10, choices=Board)
    node = models.PositiveBigIntegerField()
    players = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "node"], name="one_tally_a_node")]
