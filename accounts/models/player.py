"""What each player has done and chosen."""

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.levels import xp_for_level
from accounts.models.user import User


class PlayerStats(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="stats")
    level = models.PositiveIntegerField(default=1)
    experience = models.PositiveBigIntegerField(default=0)
    total_experience = models.PositiveBigIntegerField(default=0)
    play_time_minutes = models.PositiveIntegerField(default=0)
    quests_completed = models.PositiveIntegerField(default=0)
    items_collected = models.PositiveIntegerField(default=0)
    friends_count = models.PositiveIntegerField(default=0)
    # All three are null until the first rated match.
    rating = models.PositiveIntegerField(null=True)
    rating_mu = models.FloatField(null=True)
    rating_sigma = models.FloatField(null=True)
    gauntlet_waves = models.PositiveIntegerField(default=0)
    gauntlet_seconds = models.FloatField(default=0)
    # One behind from a season's end until the player is carried over.
    season = models.PositiveIntegerField(default=1)
    # Whether they have begun a rated match in that season. Being challenged is not enough.
    took_part = models.BooleanField(default=False)

    @property
    def experience_needed(self) -> int:
        return xp_for_level(self.level)

    @property
    def level_percent(self) -> int:
        return 100 * self.experience // self.experience_needed


class Direction(models.IntegerChoices):
    DOWN = 0
    UP = 1
    LEFT = 2
    RIGHT = 3


class PlayerPosition(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="position")
    x = models.FloatField(default=0)
    y = models.FloatField(default=0)
    scene = models.CharField(max_length=64, blank=True)
    direction = models.PositiveSmallIntegerField(choices=Direction, default=Direction.DOWN)


class PlayerSettings(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="settings")
    music_volume = models.PositiveSmallIntegerField(_("Music volume"), default=50, validators=[MaxValueValidator(100)])
    sfx_volume = models.PositiveSmallIntegerField(_("Effects volume"), default=70, validators=[MaxValueValidator(100)])
    notifications = models.BooleanField(
        _("Send me notices"), default=True, help_text=_("About friends, levels, achievements and your builds.")
    )
    # Blank follows the browser.
    language = models.CharField(_("Language"), max_length=10, blank=True, choices=settings.LANGUAGES)
    show_online_status = models.BooleanField(
        _("Show when I am online"),
        default=True,
        help_text=_("When this is off, nobody sees whether you are online, when you last were, or where."),
    )


class PlayerAchievement(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="achievements", db_index=False)
    achievement_id = models.CharField(max_length=64)
    earned_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "achievement_id"], name="earned_once")]


class DailyLogin(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="logins", db_index=False)
    date = models.DateField()
    streak = models.PositiveIntegerField()
    reward_claimed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "date"], name="one_login_a_day")]
