"""From scores to ranks."""

import numpy as np


def settled(values: np.ndarray) -> np.ndarray:
    """Round to 40 bits (12 digits), so that the order of a sum cannot break a tie between equals."""
    if values.dtype.kind != "f":
        return values
    mantissa, exponent = np.frexp(values.astype(np.float64))
    return np.ldexp(np.round(mantissa * 2.0**40), exponent - 40)


def order(scores: np.ndarray) -> np.ndarray:
    """Positions from best to worst. NaN comes last, and ties keep the order of the proteins: by id."""
    return np.argsort(-np.asarray(scores, dtype=np.float64), kind="stable")


def ranks(scores: np.ndarray) -> np.ndarray:
    """Each protein's place in :func:`order`, from 1."""
    places = np.empty(len(scores), dtype=np.int64)
    places[order(scores)] = np.arange(1, len(scores) + 1)
    return places


def top_count(n: int, share: float) -> int:
    """The size of a top share of ``n`` proteins, to the nearest protein."""
    return int(n * share + 0.5)
