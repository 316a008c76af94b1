from django.contrib.auth.management.commands import createsuperuser

from workshop.management.base import SiteCommand


class Command(SiteCommand, createsuperuser.Command):
    """Django's own, which names the cause on a home that is not set up."""
