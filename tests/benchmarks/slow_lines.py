"""Visitors on very poor lines, for bench_load. Each takes up to half a minute over a request, then makes the next."""

import asyncio
import random
import socket
import ssl
import time
from contextlib import contextmanager
from threading import Event, Thread

from django.templatetags.static import static
from django.urls import reverse

from tests.benchmarks.crowd import Answer
from tests.site.calls import CSRF_SECRET

SECONDS = (10, 30)
PIECES = 10
SMALL_BUFFER = 32 * 1024
LONGEST_SILENCE = 60
LARGE_FILE = "vendor/tabulator/tabulator_esm.min.js"


class SlowLines:
    """A third each trickle a request's head, trickle a form, and read a large file through a small buffer."""

    def __init__(self, port, certificate):
        self.port, self.tls = port, ssl.create_default_context(cafile=certificate)
        self.answers, self.counts, self.open, self.done = [], [], 0, Event()

    @contextmanager
    def held(self, count):
        thread = Thread(target=asyncio.run, args=[self._hold(count)])
        thread.start()
        try:
            while self.open < count and not any(answer.failed for answer in self.answers):
                time.sleep(0.1)
            self.counts.clear()
            yield
        finally:
            self.done.set()
            thread.join()

    async def _hold(self, count):
        ways = (self.slow_head, self.slow_form, self.slow_reading)
        lines = [asyncio.create_task(self._repeat(ways[number % len(ways)], number)) for number in range(count)]
        while not self.done.is_set():
            self.counts.append(self.open)
            await asyncio.sleep(0.2)
        await asyncio.gather(*lines)

    async def _repeat(self, way, number):
        dice = random.Random(number)
        await asyncio.sleep(number / 100)
        while not self.done.is_set():
            start = time.perf_counter()
            try:
                status = int((await self._over_a_new_line(way, dice.uniform(*SECONDS) / PIECES)).split(None, 2)[1])
            except (OSError, IndexError) as error:
                status = repr(error)
            served, ms = status in (200, 302), (time.perf_counter() - start) * 1000
            self.answers.append(Answer(way.__name__.replace("_", " "), "", status, ms, served, not served))

    async def _over_a_new_line(self, way, pause):
        line = socket.socket()
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SMALL_BUFFER)
        line.setblocking(False)
        await asyncio.get_running_loop().sock_connect(line, ("127.0.0.1", self.port))
        reader, writer = await asyncio.open_connection(sock=line, ssl=self.tls, server_hostname="localhost")
        self.open += 1
        try:
            await way(writer, pause)
            answer = b""
            while piece := await asyncio.wait_for(reader.read(SMALL_BUFFER), LONGEST_SILENCE):
                answer += piece
            return answer
        finally:
            self.open -= 1
            writer.close()

    def _head(self, request, *headers):
        return "\r\n".join(
            [f"{request} HTTP/1.1", f"Host: localhost:{self.port}", "Connection: close", *headers, "", ""]
        )

    async def _wait(self, pause):
        await asyncio.sleep(0 if self.done.is_set() else pause)

    async def _trickle(self, writer, text, pause):
        for piece in range(PIECES):
            await self._wait(pause)
            writer.write(text[piece * len(text) // PIECES : (piece + 1) * len(text) // PIECES].encode())

    async def slow_head(self, writer, pause):
        await self._trickle(writer, self._head(f"GET {reverse('sign_in')}"), pause)

    async def slow_form(self, writer, pause):
        form = f"language=nl&next=/&csrfmiddlewaretoken={CSRF_SECRET}"
        headers = (
            f"Origin: https://localhost:{self.port}",
            f"Cookie: csrftoken={CSRF_SECRET}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(form)}",
        )
        writer.write(self._head(f"POST {reverse('set_language')}", *headers).encode())
        await self._trickle(writer, form, pause)

    async def slow_reading(self, writer, pause):
        writer.transport.pause_reading()
        writer.write(self._head(f"GET {static(LARGE_FILE)}").encode())
        await self._wait(pause * PIECES)
        writer.transport.resume_reading()
