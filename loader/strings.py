"""Operations on columns of text that pandas would do with one Python object a row."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc


def arrow(values: Any) -> pa.Array:
    """One contiguous Arrow array of text."""
    array = pa.array(values) if isinstance(values, pd.Series | pd.Index) else pa.array(values, pa.string())
    array = array.cast(pa.large_string())
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array


def series(array: pa.Array, index: pd.Index | None = None) -> pd.Series:
    """Arrow text as a Series, with "" for a null."""
    values = array.cast(pa.large_string()).fill_null("").to_pandas().astype("str")
    return values if index is None else values.set_axis(index)


def extract(values: pd.Series, pattern: str) -> pd.Series:
    """The group ``(?P<x>...)`` of the first match, or ""."""
    return series(pc.struct_field(pc.extract_regex(arrow(values), pattern), "x"), values.index)


def substitute(values: pd.Series, pattern: str, replacement: str = "") -> pd.Series:
    """Replace every match."""
    return series(pc.replace_substring_regex(arrow(values), pattern, replacement), values.index)


def first_filled(*columns: pd.Series) -> pd.Series:
    """For each row, the first of the columns that is not empty."""
    result = columns[0]
    for column in columns[1:]:
        result = result.where(result != "", column)
    return result


def joined(*columns: pd.Series) -> pd.Series:
    """The columns as one list a row, with ``|`` between the items."""
    bar = pa.scalar("|", pa.large_string())
    return series(pc.binary_join_element_wise(*map(arrow, columns), bar), columns[0].index)


def reasons(index: pd.Index, cases: dict[str, Any]) -> pd.Series:
    """For each row, the first key whose mask holds, or ""."""
    codes = np.select([np.asarray(mask, bool) for mask in cases.values()], range(1, len(cases) + 1), 0)
    return series(arrow(["", *cases]).take(codes), index)


def explode(frame: pd.DataFrame, separator: str, *columns: str) -> pd.DataFrame:
    """A row for each item of the lists in ``columns``, which run in parallel.

    ``separator`` is a regular expression unless it is one character. Where a later column's list is not
    as long as the first's, nothing says which item belongs to which, so its items are left empty.
    """
    split = pc.split_pattern if len(separator) == 1 else pc.split_pattern_regex
    lists = [split(arrow(frame[column]), separator) for column in columns]
    parent = pc.list_parent_indices(lists[0]).to_numpy()
    offsets = lists[0].offsets.to_numpy()
    within = np.arange(len(parent)) - offsets[parent]
    result = frame.drop(columns=list(columns)).take(parent)
    for column, items in zip(columns, lists, strict=True):
        starts = items.offsets.to_numpy()
        unequal = (np.diff(starts) != np.diff(offsets))[parent]
        taken = items.values.take(pa.array(starts[parent] + within, mask=unequal))
        result[column] = series(pc.utf8_trim_whitespace(taken)).array
    return result


def lists_by(groups: np.ndarray, values: pa.Array, count: int) -> pa.Array:
    """For each of ``count`` groups, the list of its values. ``groups`` must be sorted."""
    return pa.LargeListArray.from_arrays(np.searchsorted(groups, np.arange(count + 1)), values)


def join_groups(groups: np.ndarray, values: pd.Series, count: int, separator: str) -> pd.Series:
    """For each of ``count`` groups, its values joined. ``groups`` must be sorted."""
    lists = lists_by(groups, arrow(values), count)
    return series(pc.binary_join(lists, pa.scalar(separator, pa.large_string())))


def positions(values: pd.Series, among: pd.Series) -> np.ndarray:
    """Where each value first occurs in ``among``, or -1."""
    return pc.index_in(arrow(values), arrow(among)).fill_null(-1).to_numpy().astype(int)
