from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.user import Role, User


class SitePolicy(models.Model):
    """The one row of what admins decide."""

    sign_up_open = models.BooleanField(default=True)

    @classmethod
    def current(cls) -> "SitePolicy":
        return cls.objects.filter(pk=1).first() or cls(pk=1)


class Invitation(models.Model):
    """A link that gives one person a role. As with tokens, only the digest is kept."""

    digest = models.CharField(max_length=64, unique=True)
    role = models.CharField(_("Role"), max_length=10, choices=Role, default=Role.DESIGNER)
    note = models.CharField(_("For whom"), max_length=60, blank=True)
    created_by = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    expires_at = models.DateTimeField()
