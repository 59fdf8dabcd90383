"""One value of a result, as JSON data or as text."""

import json
import math
from collections.abc import Mapping
from datetime import date, time
from typing import Any

_SIGNIFICANT_DIGITS = 4


def as_data(value: Any) -> Any:
    """What JSON can hold. NaN becomes null, and an infinity the text ``Infinity`` or ``-Infinity``."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None if math.isnan(value) else json.dumps(value)
    if isinstance(value, Mapping):
        return {str(key): as_data(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_data(item) for item in value]
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes | bytearray):
        return value.hex()
    return as_data(value.tolist()) if hasattr(value, "tolist") else str(value)


def as_text(value: Any) -> str:
    """The whole value, with every digit. Lists and maps are JSON, and a missing value is empty."""
    data = as_data(value)
    if isinstance(data, str):
        return data
    if isinstance(data, bool | list | dict):
        return json.dumps(data, ensure_ascii=False)
    return "" if data is None else repr(data)


def decimals_needed(value: Any) -> int | None:
    """How many decimals show a float's leading digits. None unless it is a float of everyday size."""
    if not isinstance(value, float) or not (value == 0 or 1e-4 <= abs(value) < 1e12):
        return None
    places = max(_SIGNIFICANT_DIGITS - 1 - math.floor(math.log10(abs(value) or 1)), 1)
    return len(f"{value:.{places}f}".rstrip("0").partition(".")[2])


def for_reading(value: Any, decimals: int = 0) -> str:
    """The value as a table shows it. A float is rounded, but keeps at least ``decimals`` decimals."""
    if isinstance(value, float) and math.isfinite(value):
        needed = decimals_needed(value)
        return f"{value:.{_SIGNIFICANT_DIGITS}g}" if needed is None else f"{value:.{max(needed, decimals)}f}"
    if isinstance(value, dict) and type(value) is not dict:
        # Nodes, relationships and paths print themselves as Cypher patterns.
        return str(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_nested(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return ", ".join(map(_nested, value))
    return as_text(value)


def _nested(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{for_reading(value)}]"
    return "null" if value is None else for_reading(value)
