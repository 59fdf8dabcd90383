"""Neo4j properties as typed columns.

A property that users set may differ in type from node to node, while a file wants one type for each
column. Every column here is boolean, int64, float64 or string, or a list of one of these.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

_TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.string()}
# The types that are neither text nor lists, with the name that GraphML and CX2 both give them.
PLAIN_TYPES = {pa.bool_(): "boolean", pa.int64(): "long", pa.float64(): "double"}
EXACT_IN_A_DOUBLE = 2**53


def _common_type(values: Sequence[Any]) -> pa.DataType | None:
    kinds = set(map(type, values)) - {type(None)}
    if kinds == {list}:
        item = _common_type([item for value in values for item in value or ()])
        return None if item is None else pa.list_(item)
    if kinds == {int, float}:
        exact = all(abs(value) <= EXACT_IN_A_DOUBLE for value in values if type(value) is int)
        return pa.float64() if exact else None
    return _TYPES.get(next(iter(kinds), str)) if len(kinds) <= 1 else None


def _written_out(value: Any) -> str:
    if type(value) is list:
        return "|".join(map(_written_out, value))
    if isinstance(value, bytes | bytearray):
        return value.hex()
    return str(value).lower() if isinstance(value, bool) else str(value)


def typed(columns: Mapping[str, Sequence[Any]]) -> pa.Table:
    """A table of plain Python values. NaN becomes null. Dates, points and mixed types become text."""

    def column(values: Sequence[Any]) -> pa.Array:
        if (common := _common_type(values)) is not None:
            return pa.array(values, common, from_pandas=True)
        return pa.array([None if value is None else _written_out(value) for value in values], pa.string())

    return pa.table({name: column(values) for name, values in columns.items()})


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Each value as text, with the items of a list joined by ``|``. Null stays null."""
    if not pa.types.is_list(column.type):
        return column.cast(pa.string())
    lists = column.cast(pa.list_(pa.string())).to_pylist()
    joined = [None if items is None else "|".join(item or "" for item in items) for items in lists]
    return pa.chunked_array([joined], pa.string())


def _finite(column: pa.ChunkedArray) -> list[Any]:
    if column.type == pa.float64():
        return pc.if_else(pc.is_finite(column), column, None).to_pylist()
    if column.type == pa.list_(pa.float64()):
        return [
            items and [item if item is not None and math.isfinite(item) else None for item in items]
            for items in column.to_pylist()
        ]
    return column.to_pylist()


def records(table: pa.Table, count: int, *, finite: bool = False) -> list[dict[str, Any]]:
    """Each of ``count`` rows without its nulls, and with ``finite`` without infinities, which JSON lacks."""
    rows: list[dict[str, Any]] = [{} for _ in range(count)]
    for name, column in zip(table.column_names, table.columns, strict=True):
        for row, value in zip(rows, _finite(column) if finite else column.to_pylist(), strict=True):
            if value is not None:
                row[name] = value
    return rows
