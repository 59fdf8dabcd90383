"""Metrics, resampling, figures and plates, against hand-worked cases, scikit-learn and brute force."""

from itertools import permutations
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import sparse, stats
from sklearn.metrics import average_precision_score, roc_auc_score

from ppi.analytics import bootstrap, figures, metrics, plates, scoreboard, stability
from ppi.analytics.parallel import limit_threads


def tied_case(seed, n=700):
    random = np.random.default_rng(seed)
    essential = random.random(n) < 0.3
    scores = np.round(essential + random.normal(size=n), seed % 3)
    scores[random.random(n) < 0.1] = np.nan
    return scores, essential


def test_a_ranking_worked_by_hand():
    scores, essential = np.arange(10.0, 0, -1), np.array([1, 0, 1, 1, 0, 0, 0, 0, 0, 0], dtype=bool)
    expected = {"auroc": 19 / 21, "auprc": (1 + 2 / 3 + 3 / 4) / 3, "top100": 3, "sn": 1 / 3, "sp": 6 / 7}
    expected |= {"ppv": 1 / 2, "npv": 6 / 8, "f": 2 / 5, "acc": 7 / 10, "jackknife_area": 23.5 / 30}
    found = metrics.summary(scores, essential)
    assert {key: found[key] for key in expected} == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(6))
def test_areas_equal_scikit_learns_with_ties_and_unscored_proteins(seed):
    scores, essential = tied_case(seed)
    last = np.nan_to_num(scores, nan=-99)
    assert metrics.auroc(scores, essential) == pytest.approx(roc_auc_score(essential, last))
    assert metrics.average_precision(scores, essential) == pytest.approx(
        average_precision_score(essential, last)
    )


def test_equal_scores_earn_nothing_from_the_order_of_ids():
    scores, essential = np.ones(1000), np.arange(1000) < 150
    found = metrics.summary(scores, essential)
    assert (found["auroc"], found["auprc"], found["top100"]) == (0.5, 0.15, 100)
    assert metrics.hit_range(scores, essential, 100) == (0, 100)


def test_an_unscored_protein_comes_after_minus_infinity():
    assert metrics.auroc(np.array([np.nan, -np.inf]), np.array([False, True])) == 1


@pytest.mark.parametrize("seed", range(8))
def test_the_tie_range_is_that_of_every_order(seed):
    random = np.random.default_rng(seed)
    scores, essential = random.choice([1, 2, np.nan], 6), random.random(6) < 0.5
    orders = np.array(list(permutations(range(6))))
    for cut in range(8):
        found = {metrics.hits(scores[each], essential[each], cut) for each in orders}
        assert metrics.hit_range(scores, essential, cut) == (min(found), max(found))


def test_chance_is_the_mean_of_random_orders():
    random, essential = np.random.default_rng(0), np.arange(500) < 100
    drawn = [metrics.summary(random.random(500), essential) for _ in range(400)]
    for metric, value in metrics.chance(essential).items():
        assert np.mean([each[metric] for each in drawn]) == pytest.approx(value, rel=0.06)


def test_proteins_of_low_degree_are_judged_apart():
    degree, essential = np.array([9, 5, 6, 1, 0]), np.array([0, 1, 1, 0, 1], dtype=bool)
    found = metrics.low_degree_summary(np.array([4.0, 5, 3, 2, 1]), essential, degree)
    assert found == pytest.approx(
        {"positives": 2, "negatives": 1, "auroc": 0.5, "auprc": 5 / 6, "top100": 2, "sn": 0.5}
    )


def test_the_overlap_of_two_tops():
    scores = {"a": np.array([6.0, 5, 4, 3, 2, 1]), "b": np.array([6.0, 1, 2, 5, 4, 3])}
    table = metrics.overlap(scores, np.array([1, 1, 1, 0, 1, 0], dtype=bool), cut=3)
    assert table.to_numpy().tolist() == [["a", "b", 1, 1, 2, 2, 1]]


@pytest.mark.parametrize("seed", range(3))
def test_a_resample_equals_the_metrics_of_the_repeated_proteins(seed):
    scores, essential = tied_case(seed)
    drawn = bootstrap.resample({"m": scores}, essential, 4, seed=seed)["m"]
    random, copies = np.random.default_rng([seed, 0]), np.zeros((4, len(scores)), dtype=int)
    for members in (essential, ~essential):
        copies[:, members] = bootstrap.draw_copies(random, 4, members.sum())
    for number, row in enumerate(copies):
        expected = metrics.summary(np.repeat(scores, row), np.repeat(essential, row))
        assert {key: drawn[key][number] for key in drawn} == pytest.approx(
            {key: expected[key] for key in drawn}
        )


