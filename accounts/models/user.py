import secrets
import unicodedata
import uuid
from datetime import timedelta
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import RegexValidator
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.folding import search_key, tails_of
from accounts.models.lookalikes import LONGEST_LOOK, look_of

STOCK_AVATARS = tuple(f"stock-{number}" for number in range(1, 25))
ONLINE_FOR = timedelta(minutes=5)
LONGEST_REASON = 300


class Role(models.TextChoices):
    ADMIN = "admin", "管理员 Admin"
    DESIGNER = "designer", "设计师 Designer"
    ARTIST = "artist", "美术 Artist"
    PLAYER = "player", "玩家 Player"


TEAM_ROLES = (Role.ADMIN, Role.DESIGNER, Role.ARTIST)


def username_key(username: str) -> str:
    """Names with one key are one name. PostgreSQL refuses to look for a NUL, and no name holds a space."""
    return unicodedata.normalize("NFKC", username).casefold().replace("\0", " ")


def random_avatar() -> str:
    return secrets.choice(STOCK_AVATARS)


class UserManager(BaseUserManager["User"]):
    def signing_in_as(self, username: str) -> models.QuerySet["User"]:
        """A user name that was taken down still signs its owner in, or they could not learn their new one."""
        key = username_key(username)
        return self.filter(models.Q(username_key=key) | models.Q(former_username_key=key)) if key else self.none()

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.signing_in_as(username or "").get()

    def visible(self) -> models.QuerySet["User"]:
        """Those whom other players may see. Across a relation, say `owner__banned_at=None`."""
        return self.filter(banned_at=None)

    def create_user(self, username: str, email: str = "", password: str | None = None, **more: Any) -> "User":
        user = self.model(username=username, email=self.normalize_email(email), **more)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, email: str = "", password: str | None = None) -> "User":
        return self.create_user(username, email, password, role=Role.ADMIN)


class User(AbstractBaseUser):
    """Every account is a player; the role adds what it may do in the workshop."""

    identity = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    username = models.CharField(
        _("User name"),
        max_length=20,
        unique=True,
        validators=[RegexValidator(r"\A[\w-]{3,20}\Z", _("Use 3 to 20 letters, digits, _ or -."))],
    )
    username_key = models.CharField(max_length=80, unique=True, editable=False)
    username_look = models.CharField(max_length=LONGEST_LOOK, default="", editable=False)
    former_username_key = models.CharField(max_length=80, default="", editable=False)
    email = models.EmailField(_("E-mail"), blank=True)
    role = models.CharField(_("Role"), max_length=10, choices=Role, default=Role.PLAYER, db_index=True)
    display_name = models.CharField(_("Display name"), max_length=30, blank=True)
    search_name = models.TextField(default="", editable=False)
    display_name_look = models.CharField(max_length=LONGEST_LOOK, default="", editable=False)
    name_in_doubt = models.BooleanField(default=False, editable=False)
    """It was allowed when chosen, but is invisible or could pass for someone else. See `shown_name`."""
    # A stock avatar's name, or the hash of an uploaded picture.
    avatar_id = models.CharField(max_length=64, default=random_avatar, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    last_seen = models.DateTimeField(default=timezone.now, db_index=True)
    banned_at = models.DateTimeField(null=True, editable=False)
    ban_reason = models.CharField(max_length=LONGEST_REASON, blank=True, editable=False)
    locked_at = models.DateTimeField(null=True, editable=False)
    times_shut_out = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        indexes = [
            models.Index(fields=["search_name"], name="player_names"),
            models.Index(fields=["username_look"], name="username_looks"),
            models.Index(fields=["display_name_look"], name="display_name_looks"),
            models.Index(fields=["former_username_key"], name="former_usernames"),
            models.Index(fields=["banned_at"], condition=models.Q(banned_at__isnull=False), name="banned"),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_key = username_key(self.username)
        self.display_name = self.display_name or self.username
        self.search_name = search_key(self.display_name)
        self.username_look, self.display_name_look = look_of(self.username), look_of(self.display_name)
        fields = kwargs.get("update_fields")
        if fields and "display_name" in fields:
            kwargs["update_fields"] = [*fields, "search_name", "display_name_look"]
        with transaction.atomic():  # A new account's other rows are made by a receiver.
            super().save(*args, **kwargs)
            if fields is None or "display_name" in fields:
                self.name_tails.all().delete()
                NameTail.objects.bulk_create(NameTail(user=self, text=tail) for tail in tails_of(self.search_name))

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def get_session_auth_hash(self) -> str:
        """A session ends when this changes."""
        return f"{super().get_session_auth_hash()}{self.times_shut_out or ''}"

    @property
    def shown_name(self) -> str:
        """For pages. A name in doubt follows something that nobody else has, since narrow columns cut off the end."""
        if not self.name_in_doubt:
            return self.display_name
        if self.display_name_look == self.username_look:
            return f"#{self.identity.hex[:4]} {self.display_name}"
        return f"@{self.username} ({self.display_name})" if self.display_name_look else f"@{self.username}"

    @property
    def is_online(self) -> bool:
        """Whatever the player chose to show; others must ask `presence.presence_of`."""
        return timezone.now() - self.last_seen < ONLINE_FOR

    @property
    def is_team(self) -> bool:
        return self.role != Role.PLAYER

    @property
    def is_designer(self) -> bool:
        return self.role in (Role.ADMIN, Role.DESIGNER)

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN


class NameTail(models.Model):
    """An ending of a player's `search_name`. An index finds only starts, so these let it find any part of a name."""

    user = models.ForeignKey(User, models.CASCADE, related_name="name_tails")
    text = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["text"], name="name_tails")]
