"""Seeded, stratified folds: by protein, or by complex so that a complex's members are held out together."""

import numpy as np
import pandas as pd

from ppi.analytics.labels import Labels
from ppi.analytics.matrices import incidence

LARGEST_COMPLEX = 50


def assign(labels: Labels, count: int = 10, *, seed: int = 0, groups: np.ndarray | None = None) -> np.ndarray:
    """A fold from 0 to ``count - 1`` for every protein, unlabelled ones included.

    Essential, other usable and unusable proteins are each spread evenly. Proteins with one value in
    ``groups`` share a fold: the groups go largest first, each to the fold that has least of what it holds.
    A class smaller than ``count`` just misses some folds, and a tiny network leaves some empty.
    """
    classes = labels.usable.astype(np.intp) + (labels.essential & labels.usable)
    group = np.arange(len(classes)) if groups is None else pd.factorize(groups)[0]
    held = np.zeros((group.max(initial=-1) + 1, 3))
    np.add.at(held, (group, classes), 1)
    shares = held / np.maximum(held.sum(axis=0), 1)
    # A fold's size decides between folds that are otherwise level.
    shares = np.c_[shares, 1e-4 * held.sum(axis=1) / max(len(classes), 1)]

    shuffled = np.random.default_rng(seed).permutation(len(held))
    filled = np.zeros((count, shares.shape[1]))
    fold_of_group = np.empty(len(held), dtype=np.int64)
    for chosen in shuffled[np.argsort(-held[shuffled].sum(axis=1), kind="stable")]:
        fold_of_group[chosen] = fold = (filled @ shares[chosen]).argmin()
        filled[fold] += shares[chosen]
    return fold_of_group[group]


def _small_complexes(complexes: pd.DataFrame) -> pd.DataFrame:
    sized = complexes.assign(size=complexes.groupby("complex")["protein"].transform("size"))
    return sized[sized["size"] <= LARGEST_COMPLEX]


def complex_groups(complexes: pd.DataFrame, n: int) -> np.ndarray:
    """Group each of ``n`` proteins with its largest complex of at most 50 members, or else alone.

    Between complexes of one size, the one whose members come first wins: ids may be line numbers, and the
    order of a file must not matter.
    """
    small = _small_complexes(complexes)
    members = small.sort_values("protein").groupby("complex")["protein"].agg(tuple)
    groups = np.arange(n)
    ordered = sorted(members, key=lambda proteins: (-len(proteins), proteins))
    for number, proteins in reversed(list(enumerate(ordered))):
        groups[list(proteins)] = n + number
    return groups


def mate_share(complexes: pd.DataFrame, folds: np.ndarray, usable: np.ndarray) -> float:
    """The share of test proteins that have a complex mate in training, which is to say in another fold.

    Complexes overlap, so even the split by complex leaves some. Only ``usable`` proteins count, as test
    proteins and as mates; complexes of every size do.
    """
    rows = complexes[usable[complexes["protein"].to_numpy()]]
    if rows.empty:
        return 0.0
    membership, _ = incidence(rows, "complex", len(folds))
    folds_met = pd.Series(folds[rows["protein"].to_numpy()]).groupby(rows["complex"].to_numpy()).nunique()
    return float(np.count_nonzero(membership @ (folds_met.to_numpy() > 1)) / usable.sum())
