"""The networks that benchmarks run on: two public ones, read from ``PPI_DATA``, and seeded generated ones."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from ppi import folders
from ppi.analytics import matrices
from ppi.tables import Tables

PUBLIC = {"YDIP": "yeast/YDIP.txt", "human": "human/network.txt"}


@dataclass(frozen=True)
class Network:
    """A bare network. Each pair ``a < b`` holds positions in the sorted ``ids``, and the pairs are sorted."""

    name: str
    ids: np.ndarray
    a: np.ndarray
    b: np.ndarray

    @cached_property
    def tables(self) -> Tables:
        return Tables(pd.DataFrame({"id": self.ids}), pd.DataFrame({"a": self.a, "b": self.b}))

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        return matrices.adjacency(self.tables)

    @cached_property
    def weights(self) -> np.ndarray:
        """Seeded strengths in the range of STRING's scores, with too many digits for paths to tie."""
        return np.random.default_rng(0).uniform(0.15, 1, len(self.a))

    def write(self, path: Path) -> Path:
        """Save the interactions as two columns of ids."""
        pairs = pd.DataFrame({"a": self.ids[self.a], "b": self.ids[self.b]})
        pairs.to_csv(path, sep="\t", header=False, index=False)
        return path


def data_file(relative: str) -> Path:
    """A file of the public data sets."""
    folder = folders.data()
    if folder is None:
        raise SystemExit("Set PPI_DATA to the folder of public data sets to run this benchmark.")
    return folder / relative


def _scale_free(n: int, interactions: int) -> np.ndarray:
    """Chung and Lu's model, with degrees that follow a power law of exponent 3."""
    random = np.random.default_rng(0)
    chance = np.arange(1, n + 1) ** -0.5
    a, b = np.sort(random.choice(n, (2, 2 * interactions), p=chance / chance.sum()), axis=0)
    return np.array(np.divmod(pd.unique((a * n + b)[a != b])[:interactions], n))


def _grid(rows: int, columns: int) -> np.ndarray:
    cells = np.arange(rows * columns).reshape(rows, columns)
    across, down = (cells[:, :-1], cells[:, 1:]), (cells[:-1], cells[1:])
    return np.hstack([np.reshape(across, (2, -1)), np.reshape(down, (2, -1))])


GENERATED: dict[str, Callable[[], np.ndarray]] = {
    "small": lambda: _scale_free(500, 2_000),
    "2M": lambda: _scale_free(20_000, 2_000_000),
    "chain": lambda: _grid(1, 5_000),
    "ladder": lambda: _grid(2, 2_500),
    "grid": lambda: _grid(70, 70),
}


@cache
def network(name: str) -> Network:
    """One of ``PUBLIC`` or ``GENERATED``."""
    if name in PUBLIC:
        ends = pd.read_csv(data_file(PUBLIC[name]), sep=r"\s+", header=None, dtype=str, na_filter=False)
        positions, ids = pd.factorize(ends.to_numpy().T.ravel(), sort=True)
    else:
        numbers = GENERATED[name]().ravel()
        # Real ids say nothing of where a protein lies, so neither may these.
        positions = np.random.default_rng(1).permutation(numbers.max() + 1)[numbers]
        ids = np.array([f"P{number:05}" for number in range(numbers.max() + 1)], dtype=object)
    a, b = np.sort(positions.reshape(2, -1), axis=0)
    a, b = np.divmod(np.unique((a * len(ids) + b)[a != b]), len(ids))
    return Network(name, ids, a.astype(np.int32), b.astype(np.int32))
