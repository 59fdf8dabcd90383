"""Stars, cliques and grids of any size, with each measure worked out by hand.

Every interaction has the confidence W. All proteins share one complex, one location and one expression
profile, and each has three orthologs. NaN stands for a value with no closed form, which must only be finite.
"""

import math
from dataclasses import dataclass

import networkx as nx
import numpy as np
import pandas as pd
from numpy.testing import assert_allclose

import ppi
from ppi.errors import InputError
from ppi.measures import MEASURES

W = 0.5


@dataclass(frozen=True)
class Shape:
    """A graph on 0..n-1, and the value of each measure that has a closed form on it."""

    graph: nx.Graph
    expected: dict[str, np.ndarray]


def _shape(graph, *, distances, longest, walks, resistances, **own):
    """Add what follows from degrees and distances. ``walks(w)`` is log exp(wA)[v,v]."""
    n = len(graph)
    matrix = nx.to_scipy_sparse_array(graph, range(n), dtype=float)
    d = matrix.sum(axis=1)
    pagerank = np.full(n, 1 / n)
    for _ in range(250):
        pagerank = 0.15 / n + 0.85 * (matrix @ (pagerank / d))
    without_triangles = dict.fromkeys(["lac", "nc", "clustering", "lid", "dmnc", "coewc"], 0) | {
        "den1": 2 / (d + 1),
        "mnc": 1,
        "mcc": np.log(d),
        "ion": 0.5,
    }
    known = without_triangles | own
    a, b = matrix.tocoo().coords
    share = np.arange(n, 0, -1) / n
    known |= {
        "dc": d,
        "idc": d,
        "lc": (d * d + d + 2 * matrix @ d) / (d @ d + d.sum()),
        "lidc": known["lid"] * (1 - share) + d * share,
        "lbcc": known["den1"] * known["den2"] ** 4 * d**3 * known["bc"],
        "os": 3,
        "dos": 0.1 * d + 3,
        "sls": 0,
        "son": (1 + bool(known["nc"])) / 3,
        "cc": (n - 1) / distances,
        "radiality": np.max(longest) + 1 - distances / (n - 1),
        "eccentricity": 1 / longest,
        "sc": walks(1),
        "ic": n / resistances,
        "pagerank": pagerank,
        "pec": np.bincount(a, (known["lac"] + 1) / np.minimum(d[a], d[b])),
        "wdc": (known["nc"] + d) / 2,
        "dcw": W * d,
        "mclus": W * d,
        "lacw": W * known["lac"],
        "ncw": W * known["nc"],
        "bcw": known["bc"],
        "ccw": W * (n - 1) / distances,
        "ecw": known["ec"],
        "scw": walks(W),
        "icw": W * n / resistances,
    }
    return Shape(graph, {method: np.broadcast_to(values, n) for method, values in known.items()})


def star(k):
    """Protein 0 and k others."""

    def of(hub, leaf):
        return np.r_[hub, [leaf] * k]

    def walks(w):
        return np.log(of(math.cosh(w * k**0.5), (math.cosh(w * k**0.5) + k - 1) / k))

    pairs = k * (k - 1) / 2
    return _shape(
        nx.star_graph(k),
        distances=of(k, 2 * k - 1),
        resistances=of(k, 2 * k - 1),
        longest=of(1, 2),
        walks=walks,
        bc=of(pairs, 0),
        stress=of(pairs, 0),
        bottleneck=of(k, 0),
        den2=2 / (k + 1),
        ec=of(0.5, 0.5 / k) ** 0.5,
        core=1,
        epc=of(1 + k / 2, 1.5 + (k - 1) / 4) / (k + 1),
        importance=of(0, W),
        dwnn=W * of(k, 1) * W * k * pairs,
    )


def clique(n):
    """With n = 2, a single interaction."""
    d, inner = n - 1, (n - 1) * (n - 2) / 2
    triangles = {"lac": d - 1, "nc": d, "clustering": 1, "lid": inner / d, "coewc": d, "ion": 1}
    return _shape(
        nx.complete_graph(n),
        distances=d,
        resistances=2 * d / n,
        longest=1,
        walks=lambda w: np.logaddexp(w * d, math.log(d) - w) - math.log(n),
        **dict.fromkeys(["bc", "stress", "bottleneck", "dwnn"], 0),
        **(triangles if n > 2 else {}),
        den1=1,
        den2=1,
        ec=n**-0.5,
        core=d,
        mcc=math.lgamma(n),
        mnc=d,
        dmnc=inner / d**1.7,
        epc=0.75 if n == 2 else 1,
        importance=np.r_[0, [W] * d],
    )


def _routes(down, across):
    """The shortest paths from a corner to all the other cells of a rectangle."""
    return math.comb(down + across + 2, down + 1) - 2


