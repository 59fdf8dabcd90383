"""DENCI's hits in the top 100 and 600 under the paper's protocol, for each reading of its prose."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse

from ppi.analytics import denci, go_pairs, go_similarity, matrices, mcode, metrics, two_steps, weighted_paths
from ppi.analytics.labels import Labels
from ppi.estimators import DenciClassifier
from ppi.loader.datasets import read_dataset
from ppi.reproduction import FILTERED
from ppi.tables import Tables


def _best_match_average(tables: Tables) -> np.ndarray:
    ontology = go_pairs.ontology(tables, denci.process_annotations(tables))
    span = 2 * int(ontology.depth.max()) + 2
    keys = go_pairs.pair_keys(ontology, np.arange(len(ontology.depth)), span)
    similarity = 1 - go_pairs.dissimilarities(span)
    terms = np.split(ontology.own.indices, ontology.own.indptr[1:-1])
    blocks = (
        similarity[keys[np.ix_(terms[a], terms[b])]] for a, b in tables.interactions[["a", "b"]].to_numpy()
    )
    return np.array([(block.max(axis=0).mean() + block.max(axis=1).mean()) / 2 for block in blocks])


def _readings(tables: Tables) -> Iterator[tuple[tuple[str, str, str], np.ndarray]]:
    assert tables.complexes is not None
    n, plain = len(tables.proteins), matrices.adjacency(tables)
    clusters = np.column_stack([np.isin(np.arange(n), members) for members in mcode.clusters(plain)])
    groups = {
        "complexes": matrices.incidence(tables.complexes, "complex", n)[0],
        "MCODE": sparse.csr_array(clusters),
    }
    weightings = {"one term": go_similarity.similarity(tables)[0], "best match": _best_match_average(tables)}
    for weighting, values in weightings.items():
        weights = matrices.adjacency(tables, values)
        s = denci.strength(weights) * weighted_paths.path_measures(weights, ["bcw"])["bcw"]
        ball = two_steps.ball_sums(weights, s)
        forms = {
            "neighbours' DW": weights @ ball,
            "own DW": ball,
            "neighbours' mean DW": weights @ (ball / two_steps.ball_sums(weights, np.ones(n))),
            "two-step walks": weights @ (s + plain @ s),
        }
        rest = denci.importance(weights), denci.local_average_connectivity(weights)
        for group, membership in groups.items():
            for form, dwnn in forms.items():
                yield (
                    (weighting, group, form),
                    np.column_stack([dwnn, denci.mclus(weights, membership), *rest]),
                )


def main() -> None:
    found: dict[str, dict[tuple[str, str, str], str]] = {name: {} for name in FILTERED}
    for name in FILTERED:
        tables = denci.w_network(read_dataset(name).tables)
        essential = Labels.of(tables).essential
        for reading, terms in _readings(tables):
            scores = DenciClassifier().fit(terms, essential).predict_proba(terms)[:, 1]
            found[name][reading] = " / ".join(str(metrics.hits(scores, essential, cut)) for cut in (100, 600))
    print(pd.DataFrame(found).rename_axis(["weights", "mclus", "dwnn"]).to_string(sparsify=False))


if __name__ == "__main__":
    main()
