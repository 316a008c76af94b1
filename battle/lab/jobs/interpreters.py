"""More Python processes for long searches. Half of a search is Python, which threads can only run in turn."""

import pickle
import signal
import subprocess
import sys
import time
from collections import deque
from contextlib import suppress
from threading import Lock, Semaphore
from typing import IO, Any, cast

from battle.lab.jobs.fingerprint import CODE_FINGERPRINT
from battle.lab.jobs.tasks import Content, Meter, Task
from workshop.site.children import start_python

WORTH_A_PROCESS = 10_000
"""In duels. One takes about a second to start, and 200 MB."""
MOST_PROCESSES = 8
PROGRAM = f"import django; django.setup(); from {__name__} import answer_requests; answer_requests()"

_own_interpreter, _room = Lock(), Semaphore(MOST_PROCESSES)
_idle: deque["Interpreter"] = deque()


class Interpreter:
    """It ends when its pipes close, so it cannot outlive this process."""

    def __init__(self) -> None:
        self.process = start_python("-c", PROGRAM, stdout=subprocess.PIPE)
        self.content: Content | None = None
        self.used_at = time.monotonic()

    def answer(self, task: Task, content: Content, meter: Meter) -> bytes:
        try:
            _send(cast(IO[bytes], self.process.stdin), (task, None if content is self.content else content))
            self.content = content
            while (reply := pickle.load(cast(IO[bytes], self.process.stdout))) is None:
                meter.check()
        except (EOFError, BrokenPipeError):
            raise RuntimeError(f"A search's process ended with status {self.process.wait()}.") from None
        fingerprint, answer, meter.duels, meter.stopped = reply
        if fingerprint != CODE_FINGERPRINT:
            raise RuntimeError("Spinforge's files have changed since this process started. Start it again.")
        self.used_at = time.monotonic()
        return cast(bytes, answer)

    def close(self) -> None:
        _room.release()
        self.process.communicate()


def answer_of(task: Task, content: Content, meter: Meter) -> bytes:
    """As `task.answer` gives it, from whichever interpreter is free."""
    if not task.is_mostly_python:
        return task.answer(content, meter)
    if _own_interpreter.acquire(blocking=False):
        try:
            return task.answer(content, meter)
        finally:
            _own_interpreter.release()
    if not (other := _borrowed(task)):
        return task.answer(content, meter)
    try:
        answer = other.answer(task, content, meter)
    except BaseException:
        other.process.kill()
        other.close()
        raise
    _idle.append(other)
    return answer


def _borrowed(task: Task) -> Interpreter | None:
    with suppress(IndexError):
        return _idle.pop()
    return Interpreter() if task.size >= WORTH_A_PROCESS and _room.acquire(blocking=False) else None


def close_idle(seconds: float = 0) -> None:
    """Those that have had no work for so long."""
    with suppress(IndexError):
        while time.monotonic() - _idle[0].used_at >= seconds:
            _idle.popleft().close()


def _send(pipe: IO[bytes], message: Any) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def answer_requests() -> None:
    """The other end. While it works it sends None now and then, so that the asker may give up."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def is_wanted() -> bool:
        _send(sys.stdout.buffer, None)
        return True

    content = None
    with suppress(EOFError, BrokenPipeError):
        while True:
            task, new_content = pickle.load(sys.stdin.buffer)
            content, meter = new_content or content, Meter(is_wanted)
            _send(sys.stdout.buffer, (CODE_FINGERPRINT, task.answer(content, meter), meter.duels, meter.stopped))
