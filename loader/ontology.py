"""GO annotations, the part of the ontology above them, and the locations that they imply."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csgraph

from ppi.loader import strings
from ppi.loader.entries import Entries

# The eleven compartments of CoTB (Qin, Sun and Dong 2017).
COMPARTMENTS = {
    "GO:0005618": "cell wall",
    "GO:0005886": "plasma membrane",
    "GO:0005829": "cytosol",
    "GO:0005856": "cytoskeleton",
    "GO:0005773": "vacuole",
    "GO:0005777": "peroxisome",
    "GO:0005794": "Golgi apparatus",
    "GO:0005768": "endosome",
    "GO:0005783": "endoplasmic reticulum",
    "GO:0005634": "nucleus",
    "GO:0005739": "mitochondrion",
}


_LONGEST_SUCCESSION = 5


def _listed(terms: pd.DataFrame, column: str) -> pd.DataFrame:
    """``id`` beside each item of a column of lists."""
    return strings.explode(terms.loc[terms[column] != "", ["id", column]], "|", column)


def _reached(graph: sparse.csr_array, starts: np.ndarray) -> np.ndarray:
    return np.isfinite(csgraph.dijkstra(graph, indices=starts, unweighted=True, min_only=True))


class Ontology:
    """The current terms of an OBO file, with their ``is_a`` and ``part_of`` links within a namespace."""

    def __init__(self, entries: Entries) -> None:
        self.entries, frame = entries, entries.frame
        entries.drop(frame["id"] == "", "no id")
        entries.drop(frame["obsolete"], "obsolete")
        entries.merge_repeats("id")
        self.terms = frame[entries.live].sort_values("id").reset_index(drop=True)
        links = pd.concat(
            _listed(self.terms, relation).set_axis(["child", "parent"], axis=1).assign(relation=relation)
            for relation in ("is_a", "part_of")
        ).drop_duplicates(["child", "parent"])
        child, parent = (strings.positions(links[end], self.terms["id"]) for end in ("child", "parent"))
        namespace = pd.factorize(self.terms["namespace"])[0]
        within = (parent >= 0) & (namespace[child] == namespace[parent])
        self.links, self._child = links[within], child[within]
        self.parents = sparse.csr_array(
            (np.ones(within.sum()), (child[within], parent[within])), (len(self.terms),) * 2
        )
        component = csgraph.connected_components(self.parents, connection="strong")[1]
        if (cyclic := component[child[within]] == component[parent[within]]).any():
            term = self.terms.iloc[self._child[cyclic][0]]
            raise entries.source.error(f"{term['id']} is its own ancestor. Use go-basic.obo.", term["line"])

    def current(self, given: pd.Series) -> pd.Series:
        """The current id of each term, following alternative ids and replacements. "" if it has none."""
        frame = self.entries.frame
        alternatives = _listed(frame, "alt_id")
        replaced = frame[frame["obsolete"] & ~frame["replaced_by"].str.contains("|", regex=False)]
        old = pd.concat([alternatives["alt_id"], replaced["id"]])
        new = pd.concat([alternatives["id"], replaced["replaced_by"], pd.Series([""])])
        for _ in range(_LONGEST_SUCCESSION):
            outdated = (strings.positions(given, self.terms["id"]) < 0) & (given != "")
            if not outdated.any():
                return given
            given = given.mask(outdated, new.take(strings.positions(given, old)).array)
        return given.mask(strings.positions(given, self.terms["id"]) < 0, "")

    def above(self, annotated: pd.Series) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The terms with all their ancestors, and the links among them."""
        used = _reached(self.parents, strings.positions(annotated.drop_duplicates(), self.terms["id"]))
        unused = strings.positions(self.entries.frame["id"], self.terms["id"][used]) < 0
        self.entries.drop(unused, "not above any annotation")
        return self.terms.loc[used, ["id", "name", "namespace"]], self.links[used[self._child]]

    def below(self, terms: pd.Series) -> list[pd.Series]:
        """For each term, itself and its descendants."""
        children = self.parents.T.tocsr()
        return [
            self.terms["id"].take(csgraph.breadth_first_order(children, start)[0] if start >= 0 else [])
            for start in strings.positions(terms, self.terms["id"])
        ]


def annotation_table(files: list[Entries], ontology: Ontology | None) -> pd.DataFrame:
    """term, position and evidence from files whose proteins are matched."""
    parts = []
    for entries in files:
        frame = entries.frame
        entries.drop(~frame["term"].str.fullmatch(r"GO:\d{7}"), "no GO term")
        if ontology is not None:
            codes, unique = pd.factorize(frame["term"])
            given = pd.Series(unique)
            current = ontology.current(given)
            listed = strings.positions(given, ontology.entries.frame["id"]) >= 0
            entries.drop(((current == "") & listed).to_numpy()[codes], "obsolete term with no replacement")
            entries.drop((current == "").to_numpy()[codes], "term not in the ontology")
            if moved := int(((current != given).to_numpy()[codes] & entries.live).sum()):
                entries.table.note(
                    f"{moved:,} alternative or obsolete term ids were replaced by the current ones"
                )
            frame["term"] = strings.first_filled(current, given).take(codes).array
        if not entries.live.any():
            raise entries.source.error("none of its GO terms can be used. Check the file, and --ontology.")
        if "evidence" not in frame or (frame["evidence"] == "").all():
            frame["evidence"] = ""
            entries.table.note(
                "no evidence codes, so annotations from mutant phenotypes cannot be told apart"
            )
        parts.append(entries.kept("term", "position", "evidence"))
        entries.merge_repeats("term", "position")
    rows = pd.concat(parts, ignore_index=True)
    if rows["evidence"].str.contains(r"[|,;]").any():
        rows = strings.explode(rows, r"[|,;]", "evidence")
    term, code = (pd.factorize(rows[column], sort=True)[0] for column in ("term", "evidence"))
    pair = term * (rows["position"].max() + 1) + rows["position"].to_numpy()
    distinct = np.unique(pair * (code.max() + 1) + code, return_index=True)[1]
    rows, opens = rows.take(distinct), np.diff(pair[distinct], prepend=-1) > 0
    evidence = strings.join_groups(np.cumsum(opens) - 1, rows["evidence"], int(opens.sum()), "|")
    return rows[opens].assign(evidence=evidence.str.strip("|").array)


def locations(annotated: pd.DataFrame, ontology: Ontology | None) -> pd.DataFrame:
    """location and position, for annotations to a compartment or, given an ontology, to any part of one."""
    terms = pd.Series(list(COMPARTMENTS), dtype="str")
    parts = ontology.below(terms) if ontology else [terms[terms == term] for term in terms]
    within = pd.concat(
        pd.DataFrame({"term": part, "location": name})
        for part, name in zip(parts, COMPARTMENTS.values(), strict=True)
    )
    placed = annotated[strings.positions(annotated["term"], within["term"]) >= 0]
    return placed.merge(within, on="term")[["location", "position"]].drop_duplicates()
