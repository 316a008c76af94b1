"""Ladder matches and gauntlet runs."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from battle.models.builds import PlayerBuild


class Mode(models.TextChoices):
    LADDER = "ladder", _("Ladder")
    GAUNTLET = "gauntlet", _("Gauntlet")


class Result(models.TextChoices):
    WIN = "win", _("Victory")
    DRAW = "draw", _("Draw")
    LOSS = "loss", _("Defeat")


class Lineup(models.Model):
    """A loadout that has fought, kept once for all of its matches."""

    digest = models.CharField(max_length=64, unique=True)
    loadout = models.JSONField()


class Match(models.Model):
    """With its lineups, all that is needed to fight it again."""

    mode = models.CharField(max_length=10, choices=Mode)
    played_at = models.DateTimeField(default=timezone.now)
    release = models.PositiveIntegerField()
    engine_version = models.PositiveIntegerField()
    map_id = models.CharField(max_length=64)
    seed = models.PositiveBigIntegerField()
    counted = models.BooleanField(help_text="False past the day's limit or if it was stopped. Then it pays nothing.")
    duels = models.JSONField(help_text="Each one's outcome, ticks and HP left, with the challenger as side A.")


class MatchReplay(models.Model):
    """Kept while either side keeps the match's replays."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="replays", db_index=False)
    duel = models.PositiveSmallIntegerField()
    replay = models.OneToOneField("battle.Replay", models.CASCADE, related_name="match_replay")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "duel"], name="one_replay_a_duel")]


class MatchSide(models.Model):
    """A match as one of those in it met it. A house build, or a deleted account, has no user."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="sides")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="match_sides", db_index=False)
    day = models.DateField()
    challenger = models.BooleanField()
    rival = models.UUIDField(null=True, help_text="The other player, or the house build's uid: the pair's other half.")
    build = models.ForeignKey(PlayerBuild, models.SET_NULL, null=True, related_name="+")
    lineup = models.ForeignKey(Lineup, models.PROTECT, related_name="+", db_index=False)
    was_shared = models.BooleanField()
    result = models.CharField(max_length=4, choices=Result)
    score = models.PositiveIntegerField(help_text="Duels won, or waves cleared.")
    rating = models.PositiveIntegerField(null=True, help_text="After the match, if it was rated.")
    rating_change = models.IntegerField(default=0)
    capped = models.BooleanField(default=False, help_text="It came after the day's last paid fight of its sort.")
    gains = models.JSONField(null=True)
    damage = models.JSONField(help_text="The kind and id of each source, and the mean HP lost to it.")
    keeps_replay = models.BooleanField(default=False)
    saved = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["user", "day", "id"], name="match_history"),
            models.Index(fields=["user", "id"], condition=models.Q(keeps_replay=True), name="kept_replays"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.match_id])

    @property
    def place(self) -> int:
        """Its side in the duels and their replays."""
        return 0 if self.challenger else 1


class Census(models.Model):
    """What people played in one release, as last counted from the matches. It names no player."""

    release = models.PositiveIntegerField(primary_key=True, help_text="0 for every release together.")
    figures = models.TextField()
    taken_at = models.DateTimeField()
    last_side = models.PositiveBigIntegerField(help_text="The id of the newest match side at the time.")
    seconds = models.FloatField(help_text="How long the counting took.")
