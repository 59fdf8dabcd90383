"""A stored network back to tidy tables.

Any client may have edited the graph, so the reader restores the tables' rules: it sorts, merges repeated
rows, and refuses a value of the wrong type.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from ppi.errors import InputError
from ppi.queries.connection import Database

_DTYPES = {
    "id": "str",
    "symbol": "str",
    "description": "str",
    "sequence": "str",
    "essential": "boolean",
    "ortholog_count": "Int64",
}


def _joined(rows: list[dict[str, Any]], key: str) -> np.ndarray:
    return np.fromiter(chain.from_iterable(row[key] for row in rows), dtype=np.int64)


def _tidy(table: pd.DataFrame, *keys: str) -> pd.DataFrame:
    return table.drop_duplicates(list(keys)).sort_values(list(keys), ignore_index=True)


class Reader:
    """Reads the parts of one network. A protein's position is its place in the order of the ids."""

    def __init__(self, db: Database, network: str) -> None:
        self.db, self.network = db, network

    def _read(self, statement: str, **parameters: Any) -> list[dict[str, Any]]:
        return self.db.read(f"read/{statement}", network=self.network, **parameters)

    def edited(self, fault: str) -> InputError:
        """The error for an edit that left the network unusable."""
        return InputError(
            f"Network {self.network!r} was edited, and {fault}. "
            "Correct it with `ppi query --write`, or load it again with --replace."
        )

    def _by_node(self, keys: Sequence[str]) -> pd.DataFrame:
        [row] = self._read("proteins", keys=list(keys))
        columns = zip(keys, row["columns"], strict=True)
        return pd.DataFrame({key: pd.Series(values, row["nodes"], object) for key, values in columns})

    @cached_property
    def ids(self) -> pd.Series:
        """The proteins' ids in order, indexed by their nodes."""
        ids = self._by_node(["id"])["id"]
        if ids.empty:
            raise self.edited("it has no protein left")
        if pd.api.types.infer_dtype(ids, skipna=False) != "string":
            raise self.edited("a protein's id is missing or is not text")
        if not ids.is_unique:
            raise self.edited(f"two proteins have the id {ids[ids.duplicated()].iloc[0]!r}")
        return ids.astype("str").sort_values()

    def positions(self, nodes: np.ndarray) -> np.ndarray:
        """The position of each node, or -1 for one that is not a protein of this network."""
        return self.ids.index.get_indexer(nodes)

    def protein_keys(self) -> list[str]:
        """Every property that some protein has."""
        return sorted(row["key"] for row in self._read("protein_keys"))

    def proteins(self, keys: Sequence[str]) -> pd.DataFrame:
        """The named properties of every protein, null where one is absent."""
        table = self._by_node(keys).reindex(self.ids.index).reset_index(drop=True)
        for key in table.columns.intersection(list(_DTYPES)):
            try:
                table[key] = table[key].astype(_DTYPES[key])
            except (TypeError, ValueError):
                raise self.edited(f"a protein's {key!r} has a value of the wrong type") from None
        return table

    def relationships(self) -> pd.DataFrame:
        """Every INTERACTS_WITH that starts at one of the proteins, sorted by a <= b.

        ``a`` is -1 where the other end is outside the network. ``counts`` marks the one relationship
        that stands for each pair of different proteins.
        """
        rows = self._read("interactions")
        first, second = (self.positions(_joined(rows, side)) for side in ("starts", "ends"))
        a, b = np.minimum(first, second), np.maximum(first, second)
        table = pd.DataFrame({"a": a, "b": b, "relationship": _joined(rows, "relationships")})
        pair = (a + 1) * len(self.ids) + b
        order = np.lexsort((table["relationship"], pair))
        is_first = np.diff(pair[order], prepend=-1) > 0
        return table.take(order).reset_index(drop=True).assign(counts=is_first & ((a >= 0) & (a != b))[order])

    def interaction_values(self, key: str) -> pd.Series:
        """A property of the interactions that have it, by their relationships."""
        rows = self._read("interaction_values", key=key)
        values = np.fromiter(chain.from_iterable(row["values"] for row in rows), dtype=object)
        return pd.Series(values, _joined(rows, "relationships"), dtype=object)

    def interaction_numbers(self, key: str) -> pd.Series:
        """The same for a property that must be a number."""
        try:
            return self.interaction_values(key).astype(np.float64)
        except (TypeError, ValueError):
            raise self.edited(f"an interaction's {key!r} is not a number") from None

    def _pairs(self, rows: list[dict[str, Any]], key: str, *others: str) -> pd.DataFrame:
        if any(row[key] is None for row in rows):
            raise self.edited(f"a {key} has no id or name")
        groups = pd.DataFrame(rows, columns=[key, *others]).astype(dict.fromkeys(others, "str"))
        pairs = groups.take(np.repeat(np.arange(len(rows)), [len(row["members"]) for row in rows]))
        pairs.insert(1, "protein", self.positions(_joined(rows, "members")))
        return pairs

    def groups(self, statement: str, key: str, *others: str) -> pd.DataFrame | None:
        """The pairs of a protein and its complex, location, organism or cluster."""
        rows = self._read(statement)
        return _tidy(self._pairs(rows, key, *others), key, "protein") if rows else None

    def gene_ontology(self) -> dict[str, pd.DataFrame | None]:
        """The tables ``annotations``, ``go_terms`` and ``go_links``."""
        rows = self._read("annotations")
        if not rows:
            return {"annotations": None, "go_terms": None, "go_links": None}
        evidence = list(chain.from_iterable(row["evidence"] for row in rows))
        if pd.api.types.infer_dtype(evidence) != "string":
            raise self.edited("an annotation's evidence is not text such as 'IDA|IMP'")
        annotations = self._pairs(rows, "term").assign(evidence=evidence).reset_index(drop=True)
        repeated = annotations[annotations.duplicated(["term", "protein"], keep=False)]
        annotations.loc[repeated.index, "evidence"] = repeated.groupby(["term", "protein"])[
            "evidence"
        ].transform(lambda codes: "|".join(sorted(set("|".join(codes).split("|")) - {""})))
        [ontology] = self._read("go_terms", added=[row["term"] for row in rows if row["added"]])
        terms = _tidy(
            pd.DataFrame({key: ontology[key] for key in ("id", "name", "namespace")}, dtype="str"), "id"
        )
        links = pd.DataFrame(ontology["links"], columns=["child", "parent", "relation"], dtype="str")
        links = _tidy(links[links["parent"].isin(terms["id"])], "child", "parent", "relation")
        return {
            "annotations": _tidy(annotations, "term", "protein"),
            "go_terms": terms,
            "go_links": None if links.empty else links,
        }
