"""How compiled code reaches into records: what a C compiler would assume of structs, and Numba does not."""

import operator
from collections.abc import Callable
from typing import Any, cast

from numba import extending
from numba.core import cgutils, types

low_level: Any = cgutils
ir: Any = low_level.ir
lower_builtin: Callable[..., Callable[[Callable[..., Any]], Callable[..., Any]]] = cast(Any, extending).lower_builtin


def element(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """No place in a record's list counts from the end, which Numba would test for at every use."""
    kind, index = signature.args[:2]
    place = context.cast(builder, values[1], index, types.intp)
    if context.enable_boundscheck:
        low_level.do_boundscheck(context, builder, place, cgutils.intp_t(kind.nitems))
    return builder.gep(context.make_array(kind)(context, builder, values[0]).data, [place], inbounds=True)


@lower_builtin(operator.getitem, types.NestedArray, types.Integer)
def get_element(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return context.unpack_value(builder, signature.return_type, element(context, builder, signature, values))


@lower_builtin(operator.setitem, types.NestedArray, types.Integer, types.Number)
def set_element(context: Any, builder: Any, signature: Any, values: Any) -> None:
    kind, _index, given = signature.args
    value = context.cast(builder, values[2], given, kind.dtype)
    context.pack_value(builder, kind.dtype, value, element(context, builder, signature, values))


def field_at(pointer: Any) -> str | None:
    """Names a field by its type and its offset, which are the same in every record that inherits it."""
    member = pointer.operands[0] if isinstance(pointer, ir.CastInstr) else pointer
    if isinstance(member, ir.GEPInstr) and member.inbounds:
        holder = member.pointer.type.pointee
        if len(member.indices) == 1:
            return f"{holder} in a list"
        if isinstance(holder, ir.ArrayType) and holder.element == ir.IntType(8):
            return f"{pointer.type.pointee} at {member.indices[1].constant}"
    return None


def tell_fields_apart(module: Any) -> None:
    """Tells LLVM that writing one field leaves all others as they were, so that it need not read them again."""
    root, start = module.add_metadata(["fields"]), cgutils.intp_t(0)
    for function in module.functions:
        for block in function.blocks:
            for step in block.instructions:
                if isinstance(step, ir.LoadInstr | ir.StoreInstr) and (field := field_at(step.operands[-1])):
                    kind = module.add_metadata([field, root, start])
                    step.set_metadata("tbaa", module.add_metadata([kind, kind, start]))
