from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import ApiToken, User


class Command(BaseCommand):
    help = "Print a new API token for an account."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(username)
        except User.DoesNotExist:
            raise CommandError(f"There is no account named {username!r}.") from None
        if user.banned_at or user.locked_at:
            raise CommandError(f"The account {username!r} is {'banned' if user.banned_at else 'locked'}.")
        self.stdout.write(ApiToken.issue(user, "command line"))
