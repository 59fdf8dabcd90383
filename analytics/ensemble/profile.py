"""Everything that the model knows about each protein before it reads a label."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse

from ppi.analytics import gene_ontology, matrices, triangles
from ppi.analytics.ensemble import sequences
from ppi.analytics.ensemble.vectors import Cosines, by_rarity, in_blocks, row_maxima, row_means
from ppi.analytics.ranking import settled
from ppi.tables import Tables

# These codes record what a mutant does, which is the answer that the model is asked for.
PHENOTYPE_CODES = ("IMP", "IGI", "HMP", "HGI")
_COUNTED_CODES = ("IDA", "IEA", "IPI", "ISS", "ND", "TAS")
_COMPONENTS = 5
_MOST_LOCATIONS = 20

Features = dict[str, np.ndarray]


def centred_ranks(values: np.ndarray) -> np.ndarray:
    """Ranks from -0.5 to 0.5, by column. Ties share their mean rank, and a missing value gets 0."""
    table = pd.DataFrame(settled(np.asarray(values, dtype=np.float64)))
    ranks = (table.rank() - 0.5) / table.count() - 0.5
    return ranks.fillna(0.0).to_numpy().reshape(np.shape(values))


def standardised(values: np.ndarray) -> np.ndarray:
    """Mean 0 and deviation 1, by column; 0 throughout a column that does not vary."""
    deviation = values.std(axis=0)
    return (values - values.mean(axis=0)) / np.where(deviation > 1e-9, deviation, np.inf)


def _components(vectors: np.ndarray, name: str) -> Features:
    """The leading principal components, as far as there are any."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    leading = axes[:, variances > 1e-6][:, ::-1][:, :_COMPONENTS]
    return {f"{name}_{i}": column.round(9) for i, column in enumerate((centred @ leading).T)}


