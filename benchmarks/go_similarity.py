"""GO similarity of interacting proteins, against goatools.

goatools cannot choose one term for each protein, so it is given ppi's choice for nothing, while ppi's time
includes making it. goatools is timed on every pair of annotations across an interaction, which is the least
that any choice or best-match average needs, and also on the chosen pairs alone. It computes each distinct
pair once, and neither side's time includes reading files.
"""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import harness, networks
from ppi.analytics import denci, go_similarity
from ppi.loader.datasets import read_dataset
from ppi.tables import Tables


@cache
def _tables(name: str) -> Tables:
    """A data set's -W network. Generated interactions take the human annotations, protein by protein."""
    if name not in networks.GENERATED:
        return denci.w_network(read_dataset(name).tables)
    human, bare = _tables("human"), networks.network(name).tables
    assert human.annotations is not None
    lender = bare.proteins.assign(protein=bare.proteins.index % len(human.proteins)).reset_index()
    rows = human.annotations.merge(lender).assign(protein=lambda table: table["index"])
    return replace(
        bare, annotations=rows[human.annotations.columns], go_terms=human.go_terms, go_links=human.go_links
    )


def _ours(tables: Tables) -> Callable[[], Any]:
    return lambda: go_similarity.similarity(tables)


def _ontology(tables: Tables) -> Any:
    """goatools' ontology. Its common ancestors follow is_a alone, so part_of is written as that."""
    from goatools.obo_parser import GODag

    assert tables.go_terms is not None and tables.go_links is not None
    parents = tables.go_links.groupby("child")["parent"].agg(list)
    stanzas = (
        f"[Term]\nid: {term}\n" + "".join(f"is_a: {parent}\n" for parent in parents.get(term, ()))
        for term in tables.go_terms["id"]
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "go.obo")
        path.write_text("format-version: 1.2\n\n" + "\n".join(stanzas))
        return GODag(str(path), prt=None)


def _goatools(tables: Tables, chosen: np.ndarray, every_pair: bool) -> Callable[[], list[float]]:
    from goatools.semantic import common_parent_go_ids

    assert tables.go_terms is not None
    ontology, ids = _ontology(tables), tables.go_terms["id"].to_numpy()
    own = denci.process_annotations(tables)
    terms = [ids[row].tolist() for row in np.split(own.indices, own.indptr[1:-1])]
    pairs = tables.interactions[["a", "b"]].to_numpy().tolist()

    def work() -> list[float]:
        @cache
        def steps_up(term: str) -> dict[str, int]:
            steps = {term: 0}
            for parent in ontology[term].parents:
                for above, count in steps_up(parent.id).items():
                    steps[above] = min(steps.get(above, count + 1), count + 1)
            return steps

        @cache
        def similarity(one: str, other: str) -> float:
            depth, nearness = max(
                (ontology[term].depth, -steps_up(one)[term] - steps_up(other)[term] - 1)
                for term in common_parent_go_ids([one, other], ontology)
            )
            return 1 + nearness / (2 * depth - nearness + 1)

        if every_pair:
            for a, b in pairs:
                for pair in product(terms[a], terms[b]):
                    similarity(*sorted(pair))
        return [similarity(*sorted(ids[chosen[pair]])) for pair in pairs]

    return work


def run(quick: bool) -> Iterator[harness.Row]:
    name = "YMBD" if quick else "YDIP"
    tables = _tables(name)
    ours = harness.time_apart(_ours, tables)
    values, chosen = ours.answer
    for peer, every_pair in (("goatools", True), ("goatools, chosen terms only", False)):
        theirs = harness.time_apart(_goatools, tables, chosen, every_pair)
        harness.agree("GO similarity", values, theirs.answer)
        yield harness.Row("GO similarity", name, ours, peer, theirs, ratio=10 if every_pair else None)
    for name in ["small"] if quick else ["human", "2M"]:
        yield harness.Row("GO similarity", name, harness.time_apart(_ours, _tables(name), warm=0))


if __name__ == "__main__":
    harness.main(run)
