"""Keeps the simulations that requests ask for within bounds, and the team's ahead of everyone else's."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access.guards import on_team
from accounts.access.rate_limits import Busy, RateLimit
from accounts.access.scripted import plain_answer
from battle.simulator import SIMULATOR_READY
from battle.simulator.threads import CORES
from workshop.specs import Invalid
from workshop.specs.base import local_digits

MOST_DUELS = 20_000
MOST_DUELS_FOR_VISITOR = 2_000
# The server has ten threads, and those held by outsiders must leave some for pages and for the team.
OUTSIDE_PLACES = 4
LONGEST_WAIT = 5.0
# What a request counts for in its caller's rate limit. Dragging a launch arrow asks for many single fights.
MANY_FIGHTS, SINGLE_FIGHT = 10, 1

TOO_MANY = gettext_lazy("Too many simulations in a short time. Wait a moment and try again.")
VISITORS = RateLimit("visitors-simulations", f"{MANY_FIGHTS}/second", burst=30 * MANY_FIGHTS, refusal=TOO_MANY)
PLAYERS = RateLimit("players-simulations", f"{4 * MANY_FIGHTS}/second", burst=120 * MANY_FIGHTS, refusal=TOO_MANY)
_places = threading.Semaphore(OUTSIDE_PLACES)
_outside_core = threading.Semaphore(max(1, min(CORES // 2, OUTSIDE_PLACES)))


class StillCompiling(Busy):
    """A page's script asks again by itself."""


def require_simulator() -> None:
    if not SIMULATOR_READY.is_set():
        raise StillCompiling(_("The simulator is still starting. Try again in half a minute."), 1)


def most_duels(request: HttpRequest) -> int:
    return MOST_DUELS if request.user.is_authenticated else MOST_DUELS_FOR_VISITOR


def check_duels(request: HttpRequest, duels: int) -> None:
    if duels <= (limit := most_duels(request)):
        return
    if on_team(request):
        advice = _("For more, start a job in the balance lab (POST /api/v1/lab/matchup).")
    else:
        advice = "" if request.user.is_authenticated else _("Sign in to run more.")
    refusal = _("One request runs at most %(limit)s duels.") % {"limit": local_digits(f"{limit:,}")}
    raise Invalid(f"{refusal} {advice}".strip())


@contextmanager
def _holding(semaphore: threading.Semaphore, patience: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=patience):
        raise Busy(_("The arena is busy. Try again in a moment."), 1)
    try:
        yield
    finally:
        semaphore.release()


@contextmanager
def simulating(request: HttpRequest, cost: int = MANY_FIGHTS) -> Iterator[int]:
    """Wraps a request's simulation and gives the number of threads that it may use. Raises Busy.

    The team never waits. Everyone else is rate-limited and queues, one thread each, for half of the cores.
    While the simulator is being compiled, a program is kept waiting and a page is told so.
    """
    if not request.path.startswith("/api/"):
        require_simulator()
    if on_team(request):
        SIMULATOR_READY.wait()  # Here, before a match takes its locks.
        yield CORES
        return
    if request.user.is_authenticated:
        PLAYERS.spend(str(request.user.pk), cost)
    else:
        VISITORS.spend(request.META.get("REMOTE_ADDR", ""), cost)
    with _holding(_places, 0), _holding(_outside_core, LONGEST_WAIT):
        SIMULATOR_READY.wait()
        yield 1


def too_many_requests(request: HttpRequest, error: Busy) -> HttpResponse:
    headers = {"Retry-After": str(error.seconds)}
    if isinstance(error, StillCompiling):
        headers["X-Waiting-For"] = "simulator"
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": str(error)}, status=429, headers=headers)
    return plain_answer(error, 429, headers=headers)


class BusyMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return too_many_requests(request, error) if isinstance(error, Busy) else None
