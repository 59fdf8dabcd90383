"""CoTB as a competent script on the Neo4j driver, scipy and igraph: the peer of ``benchmarks.pipeline``.

Usage: python -m benchmarks.plain_cotb FOLDER [--forest]. It prints the stored values as TSV.
"""

import os
import sys
from pathlib import Path

import igraph
import neo4j
import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks import plain_neo4j

BLOCK = 512


def _read(folder: Path, name: str) -> pd.DataFrame:
    return pd.read_csv(folder / f"{name}.tsv", sep="\t", dtype=str, na_filter=False)


def _den2(adjacency: sparse.csr_array) -> np.ndarray:
    closed = adjacency + sparse.eye_array(adjacency.shape[0], format="csr", dtype=np.float32)
    densities = []
    for start in range(0, closed.shape[0], BLOCK):
        balls = (closed[start : start + BLOCK] @ closed).sign()
        size, ends = (
            balls.sum(axis=1, dtype=float),
            (balls @ adjacency).multiply(balls).sum(axis=1, dtype=float),
        )
        densities.append(ends / np.maximum(size * (size - 1), 1))
    return np.concatenate(densities)


def _matrix(pairs: pd.DataFrame, ids: pd.Index, column: str) -> sparse.csr_array:
    codes, groups = pd.factorize(pairs[column])
    entries = (np.ones(len(pairs)), (ids.get_indexer(pairs["protein"]), codes))
    return sparse.csr_array(entries, shape=(len(ids), len(groups)))


def main(folder: Path, forest: bool) -> None:
    pairs, complexes, locations, orthologs, essential = (
        _read(folder, name) for name in ("interactions", "complexes", "locations", "orthologs", "essential")
    )
    codes, ids = pd.factorize(pairs.stack(), sort=True)
    edges, n = codes.reshape(-1, 2), len(ids)
    with neo4j.GraphDatabase.driver(
        os.environ["PLAIN_URI"], auth=("neo4j", os.environ["PLAIN_PASSWORD"])
    ) as driver:
        plain_neo4j.merge_network(driver, ids.tolist(), pairs.to_numpy().tolist())
        plain_neo4j.merge_members(driver, complexes[["protein", "complex"]].to_numpy().tolist())
        plain_neo4j.merge_members(driver, locations[["protein", "location"]].to_numpy().tolist())

        graph = igraph.Graph(n, edges)
        half = sparse.csr_array((np.ones(len(edges), np.float32), tuple(edges.T)), shape=(n, n))
        adjacency, d = half + half.T, np.array(graph.degree(), float)
        t = np.array(graph.transitivity_local_undirected(mode="zero")) * d * (d - 1) / 2
        members, places = _matrix(complexes, ids, "complex"), _matrix(locations, ids, "location")
        table = pd.DataFrame({"den1": 2 * (t + d) / (d * (d + 1)), "den2": _den2(adjacency)}, ids)
        table["bc"] = graph.betweenness()
        table["lc"] = (d * d + d + 2 * (adjacency @ d)) / (d * d + d).sum()
        table["idc"] = (adjacency @ members).multiply(members).sum(axis=1)
        lbcc = table["den1"] * table["den2"] ** 4 * table["idc"].clip(0.001) ** 3 * table["bc"]
        top = np.argsort(-lbcc.to_numpy(), kind="stable")[: int(n * 0.05 + 0.5)]
        table["sls"] = places @ (places[top].mean(axis=0) - places.mean(axis=0))
        table["dos"] = 0.1 * d + orthologs.set_index("protein")["count"].astype(int).reindex(
            ids, fill_value=0
        )
        if forest:
            from sklearn.ensemble import RandomForestClassifier

            model = RandomForestClassifier(1000, max_features=3, oob_score=True, n_jobs=-1, random_state=0)
            table["cotb"] = model.fit(table, ids.isin(essential["protein"])).oob_decision_function_[:, 1]
        plain_neo4j.write_properties(driver, table.to_dict("index"))
    table.to_csv(sys.stdout, sep="\t", index_label="id")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--forest" in sys.argv)
