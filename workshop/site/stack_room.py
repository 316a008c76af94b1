"""Keeps Python's call stack in one block of memory while a request is answered."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

Respond = Callable[[HttpRequest], HttpResponseBase]
# A block is a power of two, so a frame of just over 128 KiB leaves nearly as much again for the calls below it.
FRAME_SLOTS = 17_000


def stack_room(get_response: Respond) -> Respond:
    """CPython maps and unmaps 16 KiB on every call that crosses the end of a block. A page whose inner loop happens to
    lie there takes twice as long.
    """

    def respond(request: HttpRequest) -> HttpResponseBase:
        return get_response(request)

    respond.__code__ = respond.__code__.replace(co_stacksize=FRAME_SLOTS)
    return respond
