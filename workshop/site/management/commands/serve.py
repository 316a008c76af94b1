from typing import Any

import waitress
from django.core.management import call_command
from django.core.management.base import CommandParser
from django.core.wsgi import get_wsgi_application

from workshop.commands import SiteCommand


class Command(SiteCommand):
    help = "Set up, then run the site and a worker."
    needs_setup = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        call_command("setup")
        waitress.serve(get_wsgi_application(), host=host, port=port, threads=8)
