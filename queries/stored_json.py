"""Every type of Neo4j property as JSON data. A property is never a map, so maps stand for what JSON lacks."""

from typing import Any

import pytz
from neo4j import spatial, time

from ppi.errors import InputError

_POINTS = {
    7203: spatial.CartesianPoint,
    9157: spatial.CartesianPoint,
    4326: spatial.WGS84Point,
    4979: spatial.WGS84Point,
}


def encode(value: Any) -> Any:
    """A property's value as JSON data."""
    match value:
        case None | str() | int() | float():
            return value
        case list():
            return [encode(item) for item in value]
        case bytes() | bytearray():
            return {"bytes": value.hex()}
        case spatial.Point():
            return {"point": [value.srid, *value]}
        case time.Duration():
            return {"duration": [value.months, value.days, value.seconds, value.nanoseconds]}
        case time.Date():
            return {"date": value.iso_format()}
        case time.Time():
            return {"time": value.iso_format()}
        case time.DateTime():
            return {"datetime": [value.iso_format(), getattr(value.tzinfo, "zone", None)]}
    raise InputError(
        f"A backup cannot hold a property of type {type(value).__name__}. Store it as a list or text."
    )


def decode(data: Any) -> Any:
    """The reverse of :func:`encode`."""
    if isinstance(data, list):
        return [decode(item) for item in data]
    if not isinstance(data, dict):
        return data
    match data:
        case {"bytes": digits}:
            return bytes.fromhex(digits)
        case {"point": [srid, *coordinates]}:
            return _POINTS[srid](coordinates)
        case {"duration": [months, days, seconds, nanoseconds]}:
            return time.Duration(months=months, days=days, seconds=seconds, nanoseconds=nanoseconds)
        case {"date": text}:
            return time.Date.from_iso_format(text)
        case {"time": text}:
            return time.Time.from_iso_format(text)
        case {"datetime": [text, zone]}:
            moment = time.DateTime.from_iso_format(text)
            return moment.as_timezone(pytz.timezone(zone)) if zone else moment
    raise ValueError("unknown type of value")
