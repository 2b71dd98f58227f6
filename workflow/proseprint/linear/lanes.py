"""A numba type for LANES numbers at once, one for each of LANES models.

A pass over a sparse matrix is bound by memory, not arithmetic. With weights laid out as (terms, LANES), a term's
weights fill one cache line and one vector register, so sixteen models cost little more than one. Numba does not
vectorise that pattern by itself, so this type maps arithmetic straight onto LLVM's portable vectors.

Lanes never mix: a model's numbers do not depend on which others share its pass.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_jitable, register_model

LANES = 16
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_ZERO = ir.Constant(_FLOATS, None)


class _LanesType(types.Type):
    """LANES float32 values in registers."""


_lanes = _LanesType("lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _FLOATS)


@register_jitable
def zeros(rows: int) -> np.ndarray:
    """A (rows, LANES) array whose rows start on cache lines.

    Called from Python, NumPy allocates it. That gets huge pages, which makes scattered access much cheaper.
    """
    flat = np.zeros((rows + 1) * LANES, np.float32)
    skip = (-np.int64(flat.ctypes.data) % (4 * LANES)) // 4
    return flat[skip : skip + rows * LANES].reshape(rows, LANES)


def _is_dense(array: Any, dtype: Any) -> bool:
    return array.layout == "C" and array.dtype == dtype


def _row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """The address of row `arguments[1]` of the array `arguments[0]`."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    row = context.cast(builder, arguments[1], signature.args[1], types.intp)
    return builder.gep(builder.bitcast(array.data, _FLOATS.as_pointer()), [row])


def _spread(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """Lanes as they are, or a number copied into every lane."""
    if kind == _lanes:
        return value
    first = builder.insert_element(_ZERO, context.cast(builder, value, kind, types.float32), cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(cgutils.int32_t, LANES), None))


@intrinsic
def load(typing: Any, array: Any, row: Any) -> Any:
    """Row `row` of a float32 array of LANES columns."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row(context, builder, signature, arguments), align=4)

    return (_lanes(array, row), emit) if _is_dense(array, types.float32) else None


@intrinsic
def store(typing: Any, array: Any, row: Any, value: Any) -> Any:
    """`array[row] = value`"""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _row(context, builder, signature, arguments), align=4)
        return context.get_dummy_value()

    return (types.none(array, row, _lanes), emit) if _is_dense(array, types.float32) else None


@intrinsic
def accumulate(typing: Any, totals: Any, value: Any) -> Any:
    """`totals += value`, for LANES float64 totals: long sums would drift in float32."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        doubles = ir.VectorType(ir.DoubleType(), LANES)
        array = context.make_array(totals)(context, builder, arguments[0])
        address = builder.bitcast(array.data, doubles.as_pointer())
        total = builder.fadd(builder.load(address, align=8), builder.fpext(arguments[1], doubles))
        builder.store(total, address, align=8)
        return context.get_dummy_value()

    return (types.none(totals, _lanes), emit) if _is_dense(totals, types.float64) else None


@intrinsic
def every(typing: Any, value: Any) -> Any:
    """One number in every lane."""
    return _lanes(value), lambda context, builder, _, arguments: _spread(context, builder, value, arguments[0])


@intrinsic
def nonzero(typing: Any, value: Any) -> Any:
    """Whether any lane is not zero."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered("!=", arguments[0], _ZERO), ir.IntType(LANES))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(_lanes), emit


def _define(operation: Callable, instruction: Callable[[Any, Any, Any], Any]) -> None:
    """Teach numba a lane-by-lane `operation` between lanes, or between lanes and a number."""

    @intrinsic
    def apply(typing: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            operands = (_spread(context, builder, *pair) for pair in zip(signature.args, arguments, strict=True))
            return instruction(builder, *operands)

        return _lanes(left, right), emit

    @overload(operation)
    def implement(left, right):  # type: ignore[no-untyped-def]  # numba compares the two signatures
        return (lambda left, right: apply(left, right)) if _lanes in (left, right) else None


_define(operator.add, lambda builder, a, b: builder.fadd(a, b, flags=("contract",)))
_define(operator.sub, lambda builder, a, b: builder.fsub(a, b, flags=("contract",)))
_define(operator.mul, lambda builder, a, b: builder.fmul(a, b, flags=("contract",)))
_define(operator.truediv, lambda builder, a, b: builder.fdiv(a, b))
_define(max, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
# A comparison gives 1 or 0 in each lane, to multiply by.
_define(operator.gt, lambda builder, a, b: builder.uitofp(builder.fcmp_ordered(">", a, b), _FLOATS))
_define(operator.lt, lambda builder, a, b: builder.uitofp(builder.fcmp_ordered("<", a, b), _FLOATS))
