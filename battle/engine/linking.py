"""Compiling the functions that only ever run as part of an entry point.

Left to itself, Numba optimises each one together with all that it calls and makes machine code of the lot, at every
level of the calls. These are only linked, and the entry point is optimised once.
"""

from types import SimpleNamespace
from typing import Any, cast

from numba.core import codegen, compiler


class LinkedOnly(codegen.JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        """With no machine code there is nowhere to put the environment, which the kernel never reads."""
        return SimpleNamespace(set_env=lambda name, environment: None)


class AlwaysInlined(LinkedOnly):
    """Numba's `forceinline` would compile each callee twice: for the callers that have it, and for the others."""

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if function.blocks:
                function.attributes.add("alwaysinline")
        cast(Any, super()).add_ir_module(module)


class InnerCompiler(compiler.Compiler):
    library_class: Any = LinkedOnly

    def define_pipelines(self) -> Any:
        self.state.library = self.library_class(self.state.targetctx.codegen(), "inner")
        return cast(Any, super()).define_pipelines()


class InlinedCompiler(InnerCompiler):
    library_class = AlwaysInlined
