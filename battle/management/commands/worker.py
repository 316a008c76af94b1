import os
from typing import Any

from django.core.management.base import CommandParser

from battle.lab.jobs.worker import run_worker
from battle.management.base import add_threads
from workshop.management.base import SiteCommand
from workshop.site.allocator import give_memory_back


class Command(SiteCommand):
    help = "Work on the lab's jobs, at low priority. Workers with one DATABASE_URL and REDIS_URL share them."

    def add_arguments(self, parser: CommandParser) -> None:
        add_threads(parser)
        parser.add_argument(
            "--until-stdin-closes", action="store_true", help="end with the process that holds the pipe"
        )

    def handle(self, *args: Any, threads: int | None, until_stdin_closes: bool, **options: Any) -> None:
        give_memory_back()
        run_worker(threads or os.cpu_count() or 1, until_stdin_closes=until_stdin_closes)
