"""Short vectors for numba kernels, so that one pass over the interactions serves many sources.

A vector is one row of a table from :func:`table`: ``LANES`` doubles, or ``BITS`` bits in 64-bit words. It
stays in registers, and takes the usual operators lane by lane. A mask is an integer with a bit for each
double. All is written as LLVM's portable vector instructions, which become whatever the processor has.

numba checks only a kernel's own file for changes: after editing this one, delete the ``.nbi`` files.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

LANES = 16
BITS = 512
_WIDTH = {"float64": LANES, "uint64": BITS // 64}
_CACHE_LINE = 64

# A kernel calls an intrinsic without its first parameter, which a type checker cannot know.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


def table(rows: int, dtype: str = "float64") -> np.ndarray:
    """Rows of zeros, a vector each. A row that straddled cache lines would take twice as long to read."""
    size = rows * _WIDTH[dtype]
    memory = np.zeros(size + _CACHE_LINE // 8, dtype=dtype)
    start = -memory.ctypes.data % _CACHE_LINE // 8
    return memory[start : start + size].reshape(rows, _WIDTH[dtype])


class Vector(types.Type):
    def __init__(self, dtype: types.Type) -> None:
        self.dtype = dtype
        super().__init__(f"Vector({dtype})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, registry: Any, vector: Vector) -> None:
        element = registry.lookup(vector.dtype).get_value_type()
        super().__init__(registry, vector, ir.VectorType(element, _WIDTH[vector.dtype.name]))


_DOUBLES = Vector(types.float64)
_WORDS = Vector(types.uint64)


def _define_operator(operation: Callable[..., Any], vector: Vector, instruction: str) -> None:
    type_callable(operation)(lambda context: lambda a, b: vector if a == b == vector else None)
    lower_builtin(operation, vector, vector)(
        lambda context, builder, signature, args: getattr(builder, instruction)(*args)
    )


_define_operator(operator.add, _DOUBLES, "fadd")
_define_operator(operator.sub, _DOUBLES, "fsub")
_define_operator(operator.mul, _DOUBLES, "fmul")
_define_operator(operator.truediv, _DOUBLES, "fdiv")
_define_operator(operator.or_, _WORDS, "or_")
_define_operator(operator.xor, _WORDS, "xor")


def _address(context: Any, builder: Any, rows: Any, args: Any) -> Any:
    vector = context.get_value_type(Vector(rows.dtype))
    data = context.make_array(rows)(context, builder, args[0]).data
    return builder.gep(builder.bitcast(data, vector.as_pointer()), [args[1]], source_etype=vector)


def _call(builder: Any, name: str, result: Any, *args: Any, **options: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args, **options)


@intrinsic
def load(typing: Any, rows: Any, row: Any) -> Any:
    """``rows[row]``, unchecked."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = context.get_value_type(signature.return_type)
        return builder.load(_address(context, builder, rows, args), align=8, typ=vector)

    return Vector(rows.dtype)(rows, types.intp), emit


@intrinsic
def store(typing: Any, rows: Any, row: Any, vector: Any) -> Any:
    """``rows[row] = vector``, unchecked."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, rows, args), align=8)

    return types.void(rows, types.intp, Vector(rows.dtype)), emit


@intrinsic
def spread(typing: Any, value: Any) -> Any:
    """``value`` in every lane: doubles from a float, words from an integer."""
    result = _DOUBLES if isinstance(value, types.Float) else _WORDS

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        empty = context.get_value_type(result)(None)
        first = builder.insert_element(empty, args[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, empty, ir.VectorType(ir.IntType(32), empty.type.count)(None))

    return result(result.dtype), emit


@intrinsic
def choose(typing: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    """``chosen`` in the lanes of the mask, and ``otherwise`` in the rest."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.trunc(args[0], ir.IntType(LANES))
        return builder.select(builder.bitcast(bits, ir.VectorType(ir.IntType(1), LANES)), args[1], args[2])

    return _DOUBLES(types.int64, _DOUBLES, _DOUBLES), emit


@intrinsic
def greater(typing: Any, a: Any, b: Any) -> Any:
    """The mask of the lanes in which ``a > b``."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered(">", *args), ir.IntType(LANES))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(_DOUBLES, _DOUBLES), emit


@intrinsic
def total(typing: Any, vector: Any) -> Any:
    """The sum of the lanes."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        name, double = f"llvm.vector.reduce.fadd.v{LANES}f64", ir.DoubleType()
        return _call(builder, name, double, double(0.0), args[0], fastmath=["reassoc"])

    return types.float64(_DOUBLES), emit


@intrinsic
def least(typing: Any, vector: Any) -> Any:
    """The smallest lane. None may be NaN."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        name = f"llvm.vector.reduce.fmin.v{LANES}f64"
        return _call(builder, name, ir.DoubleType(), args[0], fastmath=["nnan"])

    return types.float64(_DOUBLES), emit


@intrinsic
def count_bits(typing: Any, vector: Any) -> Any:
    """The number of bits that are set."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        suffix = f"v{BITS // 64}i64"
        counts = _call(builder, f"llvm.ctpop.{suffix}", args[0].type, args[0])
        return _call(builder, f"llvm.vector.reduce.add.{suffix}", ir.IntType(64), counts)

    return types.int64(_WORDS), emit


@intrinsic
def bit_length(typing: Any, number: Any) -> Any:
    """As ``int.bit_length``, for an integer that is not negative."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sub(args[0].type(64), builder.ctlz(args[0], cgutils.false_bit))

    return types.int64(types.int64), emit
