"""How far a compilation has come."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, cast

from numba.core import event

from battle.engine.jit import KERNEL


class CompilationWatcher(event.Listener):
    def __init__(self, report: Callable[[float], object]) -> None:
        self.report = report
        self.compiled: set[Callable[..., Any]] = set()

    def on_start(self, started: Any) -> None:
        pass

    def on_end(self, ended: Any) -> None:
        self.compiled |= KERNEL & {ended.data["dispatcher"].py_func}
        self.report(len(self.compiled) / (len(KERNEL) + 1))


def watching_compilation(report: Callable[[float], object]) -> AbstractContextManager[object]:
    """Reports the share of the kernel's functions compiled so far. Loading from the cache reports nothing."""
    return cast(
        AbstractContextManager[object], cast(Any, event).install_listener("numba:compile", CompilationWatcher(report))
    )
