import os
import signal
import socket
import subprocess
import threading
import time
from argparse import BooleanOptionalAction
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError, connection
from waitress.server import create_server

from accounts.players.first_admin import first_admin_path
from accounts.players.housekeeping import keep_tidy
from accounts.players.seasons import season_being_closed
from accounts.players.signals import tidying
from battle.game.builds.opening import opening_is_due
from battle.game.ladder.usage.census import census_is_due
from battle.simulator import SIMULATOR_READY, warm_up
from workshop.management.base import SiteCommand
from workshop.site.allocator import give_memory_back
from workshop.site.children import start_python
from workshop.site.simulator import is_compiled, load_simulator, prune_kernels
from workshop.site.warming import load_pages_and_content, load_the_rest

LOOPBACK = ("127.0.0.1", "localhost", "::1")
EVERY_ADDRESS = ("0.0.0.0", "::")
PORTS = range(1, 2**16)
# Each keeps about 4 MB, and only one runs Python at a time.
THREADS = 10
SECONDS_BEFORE_NEW_WORKER = 2
# Whether it is due, the seconds between checks, and its command.
CHORES = [
    (season_being_closed, 3, ["season", "close"]),
    (opening_is_due, 3, ["open_release"]),
    (census_is_due, 30, ["count_usage", "--verbosity", "0"]),
]
# The largest import, with room for its form around it.
LARGEST_REQUEST = 201 * 1024 * 1024


class Command(SiteCommand):
    help = "Set up, then run the site and a worker."
    needs_setup = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--worker", action=BooleanOptionalAction, default=True, help="Run lab jobs here too.")

    def handle(self, *args: Any, host: str, port: int, worker: bool, **options: Any) -> None:
        if port not in PORTS:
            raise CommandError(f"--port must be from {PORTS[0]} to {PORTS[-1]}.")
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        give_memory_back()
        server = self.listen(host, port)
        name = socket.gethostname() if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        if host not in LOOPBACK:
            settings.ALLOWED_HOSTS.append(name)
        address = settings.SITE_URL or f"http://{name}:{port}"
        call_command("setup", stdout=self.stdout)
        with starting_simulator():
            self.run(server, address, worker=worker)

    def run(self, server: Any, address: str, *, worker: bool) -> None:
        load_pages_and_content()
        if path := first_admin_path():
            self.stdout.write(f"Create the first admin with this one-time link: {address}{path}")
        connection.close()
        tidying.connect(prune_kernels)
        threading.Thread(target=keep_tidy, daemon=True).start()
        for chore in CHORES:
            threading.Thread(target=run_whenever_due, args=chore, daemon=True).start()
        if worker:
            threading.Thread(target=keep_a_worker_running, daemon=True).start()
        self.stdout.write(f"Spinforge is ready at {address}/")
        self.stdout.flush()
        threading.Thread(target=load_the_rest, daemon=True).start()
        server.run()

    def listen(self, host: str, port: int) -> Any:
        proxy = {
            "trusted_proxy": os.environ.get("SPINFORGE_PROXY", "127.0.0.1"),
            "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
        }
        try:
            return create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=THREADS,
                connection_limit=400,
                max_request_body_size=LARGEST_REQUEST,
                **(proxy if settings.BEHIND_HTTPS_PROXY else {}),  # type: ignore[arg-type]
            )
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}") from None


def start_command(*arguments: str) -> subprocess.Popen[bytes]:
    return start_python("-m", "django", *arguments)


@contextmanager
def starting_simulator() -> Iterator[None]:
    """Loads it, or compiles it behind the site. That takes a process, since the compiler never gives memory back."""
    if is_compiled():
        load_simulator()
        yield
        return

    def load_when_compiled() -> None:
        failed = compiler.wait()
        SIMULATOR_READY.set()
        if not failed:
            warm_up()

    SIMULATOR_READY.clear()
    code = "from workshop.site.simulator import load_simulator; load_simulator()"
    with start_command("shell", "--no-imports", "--command", code) as compiler:
        threading.Thread(target=load_when_compiled, daemon=True).start()
        try:
            yield
        finally:
            compiler.kill()


def keep_a_worker_running() -> None:
    """A worker ends when its standard input closes, so it cannot outlive this process however that ends."""
    SIMULATOR_READY.wait()
    while True:
        with start_command("worker", "--until-stdin-closes") as worker:
            worker.wait()
        time.sleep(SECONDS_BEFORE_NEW_WORKER)


def run_whenever_due(is_due: Callable[[], object], seconds: float, command: list[str]) -> None:
    """In a process of its own: here it would slow every request, and hold up writers while it waited to run Python."""
    while True:
        with suppress(DatabaseError), closing(connection):
            if is_due():
                with start_command(*command) as chore:
                    chore.wait()
        time.sleep(seconds)
