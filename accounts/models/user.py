import unicodedata
import uuid
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    ADMIN = "admin", "管理员 Admin"
    DESIGNER = "designer", "设计师 Designer"
    ARTIST = "artist", "美术 Artist"
    PLAYER = "player", "玩家 Player"


def username_key(username: str) -> str:
    return unicodedata.normalize("NFKC", username).casefold()


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=username_key(username or ""))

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
    email = models.EmailField(_("E-mail"), blank=True)
    role = models.CharField(_("Role"), max_length=10, choices=Role, default=Role.PLAYER)
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["email"]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_key = username_key(self.username)
        super().save(*args, **kwargs)

    @property
    def is_team(self) -> bool:
        return self.role != Role.PLAYER

    @property
    def is_designer(self) -> bool:
        return self.role in (Role.ADMIN, Role.DESIGNER)

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN
