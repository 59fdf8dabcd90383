import numpy as np
import pytest

from ppi.analytics import folds
from ppi.analytics.labels import Labels
from tests.paper_networks import groups


def labels_of(essential, usable=None):
    essential = np.asarray(essential, dtype=bool)
    return Labels(essential, essential, np.ones_like(essential) if usable is None else usable, "complete")


def test_each_class_and_the_unlabelled_are_spread_evenly():
    kind = np.random.default_rng(0).integers(0, 3, 503)
    fold = folds.assign(labels_of(kind == 0, kind < 2))
    for chosen in (kind == 0, kind == 1, kind == 2, kind >= 0):
        assert np.ptp(np.bincount(fold[chosen], minlength=10)) <= 1


def test_the_seed_decides():
    labels = labels_of(np.arange(100) < 30)
    assert np.array_equal(folds.assign(labels, seed=1), folds.assign(labels, seed=1))
    assert not np.array_equal(folds.assign(labels, seed=1), folds.assign(labels, seed=2))


@pytest.mark.parametrize("essential", [[], [1], [1, 0], [0, 0, 0], [1, 1, 0, 0, 0]])
def test_a_tiny_network_puts_each_protein_in_a_fold_of_its_own(essential):
    assert len(set(folds.assign(labels_of(essential), 30))) == len(essential)


def test_a_protein_goes_with_its_largest_complex_of_at_most_50():
    complexes = groups("complex", {"huge": range(51), "pair": [0, 1], "trio": [1, 2, 3]})
    group = folds.complex_groups(complexes, 60)
    assert group[1] == group[2] == group[3] != group[0]
    assert len(set(group)) == 58


def test_equal_complexes_are_chosen_whatever_their_ids():
    one, other = ({a: [0, 1], b: [1, 2]} for a, b in ("xy", "yx"))
    assert np.array_equal(*(folds.complex_groups(groups("complex", each), 3) for each in (one, other)))


def test_groups_stay_whole_and_are_stratified():
    random = np.random.default_rng(0)
    group = random.integers(0, 200, 1000)
    essential = (random.random(200) < 0.3)[group]
    fold = folds.assign(labels_of(essential), groups=group)
    assert len(set(zip(group, fold, strict=True))) == len(set(group))
    assert np.ptp(np.bincount(fold[essential])) <= 4
    assert np.ptp(np.bincount(fold[~essential])) <= 4


def test_mate_share_counts_usable_mates_in_other_folds():
    complexes = groups("complex", {"split": [0, 1], "whole": [2, 3], "unusable mate": [4, 5]})
    usable = np.array([1, 1, 1, 1, 1, 0], dtype=bool)
    assert folds.mate_share(complexes, np.array([0, 1, 2, 2, 3, 4]), usable) == 2 / 5
