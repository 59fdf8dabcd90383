"""The ensemble's numerical parts, against plain oracles."""

import numpy as np
import pytest
from scipy import sparse
from threadpoolctl import threadpool_limits

from ppi.analytics.ensemble import gaussian_process, sequences
from ppi.analytics.ensemble.holdouts import Holdouts
from ppi.analytics.ensemble.learner import EssentialityClassifier
from ppi.analytics.ensemble.profile import Profile, centred_ranks
from ppi.analytics.ensemble.similarity import Similarity
from ppi.analytics.ensemble.vectors import Cosines
from ppi.analytics.labels import Labels
from tests.ensemble_networks import edge_list, organism


@pytest.fixture(autouse=True, scope="module")
def _one_blas_thread():
    """As inside the model. BLAS threads on top of the model's own would crowd each other out."""
    with threadpool_limits(1):
        yield


def test_the_learner_sees_only_the_order_of_a_feature():
    rng = np.random.default_rng(0)
    features = rng.integers(5, size=(300, 3)).astype(float)
    labels = features[:, 0] + rng.normal(size=300) > 3
    odds = [EssentialityClassifier().fit(x, labels).decision_function(x) for x in (features, 10**features)]
    np.testing.assert_allclose(*odds)


def test_ranks_share_ties_and_put_the_unknown_in_the_middle():
    assert centred_ranks(np.array([7, np.nan, 1, 7, 9])).tolist() == [0, 0, -0.375, 0, 0.375]


def test_network_features_of_a_triangle_with_a_tail():
    features = Profile(edge_list(5, [(0, 1), (0, 2), (1, 2), (2, 3)])).features["network"]
    assert features["degree"].tolist() == [2, 2, 3, 1, 0]
    np.testing.assert_allclose(features["clustering"], [1, 1, 1 / 3, 0, 0])
    np.testing.assert_allclose(features["overlap"], [1 / 3 + 1 / 4, 1 / 3 + 1 / 4, 1 / 2, 0, 0])


def test_cosines_and_nearest_equal_the_dense_product():
    rng = np.random.default_rng(0)
    dense = rng.random((600, 80)) * (rng.random((600, 80)) < np.linspace(0.002, 0.2, 80))
    cosines, products = Cosines(sparse.csr_array(dense)), dense @ dense.T
    np.testing.assert_allclose(cosines(np.arange(9), np.arange(600)), products[:9], atol=1e-5)
    np.fill_diagonal(products, 0)
    np.testing.assert_allclose(
        cosines.nearest(3).sum(axis=1), np.sort(products)[:, -3:].sum(axis=1), atol=1e-5
    )


def test_a_mutated_copy_is_the_only_paralog():
    rng = np.random.default_rng(0)
    residues = rng.choice(list(sequences.AMINO_ACIDS), size=(6, 300))
    residues[5] = np.where(rng.random(300) < 0.7, residues[0], residues[5])
    found = sequences.paralogs([*map("".join, residues), "", "MK"])
    assert sorted(zip(*found.nonzero(), strict=True)) == [(0, 5), (5, 0)]
    assert sequences.composition(["AaC*", ""])[:, :3].tolist() == [[2, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize("size", [1, 512, 1100])
def test_the_blocked_inverse_equals_numpys(size):
    points = np.random.default_rng(0).normal(size=(size, 20))
    matrix = points @ points.T + np.eye(size)
    np.testing.assert_allclose(gaussian_process.invert(np.tril(matrix)), np.linalg.inv(matrix), atol=1e-9)


def test_regression_equals_refitting_without_each_pair_of_folds():
    similarity, everyone = Similarity(Profile(organism())), np.arange(len(organism().proteins))
    essential, folds, examples = Labels.of(organism()).essential, everyone % 4, everyone[everyone % 7 > 0]
    holdouts = Holdouts(Labels(essential, essential, everyone >= 0, "complete"), folds)
    prior = np.sin(everyone)
    found = gaussian_process.regress(similarity, holdouts, prior, examples).sum(axis=1)
    targets, noise = gaussian_process.working_targets(holdouts, prior)
    for scored, own in np.ndindex(4, 4):
        training = examples[~np.isin(folds[examples], [scored, own])]
        covariance = similarity(training, training) + np.diag(noise[training]).astype(float)
        weights = np.linalg.solve(covariance, targets[training, holdouts.column[scored, own]])
        expected = similarity(everyone[folds == own], training) @ weights
        np.testing.assert_allclose(found[folds == own, scored], expected, atol=1e-3)