def _corner_betweenness(rows, columns):
    """Only a pair on the corner's two sides has a path through it, and only one."""
    return sum(1 / math.comb(i + j, i) for i in range(1, rows) for j in range(1, columns))


def grid(rows, columns):
    """Numbered row by row. With one row, a chain. A grid's eigenvectors are products of two chains'."""
    n, sides = rows * columns, (rows, columns)
    up, left = np.divmod(np.arange(n), columns)
    down, right = rows - 1 - up, columns - 1 - left
    angles = [np.pi * np.arange(1, k + 1) / (k + 1) for k in sides]
    sines = [np.sin(np.outer(np.arange(1, len(a) + 1), a)) ** 2 * 2 / (len(a) + 1) for a in angles]

    def walks(w):
        return np.log(np.outer(*(s @ np.exp(2 * w * np.cos(a)) for s, a in zip(sines, angles, strict=True))))

    paths = [
        _routes(north, west) * _routes(south, east) + _routes(north, east) * _routes(south, west)
        for north, south, west, east in np.transpose([up, down, left, right]).tolist()
    ]
    stress = np.array(paths, float) - up * down - left * right
    distances = (columns * (up**2 + down**2 + rows - 1) + rows * (left**2 + right**2 + columns - 1)) / 2
    if rows == 1:
        ball = 1 + np.minimum(left, 2) + np.minimum(right, 2)
        own = {
            "resistances": distances,
            "bc": stress,
            "den2": 2 / ball,
            "bottleneck": left * (right > n / 4) + right * (left > n / 4),
            "epc": (3 - 0.5**left - 0.5**right) / n,
        }
    else:
        inner = np.min([up, down, left, right], axis=0) >= 2
        own = {
            "resistances": _grid_resistances(rows, columns),
            "bc": np.where((up * down == 0) & (left * right == 0), _corner_betweenness(*sides), np.nan),
            "den2": np.where(inner, 16 / 78, np.nan),
        }
    return _shape(
        nx.convert_node_labels_to_integers(nx.grid_2d_graph(*sides), ordering="sorted"),
        distances=distances,
        longest=np.maximum(up, down) + np.maximum(left, right),
        walks=lambda w: walks(w).ravel(),
        stress=stress,
        ec=np.sqrt(np.outer(sines[0][:, 0], sines[1][:, 0])).ravel(),
        core=min(rows, 2),
        **own,
    )


def _grid_resistances(rows, columns):
    """n L+[v,v] + trace(L+), from the cosines that are the eigenvectors of a chain's Laplacian."""
    angles = [np.pi * np.arange(k) / k for k in (rows, columns)]
    cosines = [np.cos(np.outer(np.arange(len(a)) + 0.5, a)) ** 2 for a in angles]
    first, second = (squares / squares.sum(axis=0) for squares in cosines)
    values = np.add.outer(*(2 - 2 * np.cos(a) for a in angles))
    values[0, 0] = np.inf
    diagonal = (first @ (1 / values) @ second.T).ravel()
    return rows * columns * diagonal + diagonal.sum()


def load(graph, name, db, *, ids=None, essential=None):
    """Load a graph with every input. ``ids`` must be sorted, and ``essential`` is a slice of them."""
    ids = ids or [f"P{v:05}" for v in range(len(graph))]
    rows = [(ids[u], ids[v], weight) for u, v, weight in graph.edges(data="weight", default=W)]
    proteins = pd.DataFrame({"protein": ids})
    labels = {"essential": ids[essential], "labels": "complete"} if essential else {}
    ppi.load(
        pd.DataFrame(rows, columns=["protein1", "protein2", "confidence"]),
        name=name,
        complexes=proteins.assign(complex="whole")[["complex", "protein"]],
        orthologs=proteins.assign(count=3),
        locations=proteins.assign(location="nucleus"),
        expression=proteins.assign(t1=0.5, t2=2.5, t3=1.5),
        **labels,
        db=db,
    )


def score_all(name, db):
    """Every method's values in the order of the ids, and the message of each method that refuses."""
    table, refusals = ppi.score(name, "all", db=db).sort_values("id"), {}
    assert sorted(table["rank"]) == list(range(1, len(table) + 1))
    for method in MEASURES:
        if method in table:
            # denci alone has no value for a protein outside the -W network.
            assert np.isfinite(table[method].dropna() if method == "denci" else table[method]).all(), method
            continue
        try:
            ppi.score(name, method, db=db)
        except InputError as error:
            refusals[method] = str(error)
        assert "--" in refusals.get(method, ""), f"{method} was left out without naming a remedy"
    return table, refusals


def check(table, expected):
    """Compare the scores with each value that was worked out."""
    for method, values in expected.items():
        known = ~np.isnan(values)
        # epc is a mean of random draws.
        tolerance = 0.2 if method == "epc" else 1e-6
        assert_allclose(table[method].to_numpy(float)[known], values[known], rtol=tolerance, err_msg=method)
