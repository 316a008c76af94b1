import hashlib
import secrets

from django.db import models

from accounts.models.user import User


def token_digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class ApiToken(models.Model):
    """Only the digest is kept, so a leaked database holds no usable token."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=60, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    @classmethod
    def issue(cls, user: User, label: str = "") -> str:
        secret = f"sf_{secrets.token_urlsafe(32)}"
        cls.objects.create(user=user, label=label, digest=token_digest(secret))
        return secret
