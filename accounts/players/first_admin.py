from django.urls import reverse
from django.utils.crypto import salted_hmac

from accounts.models import Role, User


def first_admin_secret() -> str | None:
    """Good only while there is no admin; and the last admin can never leave, so it works once."""
    if User.objects.filter(role=Role.ADMIN).exists():
        return None
    return salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:32]


def first_admin_path() -> str | None:
    secret = first_admin_secret()
    return reverse("first_admin", args=[secret]) if secret else None
