"""Networks for the ensemble's tests, and ways to relabel and score them without a database."""

import tempfile
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from ppi.analytics import folds
from ppi.analytics.ensemble import model
from ppi.analytics.labels import Labels
from ppi.loader.reading import read
from ppi.loader.simulated import write_organism
from ppi.loader.study import read_study
from ppi.measures.ensemble import pretrained_organisms
from ppi.tables import Tables


@cache
def organism():
    """The simulated organism, with every input and complete labels."""
    with tempfile.TemporaryDirectory() as folder:
        return read(read_study(write_organism(folder))).tables


def edge_list(size, pairs):
    pairs = sorted({(min(pair), max(pair)) for pair in pairs})
    proteins = pd.DataFrame({"id": [f"P{i:05}" for i in range(size)]})
    return Tables(proteins, pd.DataFrame(pairs, columns=["a", "b"], dtype=np.int64))


def labelled(tables, essential, kind, nonessential=()):
    status = pd.array([None] * len(tables.proteins), dtype="boolean")
    status[list(essential)], status[list(nonessential)] = True, False
    proteins = tables.proteins.assign(essential=status)
    return replace(tables, proteins=proteins, label_kind=kind, negatives_listed=False)


def essentials(tables):
    return np.flatnonzero(Labels.of(tables).essential)


def in_regime(regime):
    """The simulated organism with all, 30 or none of its essentials known."""
    known = np.random.default_rng(0).permutation(essentials(organism()))
    count, kind = {"complete labels": (None, "complete"), "few labels": (30, "partial")}.get(
        regime, (0, None)
    )
    return labelled(organism(), known[:count], kind)


def predict(tables, fixed_folds=None, organisms=None, seed=0, picked=()):
    """Five folds, unless others are given, keep the tests quick."""

    def split(count):
        return folds.assign(Labels.of(tables), 5, seed=seed) if fixed_folds is None else fixed_folds

    return model.predict(
        tables, pretrained_organisms() if organisms is None else organisms, split, seed, picked
    )