def test_intervals_cover_the_true_auroc():
    random, essential, covered = np.random.default_rng(0), np.arange(400) < 100, 0
    for _ in range(100):
        drawn = bootstrap.resample({"m": essential + random.normal(size=400)}, essential, 200)
        low, high = bootstrap.interval(drawn["m"]["auroc"])
        covered += low <= stats.norm.cdf(0.5**0.5) <= high
    assert 88 <= covered < 100


def test_pairing_finds_a_small_steady_gain_that_separate_intervals_hide():
    random, essential = np.random.default_rng(0), np.arange(600) < 150
    base = essential + random.normal(size=600)
    scores = {"worse": base, "better": base + 0.05 * essential, "twin": base + 0.05 * essential}
    with limit_threads(1):
        table = scoreboard.by_metric(scores, essential, 300)
    with limit_threads(3):
        assert table.equals(scoreboard.by_metric(scores, essential, 300))
    worse, better, twin = table[table["metric"] == "auroc"].itertuples()
    assert worse.best == "better" and worse.high > better.value
    assert worse.difference_high < 0 and worse.p < 0.01
    assert twin.p == 1 and np.isnan(better.p)


@pytest.mark.parametrize("kind", figures.KINDS)
@pytest.mark.parametrize("count", [2, 20])
def test_figures_have_labelled_axes_and_keep_names_as_text(kind, count):
    scores, essential = tied_case(0)
    names = ["_$a^$ <b>", *(f"m{number}" for number in range(1, count))]
    drawing = figures.figure(kind, {"net $1$": (dict.fromkeys(names, scores), essential)})
    [axes] = drawing.axes
    text = "\n".join(ElementTree.fromstring(figures.render(drawing, "svg")).itertext())
    assert axes.get_xlabel() and axes.get_ylabel()
    assert all(words in text for words in (*names, "net $1$", "chance", axes.get_ylabel()))


@pytest.mark.parametrize(("format", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?xml")])
def test_the_same_figure_gives_the_same_bytes(format, start):
    scores, essential = tied_case(1, n=50)
    one, other = (
        figures.render(figures.figure("topk", {"n": ({"m": scores}, essential)}), format) for _ in "ab"
    )
    assert one.startswith(start) and one == other


def test_a_plate_respects_every_group_of_a_protein():
    groups = sparse.csr_array(np.array([[1, 0], [1, 1], [1, 0], [0, 1], [1, 1], [0, 1], [0, 0]]))
    assert plates.spread(np.arange(7), groups, 4, cap=2).tolist() == [0, 1, 3, 6]
    assert plates.spread(np.arange(7), groups, 5, cap=2).tolist() == [0, 1, 2, 3, 6]
    assert plates.spread(np.array([4, 2]), groups, 9, cap=1).tolist() == [4, 2]


def test_the_expected_range_covers_the_hits_of_new_proteins():
    random, covered, widths = np.random.default_rng(0), 0, []
    for _ in range(25):
        scores, plate = random.random(600), np.sort(random.random(300))[-48:]
        low, high = plates.hits_by_calibration(plate, scores, random.random(600) < 0.8 * scores**2)
        covered += low <= np.sum(random.random(48) < 0.8 * plate**2) <= high
        widths.append(high - low)
    assert covered >= 22 and np.mean(widths) < 20


def test_a_short_precedent_gives_a_wider_range():
    short, long = plates.hits_by_precedent(48, 6, 6), plates.hits_by_precedent(48, 600, 600)
    assert short[0] < long[0] < 24 < long[1] < short[1]
    assert long == (10, 31)  # Binomial quantiles at odds of 1 to 2, and at evens.


def test_agreement_worked_by_hand():
    first, second = np.array([9.0, 4, 3, 2, 1]), np.array([1.0, 3, 2, 4, 0, np.nan])
    found = stability.agreement(first, second, np.array([-1, 3, 2, 1, 0]), top=2)
    assert found == pytest.approx(
        {"shared": 4, "only_network": 1, "only_other": 2, "spearman": 0.8, "median_shift": 0.5, "top": 2}
        | {"top_shared": 1, "top_jaccard": 1 / 3, "top_not_in_other": 1, "top_not_in_network": 0}
    )
    assert np.isnan(stability.agreement(np.ones(3), np.ones(3), np.arange(3), top=2)["spearman"])
