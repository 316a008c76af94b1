"""Compiling the kernel as one program.

Left to itself, Numba optimises each function together with all that it calls and makes machine code of the lot, at
every level of the calls. Here they are only linked, and the entry point is optimised once.
"""

from types import SimpleNamespace
from typing import Any, cast

from numba.core import cgutils, codegen, compiler

from battle.engine.access import tell_fields_apart

llvm: Any = cast(Any, codegen).ll
NONE = cgutils.voidptr_t


def drop_returned_none(function: Any) -> None:
    """Numba returns None through a pointer, for which every caller would keep and clear a place."""
    for block in function.blocks:
        block.instructions = [
            step
            for step in block.instructions
            if not (step.opname == "store" and step.operands[1].name == "retptr" and step.operands[0].type == NONE)
        ]


class LinkedOnly(codegen.JITCodeLibrary):
    attributes: tuple[str, ...]

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            for attribute in self.attributes if function.blocks else ():
                function.attributes.add(attribute)
            drop_returned_none(function)
        tell_fields_apart(module)
        cast(Any, super()).add_ir_module(module)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        """With no machine code there is nowhere to put the environment, which the kernel never reads."""
        return SimpleNamespace(set_env=lambda name, environment: None)


class WholeKernel(codegen.JITCodeLibrary):
    def _optimize_final_module(self: Any) -> None:
        """Once nothing outside can call a function, LLVM drops the arguments and tests that pass exceptions on."""
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.internal
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        # The loops are too short to gain by widening. The pairs of x and y gain.
        tuning.loop_unrolling = tuning.loop_interleaving = tuning.loop_vectorization = False
        tuning.slp_vectorization = True
        passes = llvm.create_pass_builder(self._codegen._tm, tuning)
        inliner = llvm.create_new_module_pass_manager()
        inliner.add_always_inliner_pass()
        inliner.run(self._final_module, passes)
        passes.getModulePassManager().run(self._final_module, passes)


class InnerCompiler(compiler.Compiler):
    attributes: tuple[str, ...] = ("noinline", "cold")
    """Being cold moves the calls out of the way of the ticks that make none."""

    def define_pipelines(self) -> Any:
        self.state.library = cast(Any, LinkedOnly)(self.state.targetctx.codegen(), "inner")
        self.state.library.attributes = self.attributes
        return cast(Any, super()).define_pipelines()


class InlinedCompiler(InnerCompiler):
    """Numba's `forceinline` would compile each callee twice: for the callers that have it, and for the others."""

    attributes = ("alwaysinline",)


class EntryCompiler(compiler.Compiler):
    def define_pipelines(self) -> Any:
        self.state.library = cast(Any, WholeKernel)(self.state.targetctx.codegen(), "kernel")
        self.state.library.enable_object_caching()
        return cast(Any, super()).define_pipelines()
