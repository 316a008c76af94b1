from typing import TypedDict

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models.standings import Board
from accounts.models.user import User

CARRYING, CLOSED = "carrying", "closed"
# Between the two, each board is ranked in turn.
STAGES = [CARRYING, *Board.values, CLOSED]


class Prize(TypedDict):
    """For the ranks from `first` to `last` on the rating board. Without a last, for all that follow."""

    first: int
    last: int | None
    resource: str
    amount: int


class Season(models.Model):
    """A season that has ended, with the terms that it ended on. The one being played has no row."""

    number = models.PositiveIntegerField(primary_key=True)
    ended_at = models.DateTimeField(default=timezone.now)
    prizes = models.JSONField()
    middle = models.PositiveIntegerField(help_text="The average rating.")
    pull = models.PositiveSmallIntegerField(help_text="The percentage of its way to the middle that a rating goes.")
    sizes = models.JSONField(default=dict, help_text="How many players each board has ranked.")
    # How far the closing has come.
    stage = models.CharField(max_length=10, default=CARRYING)
    cursor = models.JSONField(null=True)
    steps = models.PositiveIntegerField(default=0)
    rows_done = models.PositiveIntegerField(default=0)
    rows_expected = models.PositiveIntegerField(default=0)

    def get_absolute_url(self) -> str:
        return reverse("season_board", args=[self.number, Board.RATING])

    @property
    def closed(self) -> bool:
        return self.stage == CLOSED

    @property
    def percent_done(self) -> int:
        return 100 if self.closed else min(99, 100 * self.rows_done // max(self.rows_expected, 1))

    def prize_for(self, rank: int) -> Prize | None:
        return next((prize for prize in self.prizes if prize["first"] <= rank <= (prize["last"] or rank)), None)

    def drawn_in(self, rating: int) -> int:
        return round(rating + (self.middle - rating) * self.pull / 100)


class SeasonPlace(models.Model):
    """A standing as it was when its season ended."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="places", db_index=False)
    board = models.CharField(max_length=10, choices=Board)
    user = models.ForeignKey(User, models.CASCADE, related_name="season_places", db_index=False)
    score = models.PositiveBigIntegerField()
    rank = models.PositiveIntegerField(default=0, help_text="0 until the closing comes to it.")
    took_part = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "season", "board"], name="one_place_a_board")]
        indexes = [models.Index(fields=["season", "board", "-score", "id"])]

    @property
    def prize(self) -> Prize | None:
        return self.season.prize_for(self.rank) if self.board == Board.RATING and self.took_part else None
