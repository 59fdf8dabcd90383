import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.preprocessing import minmax_scale
from sklearn.utils.estimator_checks import check_estimator

from ppi.analytics import identity, models, parallel, wald
from ppi.errors import InputError
from ppi.estimators import CotbClassifier, DenciClassifier, EssentialityClassifier


@pytest.mark.parametrize(
    "estimator", [CotbClassifier(n_estimators=5), DenciClassifier(), EssentialityClassifier()], ids=repr
)
def test_scikit_learn_checks(estimator):
    results = check_estimator(estimator, on_skip=None)
    # The estimators take numpy arrays and DataFrames, not the arrays of other libraries.
    assert {result["check_name"] for result in results if result["status"] != "passed"} <= {
        "check_array_api_input"
    }
    assert len(results) > 40


@pytest.fixture
def sample():
    random = np.random.default_rng(0)
    features = pd.DataFrame(random.random((400, 4)) * [1, 1e9, 1e-6, 3], columns=list("abcd"))
    return features, (features["a"] + random.normal(0, 0.3, 400) > 0.7).to_numpy()


def test_denci_is_the_maximum_likelihood_fit(sample):
    features, essential = sample
    fit = sm.Logit(essential.astype(float), sm.add_constant(minmax_scale(features))).fit(disp=False)
    model = DenciClassifier().fit(features, essential)
    np.testing.assert_allclose(model.coef_[0], fit.params[1:], atol=1e-3)

    table = pd.DataFrame(wald.wald_table(features, essential, np.ones(400, dtype=bool)))
    assert table["term"].tolist() == ["intercept", *"abcd"]
    expected = np.c_[fit.params, fit.bse, fit.tvalues**2, fit.pvalues]
    np.testing.assert_allclose(table[["coefficient", "std_error", "wald", "p_value"]], expected, rtol=1e-6)
    assert table["significant"].tolist() == (fit.pvalues < 0.05).tolist()


def test_repeated_and_constant_candidates_are_named_and_the_rest_estimated(sample):
    features, essential = sample
    usable = np.ones(400, dtype=bool)
    rows = wald.wald_table(features.assign(sum=features["a"] + features["d"], flat=2.0), essential, usable)
    assert rows[:5] == wald.wald_table(features, essential, usable)
    assert [row["note"] for row in rows[5:]] == ["repeats earlier terms", "constant"]
    json.dumps(rows, allow_nan=False)


@pytest.mark.parametrize("completely", [True, False])
def test_separated_classes_give_scores_but_no_wald_values(sample, completely):
    features, essential = sample
    features = features.assign(
        marker=1.0 * (essential & (completely | (np.arange(400) < 100))), twin=features["a"]
    )
    rows = wald.wald_table(features, essential, np.ones(400, dtype=bool))
    assert all(row["wald"] is None for row in rows)
    assert "separate" in rows[1]["note"]
    scores = DenciClassifier().fit(features, essential).predict_proba(features)[:, 1]
    assert scores[features["marker"] > 0].min() > 0.99


@pytest.mark.parametrize("model", [CotbClassifier(n_estimators=10), DenciClassifier()])
def test_a_fold_does_not_see_its_labels_or_unusable_ones(sample, model):
    features, essential = sample[0].to_numpy(), sample[1]
    fold, usable = np.arange(400) % 3, np.arange(400) % 7 > 0
    before = models.out_of_fold(model, features, essential, usable, fold)
    after = models.out_of_fold(model, features, essential ^ ((fold == 0) | ~usable), usable, fold)
    assert np.array_equal(before[fold == 0], after[fold == 0])
    assert not np.array_equal(before[fold == 1], after[fold == 1])


def test_a_fold_that_holds_a_whole_class_is_refused(sample):
    features, essential = sample
    with pytest.raises(InputError, match="only one class"):
        models.out_of_fold(DenciClassifier(), features.to_numpy(), essential, essential | True, essential * 1)


def test_the_forest_is_the_same_on_any_number_of_threads(sample):
    features, essential = sample[0].rank(pct=True).round(), sample[1]
    answers = []
    for threads in (1, 3):
        with parallel.limit_threads(threads):
            model = CotbClassifier(n_estimators=40, out_of_bag=True).fit(features, essential)
            answers.append(np.r_[model.out_of_bag_, model.predict_proba(features)])
    assert np.array_equal(*answers)


def proteins(ids, **columns):
    return pd.DataFrame({"id": ids, **columns})


@pytest.mark.parametrize(
    ("ours", "theirs", "same"),
    [
        ("YAL001C", "4932.YAL001C", True),
        ("BSU_00010", "224308.BSU00010", True),
        ("YAR002CA", "YAR002C-A", True),
        ("Tp53", "TP53", True),
        ("P04637-2", "P04637", True),
        ("YAL001C", "YAL001W", False),
        ("NKX2-1", "NKX2-5", False),
        ("12.1", "13.1", False),
    ],
)
def test_spellings_of_one_name(ours, theirs, same):
    assert identity.same_proteins(proteins([ours]), [proteins([theirs])]).nnz == same


def test_symbols_and_aliases_match_also_through_a_third_network():
    scored = proteins(["YFL039C", "YAL001C", "Q1"], aliases=[None, ["TFC3", "TSV115"], None])
    by_symbol = proteins(["ACT1", "CDC6", "TFC3"])
    with_both = proteins(["P60010"], symbol=["ACT1"], aliases=[["YFL039C"]])
    same = identity.same_proteins(scored, [by_symbol, with_both])
    assert same.toarray().tolist() == [[1, 0, 0, 1], [0, 0, 1, 0], [0, 0, 0, 0]]


def test_an_alias_of_many_proteins_names_none():
    table = proteins([f"P{v}" for v in range(20)], aliases=[["hypothetical protein"]] * 20)
    assert np.array_equal(identity.same_proteins(table, [table]).toarray(), np.eye(20))
