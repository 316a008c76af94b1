"""How the kernel is compiled: one source, as a lean variant and a full one, told apart by the world's type."""

import hashlib
import logging
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import caching, cgutils, serialize, types
from numba.extending import intrinsic, overload, register_jitable

from battle.engine.layout import dtype_of
from battle.engine.linking import EntryCompiler, InlinedCompiler, InnerCompiler
from battle.engine.state import World

Function = TypeVar("Function", bound=Callable[..., Any])
untyped: Any = numba
low_level: Any = cgutils

# The kernel allocates nothing, so it needs no reference counting; and no division of its own can fail.
OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
FULL_WORLD = untyped.from_dtype(dtype_of(World, True))
KERNEL: set[Callable[..., Any]] = set()
"""Every function of the kernel, by which to tell how far a compilation has come."""


def inner_options(*, inline: bool) -> Any:
    return {**OPTIONS, "pipeline_class": InlinedCompiler if inline else InnerCompiler}


def inlined(function: Function) -> Function:
    """For what runs on every tick."""
    KERNEL.add(function)
    return register_jitable(**inner_options(inline=True))(function)


def called(function: Function) -> Function:
    """For what runs now and then."""
    KERNEL.add(function)
    return register_jitable(**inner_options(inline=False))(function)


def _nothing(*arguments: Any) -> None:
    return None


def full_only(function: Function, *, inline: bool = False) -> Function:
    """For a function of the world that the lean variant leaves out, with all that it calls."""
    KERNEL.add(function)

    @overload(function, jit_options=inner_options(inline=inline), strict=False)
    def choose(*arguments: Any) -> Callable[..., Any]:
        return function if arguments[0] == FULL_WORLD else _nothing

    return function


def full_only_inlined(function: Function) -> Function:
    return full_only(function, inline=True)


def _is_full(_typing: Any, world: Any) -> Any:
    def generate(context: Any, *_unused: Any) -> Any:
        return context.get_constant(types.boolean, world == FULL_WORLD)

    return types.boolean(world), generate


def _copy(_typing: Any, target: Any, source: Any) -> Any:
    """Numba's own assignment of a record moves it a byte at a time."""

    def generate(context: Any, builder: Any, _signature: Any, pointers: Any) -> None:
        low_level.raw_memcpy(builder, *pointers, cgutils.intp_t(source.size), 1)

    return (types.none(target, source), generate) if target == source else None


def _read_into(_typing: Any, target: Any, source: Any, start: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        data = context.make_array(source)(context, builder, values[1]).data
        low_level.raw_memcpy(builder, values[0], builder.gep(data, [values[2]]), values[3], 1)

    return types.none(target, source, types.intp, types.intp), generate


is_full = cast(Callable[[World], bool], intrinsic(_is_full))
copy = cast(Callable[[Any, Any], None], intrinsic(_copy))
read_into = cast(Callable[[Any, Any, int, int], None], intrinsic(_read_into))
"""Copies so many bytes, from a place in an array of them, over a record and whatever follows it."""


def eraser(record: type) -> Callable[[Any], None]:
    """A kernel function that zeroes a record, or the inherited part of a record that extends it."""
    size = dtype_of(record).itemsize

    def erase(_typing: Any, target: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, pointers: Any) -> None:
            low_level.memset(builder, pointers[0], cgutils.intp_t(size), 0)

        return types.none(target), generate

    return cast(Callable[[Any], None], intrinsic(erase))


def copier(record: type) -> Callable[[Any, Any], None]:
    """A kernel function that copies the inherited part of a record that extends this one."""
    size = dtype_of(record).itemsize

    def copy_part(_typing: Any, target: Any, source: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, pointers: Any) -> None:
            low_level.raw_memcpy(builder, *pointers, cgutils.intp_t(size), 1)

        return types.none(target, source), generate

    return cast(Callable[[Any, Any], None], intrinsic(copy_part))


def cache_folder() -> Path:
    """Numba notices edits only in the entry point's own file, so the folder is named for all the sources."""
    digest = hashlib.sha256(f"{untyped.__version__} {untyped.config.BOUNDSCHECK}".encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    return platformdirs.user_cache_path("spinforge") / f"engine-{digest.hexdigest()[:16]}"


def entry_point(function: Function, variant: str) -> Function:
    """Compiled on the first call, and kept on disk for every installation of the same sources until it is damaged."""
    folder = cache_folder() / variant

    class Locator(caching.UserWideCacheLocator):
        def get_cache_path(self) -> str:
            return str(folder)

        def get_source_stamp(self) -> str:
            return variant

    class Storage(caching.CompileResultCacheImpl):
        """Zlib is here for its checksum: damaged machine code would load, and then crash or miscount."""

        _locator_classes = [Locator]

        def reduce(self, compiled: Any) -> bytes:
            return zlib.compress(cast(Any, serialize).dumps(cast(Any, super()).reduce(compiled)), level=0)

        def rebuild(self, context: Any, stored: bytes) -> Any:
            return cast(Any, super()).rebuild(context, pickle.loads(zlib.decompress(stored)))

    class Cache(caching.FunctionCache):
        _impl_class = Storage

        def load_overload(self, *arguments: Any) -> Any:
            """Numba's own first readies the whole compiler and its runtime, 30 MB that the kernel never calls."""
            try:
                stored = cast(Any, self)._load_overload(*arguments)
            except Exception:  # Unpickling a damaged file can raise anything.
                stored = None
                cast(Any, self).flush()
            if stored is None:
                logging.getLogger(__name__).warning("Compiling the simulator's %s variant, this once...", variant)
            return stored

    dispatcher = untyped.njit(nogil=True, pipeline_class=EntryCompiler, **OPTIONS)(function)
    # An account that cannot write to its cache directory compiles at every start.
    with suppress(RuntimeError):
        dispatcher._cache = cast(Any, Cache)(function)
    return cast(Function, dispatcher)
