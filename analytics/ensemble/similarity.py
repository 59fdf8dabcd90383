"""How alike two proteins are: a sum of kernels, each credited to one group of evidence.

The weights are rounded from a fit to yeast's labels by marginal likelihood.
Every organism uses them unchanged.
"""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from ppi.analytics.ensemble.profile import Profile, centred_ranks, standardised
from ppi.analytics.ensemble.vectors import Cosines

# Two mates in a complex, or two proteins of one function, share a fate more often if they agree in these.
_TRAITS = (
    ("network", "degree"),
    ("network", "overlap"),
    ("complexes", "partners_inside"),
    ("orthologs", "count"),
    ("go", "terms"),
    ("go", "IDA"),
    ("go", "shared_with_partners"),
    ("expression", "level"),
    ("expression", "pattern_0"),
    ("sequences", "length"),
    ("sequences", "paralog"),
    ("sequences", "lead_over_paralog"),
)
# Group, weight, and the similarities whose product is the kernel. One that lacks an input is left out.
KERNELS = (
    ("partners", 0.004, ("partners",)),
    ("partners", 0.004, ("partners", "traits")),
    ("complexes", 0.04, ("complexes",)),
    ("complexes", 0.06, ("complexes", "traits")),
    ("complexes", 0.01, ("complexes", "go")),
    ("orthologs", 0.014, ("orthologs",)),
    ("locations", 0.004, ("locations", "traits")),
    ("go", 0.006, ("go",)),
    ("go", 0.027, ("go", "go")),
    ("go", 0.008, ("go", "traits")),
    ("go", 0.011, ("go", "conservation")),
    ("go", 0.004, ("go_direct",)),
    ("go", 0.004, ("go_direct", "traits")),
    ("expression", 0.002, ("expression",)),
    ("sequences", 0.001, ("composition",)),
    ("sequences", 0.01, ("paralogs",)),
    ("lookalikes", 0.008, ("traits",)),
    ("lookalikes", 0.007, ("everything",)),
)
# Columns are taken this many at a time, which keeps each thread's work small and in its cache.
_TILE = 1_024


class Closeness:
    """exp(-d²/2) for the distance d between two rows."""

    def __init__(self, points: np.ndarray) -> None:
        half, one = -0.5 * (points**2).sum(axis=1), np.ones(len(points))
        self._left = np.c_[points, half, one].astype(np.float32)
        self._right = np.c_[points, one, half].astype(np.float32)

    def __call__(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        exponents = self._left[rows] @ self._right[columns].T
        return np.exp(exponents, out=exponents)


def _on_ranks(features: list[np.ndarray]) -> Closeness:
    points = standardised(centred_ranks(np.column_stack(features)))
    return Closeness(points / np.sqrt(max(points.any(axis=0).sum(), 1)))


def _tiles(columns: np.ndarray) -> list[slice]:
    return [slice(start, start + _TILE) for start in range(0, len(columns), _TILE)]


class Similarity:
    """The kernels that a profile allows. ``groups`` names the groups of evidence that have one."""

    def __init__(self, profile: Profile) -> None:
        features = profile.features
        self._factors: dict[str, Cosines | Closeness] = {
            **{name: Cosines(vectors) for name, vectors in profile.vectors.items()},
            **{name: Closeness(points) for name, points in profile.points.items()},
            "traits": _on_ranks([features[g][name] for g, name in _TRAITS if name in features.get(g, ())]),
            "everything": _on_ranks([values for group in features.values() for values in group.values()]),
        }
        if "orthologs" in features:
            self._factors["conservation"] = _on_ranks([features["orthologs"]["count"]])
        self._kernels = [kernel for kernel in KERNELS if set(kernel[2]) <= set(self._factors)]
        self.groups = list(dict.fromkeys(group for group, _, _ in self._kernels))

    def _by_group(self, rows: np.ndarray, columns: np.ndarray) -> Iterator[np.ndarray]:
        """For each of ``groups`` in turn, its part of the similarity of ``rows`` to ``columns``."""
        factors = {name: factor(rows, columns) for name, factor in self._factors.items()}
        for group in self.groups:
            total = np.zeros((len(rows), len(columns)), dtype=np.float32)
            for _, weight, (first, *others) in (kernel for kernel in self._kernels if kernel[0] == group):
                product = factors[first] * weight
                for name in others:
                    product *= factors[name]
                total += product
            yield total

    def __call__(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        return np.hstack([reduce(np.add, self._by_group(rows, columns[tile])) for tile in _tiles(columns)])

    def weighted_sums(self, rows: np.ndarray, columns: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Rows by groups by sets of weights: the similarities to ``columns`` times ``weights``."""
        sums = np.zeros((len(rows), len(self.groups), weights.shape[1]))
        for tile in _tiles(columns):
            for group, part in enumerate(self._by_group(rows, columns[tile])):
                sums[:, group] += part @ weights[tile].astype(np.float32)
        return sums
