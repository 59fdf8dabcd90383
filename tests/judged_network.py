"""A small network whose essentials sit in complexes, for the tests of evaluation and of bench work."""

from itertools import combinations

import numpy as np
import pandas as pd

from ppi.storing import store
from ppi.tables import Tables

SIZE = 240
IDS = np.array([f"P{number:03}" for number in range(SIZE)], dtype=object)
# One clique of 14 leads every ranking by degree. Twelve cliques of 5 follow, and the rest is sparse.
COMPLEXES = [range(14), *(range(start, start + 5) for start in range(20, 80, 5))]
ESSENTIAL = np.random.default_rng(1).random(SIZE) < np.where(np.arange(SIZE) < 80, 0.7, 0.1)


def pairs(seed=0):
    scattered = np.sort(np.random.default_rng(seed).integers(SIZE, size=(330, 2)))
    cliques = {pair for members in COMPLEXES for pair in combinations(members, 2)}
    return sorted(cliques | {(a, b) for a, b in scattered.tolist() if a != b})


def make(db, name, kind="complete", *, listed=ESSENTIAL, negatives=None, complexes=True, seed=0, **changes):
    """``listed`` and ``negatives`` are masks. ``changes`` replace columns of the proteins."""
    proteins = pd.DataFrame({"id": IDS, "symbol": [f"gene{number}" for number in range(SIZE)]})
    proteins["description"] = "about " + proteins["symbol"]
    if kind:
        proteins["essential"] = pd.array(np.where(listed, True, None), dtype="boolean")
        if negatives is not None:
            proteins.loc[negatives, "essential"] = False
    members = [(f"C{n:02}", protein, f"machine {n}") for n, each in enumerate(COMPLEXES) for protein in each]
    tables = Tables(
        proteins.assign(**changes),
        pd.DataFrame(pairs(seed), columns=["a", "b"]),
        complexes=pd.DataFrame(members, columns=["complex", "protein", "name"]) if complexes else None,
        label_kind=kind,
        negatives_listed=negatives is not None,
    )
    store(tables, name, replace=True, db=db)


def degrees(seed=0):
    return np.bincount(np.ravel(pairs(seed)), minlength=SIZE)