def go_vectors(tables: Tables) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Proteins by terms, without phenotype evidence: the direct annotations, and with their ancestors."""
    direct = gene_ontology.annotated(tables, without=PHENOTYPE_CODES).sign()
    return direct, (direct @ gene_ontology.ancestors(tables)).sign()


class Profile:
    """Describes the proteins by whichever inputs were loaded.

    Attributes:
        features: for each group of evidence, named numbers with one value a protein. NaN is unknown.
        links: proteins by proteins, the strength of a tie along which labels can spread.
        vectors: sparse rows whose cosine says how alike two proteins are.
        points: dense rows whose distance says the same.
    """

    def __init__(self, tables: Tables) -> None:
        self.size = len(tables.proteins)
        self.features: dict[str, Features] = {}
        self.links: dict[str, sparse.csr_array] = {}
        self.vectors: dict[str, sparse.csr_array] = {}
        self.points: dict[str, np.ndarray] = {}
        self.membership: sparse.csr_array | None = None
        self.terms = pd.Index([] if tables.go_terms is None else tables.go_terms["id"])
        self.adjacency = matrices.adjacency(tables)
        self.degree = self.adjacency.sum(axis=1)
        known = tables.proteins.dropna(axis="columns", how="all")

        self.features["network"] = self._network(tables)
        if tables.complexes is not None:
            self.features["complexes"] = self._complexes(tables.complexes)
        if tables.orthologs is not None or "ortholog_count" in known:
            self.features["orthologs"] = self._orthologs(tables)
        # Locations drawn from GO hold phenotype evidence, and the GO terms say the same without it.
        if tables.locations is not None and not tables.locations_from_go:
            self.features["locations"] = self._locations(tables.locations)
        if tables.annotations is not None:
            self.features["go"] = self._go(tables)
        if "expression" in known:
            self.features["expression"] = self._expression(known["expression"])
        if "sequence" in known:
            self.features["sequences"] = self._sequences(known["sequence"].fillna("").tolist())

    def _network(self, tables: Tables) -> Features:
        adjacency, degree = self.adjacency, self.degree
        a, b = (tables.interactions[end].to_numpy() for end in "ab")
        shared = triangles.common_neighbours(adjacency, a, b)
        overlaps = matrices.adjacency(tables, shared / (degree[a] + degree[b] - shared))
        overlap, closed = overlaps.sum(axis=1), matrices.adjacency(tables, shared).sum(axis=1)
        self.links["overlap"] = overlaps
        self.vectors["partners"] = by_rarity(adjacency + sparse.eye_array(self.size, format="csr"))
        features = {
            "degree": degree,
            "triangles": closed,
            "clustering": closed / np.maximum(degree * (degree - 1), 1),
            "overlap": overlap,
            "largest_overlap": row_maxima(overlaps),
            "partners_overlap": row_means(adjacency, overlap),
            "partners_degree": row_means(adjacency, np.log1p(degree)),
            "largest_partner": row_maxima(adjacency, degree),
            "share_of_partners": adjacency @ (1 / np.maximum(degree, 1)),
        }
        if "confidence" in tables.interactions and tables.interactions["confidence"].notna().any():
            confidence = tables.interactions["confidence"]
            weighted = matrices.adjacency(tables, confidence.fillna(confidence.median()).to_numpy())
            features |= {"confidence": weighted.sum(axis=1), "best_confidence": row_maxima(weighted)}
        return features

    def _complexes(self, complexes: pd.DataFrame) -> Features:
        member = matrices.incidence(complexes, "complex", self.size)[0].T.tocsr()
        # Ids may be line numbers. Ordered by their members, the complexes add up alike from any file.
        members = [row.tolist() for row in np.split(member.indices, member.indptr[1:-1])]
        member = self.membership = member[sorted(range(len(members)), key=members.__getitem__)].T.tocsr()
        self.vectors["complexes"] = by_rarity(member)
        sizes, partners_in = member.sum(axis=0), self.adjacency @ member
        inside = partners_in * member
        return {
            "partners_inside": inside.sum(axis=1),
            "count": member.sum(axis=1),
            "largest": row_maxima(member, sizes),
            "smallest": row_maxima(member, 1 / sizes),
            "densest": row_maxima(member, inside.sum(axis=0) / np.maximum(sizes * (sizes - 1), 1)),
            "share_touched": row_maxima(inside @ sparse.diags_array(1 / np.maximum(sizes - 1, 1))),
            "partners_in_any": row_means(self.adjacency, member.sum(axis=1) > 0),
            "partners_in_one": row_maxima(partners_in),
            "mates_degree": self._among_mates(np.log1p(self.degree)),
        }

    def _among_mates(self, values: np.ndarray) -> np.ndarray:
        assert self.membership is not None
        return row_means(self.membership, row_means(self.membership.T.tocsr(), values))

    def _orthologs(self, tables: Tables) -> Features:
        count = tables.proteins.reindex(columns=["ortholog_count"])["ortholog_count"].astype(float)
        features = {}
        if tables.orthologs is not None:
            presence = matrices.incidence(tables.orthologs, "organism", self.size)[0].toarray()
            self.points["orthologs"] = presence * np.sqrt(6 / presence.shape[1])
            features = _components(presence, "profile")
            count = count.fillna(pd.Series(presence.sum(axis=1)))
        conserved = count.fillna(0).to_numpy()
        features |= {
            "count": conserved,
            "partners": row_means(self.adjacency, conserved),
            "close_partners": row_means(self.links["overlap"], conserved),
        }
        return features | ({} if self.membership is None else {"mates": self._among_mates(conserved)})

    def _locations(self, locations: pd.DataFrame) -> Features:
        located = matrices.incidence(locations, "location", self.size)[0]
        self.vectors["locations"] = by_rarity(located)
        fullest = located[:, np.argsort(-located.sum(axis=0), kind="stable")[:_MOST_LOCATIONS]].toarray()
        around = row_means(self.adjacency, fullest[:, :4])
        return {
            "count": located.sum(axis=1),
            **{f"in_{i}": column for i, column in enumerate(fullest.T)},
            **{f"partners_in_{i}": column for i, column in enumerate(around.T)},
        }

    def _go(self, tables: Tables) -> Features:
        assert tables.annotations is not None and tables.go_terms is not None
        direct, terms = go_vectors(tables)
        weighted = self.vectors["go"] = by_rarity(terms)
        self.vectors["go_direct"] = by_rarity(direct)
        alike = Cosines(weighted).nearest(10)
        self.links["go"] = close = alike.power(4)
        namespaces = tables.go_terms["namespace"]
        features = {
            "terms": terms.sum(axis=1),
            "direct_terms": direct.sum(axis=1),
            "partners_terms": row_means(self.adjacency, terms.sum(axis=1)),
            "shared_with_partners": self._with_partners(weighted),
            "twin": np.where(terms.sum(axis=1) > 0, row_maxima(alike), np.nan),
            "crowding": np.where(terms.sum(axis=1) > 0, alike.sum(axis=1), np.nan),
            "twin_partners": (close * self.adjacency).sum(axis=1),
            "twins_degree": row_means(close, np.log1p(self.degree)),
        }
        features["like_partners"] = features["shared_with_partners"] / np.maximum(self.degree, 1)
        for namespace in ("biological_process", "cellular_component", "molecular_function"):
            features[namespace] = terms @ namespaces.isin([namespace]).to_numpy(float)
        for code in _COUNTED_CODES:
            cited = tables.annotations["evidence"].str.contains(rf"\b{code}\b").to_numpy(float)
            features[code] = np.bincount(tables.annotations["protein"], cited, self.size)
        return features

    def _with_partners(self, vectors: sparse.csr_array) -> np.ndarray:
        """The sum of each protein's cosines with its partners; in blocks, since partners' sums fill in."""

        def block(rows: np.ndarray) -> np.ndarray:
            return ((self.adjacency[rows] @ vectors) * vectors[rows]).sum(axis=1)

        return np.concatenate(list(in_blocks(block, np.arange(self.size))))

    def _expression(self, profiles: pd.Series) -> Features:
        levels = pd.DataFrame(profiles.dropna().tolist(), index=profiles.dropna().index, dtype=float)
        levels = levels.reindex(profiles.index)
        ranks = levels.rank(pct=True)
        shape = levels.sub(levels.mean(axis="columns"), axis="index").fillna(0.0).to_numpy()
        shape = standardised(shape.T).T / np.sqrt(shape.shape[1])
        self.points["expression"] = 2 * shape
        together = ((self.adjacency @ shape) * shape).sum(axis=1)
        return {
            "level": ranks.mean(axis="columns").to_numpy(),
            "variation": ranks.std(axis="columns").to_numpy(),
            "with_partners": together,
            "like_partners": together / np.maximum(self.degree, 1),
            **_components(shape, "pattern"),
        }

    def _sequences(self, residues: list[str]) -> Features:
        counts = sequences.composition(residues)
        length = np.where(counts.any(axis=1), counts.sum(axis=1), np.nan)
        shares = counts / length[:, None]
        self.points["composition"] = centred_ranks(shares) * np.sqrt(12 / shares.shape[1])
        copies = self.links["paralogs"] = sequences.paralogs(residues)
        self.vectors["paralogs"] = sequences.families(copies)
        closest, log_degree = row_maxima(copies), np.log1p(self.degree)
        return {
            "length": length,
            "paralog": np.where(np.isnan(length), np.nan, closest),
            "paralog_partners": (copies * self.adjacency).sum(axis=1),
            "lead_over_paralog": closest * (log_degree - row_means(copies.power(4), log_degree)),
            **dict(zip(sequences.AMINO_ACIDS, shares.T, strict=True)),
        }
