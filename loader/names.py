"""Matching names to proteins: the one step that serves every reader and every later command.

A name is tried as a stable id, then as an official symbol, then as either in another letter case or
spelling, then as a synonym. The first of these that any gene answers to decides, whether or not that gene
is in the network. So one gene's symbol never reaches another gene through a synonym.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ppi.loader import strings

# What a lookup gives instead of a protein's position.
UNKNOWN, ELSEWHERE, AMBIGUOUS = -1, -2, -3
# Kinds of name, and their ranks when a name is spelt exactly or only folds to the same key.
OWN, ID, SYMBOL, SYNONYM = range(4)
_EXACT, _FOLDED, _NO_MATCH = np.array([0, 1, 2, 6]), np.array([3, 4, 5, 7]), 8
EXACT_OFFICIAL, LOOSEST_OFFICIAL = 2, 5

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = (
    rf"(?i)^(?:\d\d?[-. ]+{_MONTH}[a-z]*\.?(?:[- ]\d+)?|{_MONTH}-\d\d"
    r"|\d{4}-\d\d-\d\d(?:[ T][\d:]+)?|\d\d?[/.]\d\d?[/.]\d{2,4}|\d\.\d+E\+\d\d)$"
)


def looks_like_date(names: pd.Series) -> np.ndarray:
    """What a spreadsheet makes of SEPT2 or MARCH1 (and, as a number, of 2310009E13)."""
    return names.str.contains(_DATE).to_numpy(bool)


def without_taxon(names: pa.Array) -> pa.Array:
    """``4932.YAL001C`` as ``YAL001C``."""
    return _replaced(names, ".", r"^\d+\.([A-Za-z])", r"\1")


def _replaced(names: pa.Array, mark: str, pattern: str, replacement: str) -> pa.Array:
    has = pc.match_substring(names, mark)
    return pc.replace_with_mask(
        names, has, pc.replace_substring_regex(names.filter(has), pattern, replacement)
    )


def fold(names: pa.Array) -> pa.Array:
    """A key without letter case, STRING's taxon prefix or the underscore of a locus tag."""
    names = _replaced(without_taxon(names), "_", r"^([A-Za-z][A-Za-z\d]*)_(\d{3,})$", r"\1\2")
    is_ascii = pc.all(pc.string_is_ascii(names), min_count=0).as_py()
    return pc.ascii_lower(names) if is_ascii else pc.utf8_lower(pc.utf8_normalize(names, "NFKC"))


def _decide(
    group: np.ndarray, count: int, rank: np.ndarray, target: np.ndarray, none: int = _NO_MATCH
) -> tuple[np.ndarray, np.ndarray]:
    """For each group, its best rank and the one target at that rank, or AMBIGUOUS if there are several."""
    best = np.full(count, none)
    np.minimum.at(best, group, rank)
    top = rank == best[group]
    low, high = np.full(count, np.iinfo(int).max), np.full(count, AMBIGUOUS)
    np.minimum.at(low, group[top], target[top])
    np.maximum.at(high, group[top], target[top])
    return best, np.where(best == none, UNKNOWN, np.where(low == high, low, AMBIGUOUS))


class _Keys:
    """A map from a key to the rank and the target of the best names that have it."""

    def __init__(self, keys: pa.Array, rank: np.ndarray, target: np.ndarray) -> None:
        encoded = pc.dictionary_encode(keys)
        self.keys, self.codes = encoded.dictionary, encoded.indices.to_numpy()
        best, chosen = _decide(self.codes, len(self.keys), rank, target)
        self.rank, self.target = np.append(best, _NO_MATCH), np.append(chosen, UNKNOWN)

    def find(self, keys: pa.Array) -> tuple[np.ndarray, np.ndarray]:
        at = pc.index_in(keys, self.keys).fill_null(-1).to_numpy()
        return self.rank[at], self.target[at]


@dataclass
class Names:
    """The names that one file gives to its genes: a row for each name, with its kind and its gene."""

    name: pa.Array
    kind: np.ndarray
    gene: np.ndarray
    count: int

    def __post_init__(self) -> None:
        self.folded = fold(self.name)

    @classmethod
    def of(cls, records: pd.DataFrame, gene: np.ndarray, count: int) -> Names:
        """From a tidy table's ``protein``, ``ids``, ``symbol`` and ``synonyms``."""
        names, kinds, genes = [], [], []
        for column, kind in (("protein", ID), ("ids", ID), ("symbol", SYMBOL), ("synonyms", SYNONYM)):
            if column in records:
                values, owners = strings.arrow(records[column]), gene
                if column in ("ids", "synonyms"):
                    lists = pc.split_pattern(values, "|")
                    values, owners = (
                        pc.utf8_trim_whitespace(lists.flatten()),
                        gene[pc.list_parent_indices(lists).to_numpy()],
                    )
                given = pc.invert(pc.is_in(values, strings.arrow(["", "-"]))).to_numpy(False)
                names.append(values.filter(given))
                genes.append(owners[given])
                kinds.append(np.full(given.sum(), kind))
        return cls(pa.concat_arrays(names), np.concatenate(kinds), np.concatenate(genes), count)

    def where(self, keep: np.ndarray) -> Names:
        """Some of the rows."""
        return Names(self.name.filter(keep), self.kind[keep], self.gene[keep], self.count)

    def standing(self) -> tuple[np.ndarray, np.ndarray]:
        """The synonyms that are another gene's official name, and those that several genes share."""
        synonym = self.kind == SYNONYM
        if not synonym.any():
            return synonym, synonym
        exact, folded = (
            _Keys(self.name, _EXACT[self.kind], self.gene),
            _Keys(self.folded, _FOLDED[self.kind], self.gene),
        )
        official = folded.rank[folded.codes] <= LOOSEST_OFFICIAL
        return synonym & official, synonym & ~official & (exact.target[exact.codes] == AMBIGUOUS)


class Layer:
    """One file's names, each pointing to a protein, to a gene that is ELSEWHERE, or AMBIGUOUS."""

    def __init__(self, names: Names, protein_of_gene: np.ndarray) -> None:
        self.names, self.target = names, protein_of_gene[names.gene]
        self.exact = _Keys(names.name, _EXACT[names.kind], self.target)
        self.folded = _Keys(names.folded, _FOLDED[names.kind], self.target)


@dataclass(frozen=True)
class Directory:
    """All the names of a network's proteins. The first layer holds their own ids."""

    layers: tuple[Layer, ...]

    @classmethod
    def of(cls, ids: pd.Series) -> Directory:
        """A directory that knows these ids alone."""
        positions = np.arange(len(ids))
        return cls(
            (Layer(Names(strings.arrow(ids), np.full(len(ids), OWN), positions, len(ids)), positions),)
        )

    def plus(self, *layers: Layer) -> Directory:
        """With more names."""
        return Directory(self.layers + layers)

    def find(self, names: pa.Array, folded: pa.Array | None = None) -> tuple[np.ndarray, np.ndarray]:
        """For each name, how well it matched (lower is better) and its protein."""
        folded = fold(names) if folded is None else folded
        found = [
            each for layer in self.layers for each in (layer.exact.find(names), layer.folded.find(folded))
        ]
        rank, target = (np.concatenate(part) for part in zip(*found, strict=True))
        # A gene that one file cannot place may be the very protein that another file can.
        rank = 2 * rank + (target == ELSEWHERE)
        best, chosen = _decide(
            np.tile(np.arange(len(names)), len(found)), len(names), rank, target, 2 * _NO_MATCH
        )
        return best // 2, chosen

    def link(self, names: Names, *, compete: bool = True) -> np.ndarray:
        """For each gene of a file, the protein that the best of its names leads to.

        Args:
            compete: the file lists each gene once, so a loose match loses a protein to a closer one.
        """
        taken, shared = names.standing()
        rank, target = self.find(names.name, names.folded)
        is_synonym = names.kind == SYNONYM
        known = np.zeros(names.count, bool)
        known[names.gene[~is_synonym & (target == ELSEWHERE) & (rank <= LOOSEST_OFFICIAL)]] = True
        # A synonym is followed only for a gene that nothing else has identified, and never to a synonym.
        loose = rank > LOOSEST_OFFICIAL
        barred = taken | (known[names.gene] & (is_synonym | loose)) | (is_synonym & loose)
        usable = ~barred & ((target >= 0) | (target == AMBIGUOUS))
        target = np.where(shared, AMBIGUOUS, target)
        rank = np.where(is_synonym, _EXACT[SYNONYM] + (rank > _EXACT[SYMBOL]), rank)
        # Among a gene's names, one that is clear beats one as good that is ambiguous, and an id a symbol.
        score = 8 * rank + 4 * (target == AMBIGUOUS) + names.kind
        best, protein = _decide(names.gene[usable], names.count, score[usable], target[usable], 8 * _NO_MATCH)
        if compete and (linked := np.flatnonzero(protein >= 0)).size:
            quality = np.maximum(best[linked] // 8, _EXACT[SYMBOL])
            closest = np.full(protein.max() + 1, _NO_MATCH)
            np.minimum.at(closest, protein[linked], quality)
            protein[linked[quality > closest[protein[linked]]]] = UNKNOWN
        return np.where((protein == UNKNOWN) & known, ELSEWHERE, protein)

    def candidates(self, name: str) -> np.ndarray:
        """The proteins that answer to a name in any way: for explaining why it is ambiguous."""
        key = fold(strings.arrow([name]))[0]
        found = np.concatenate(
            [layer.target[pc.equal(layer.names.folded, key).to_numpy(False)] for layer in self.layers]
        )
        return np.unique(found[found >= 0])

    def aliases(self) -> pd.DataFrame:
        """Every name that leads to one protein, other than its id: ``protein`` and ``name``, sorted."""
        names = [layer.names.name.filter(layer.target >= 0) for layer in self.layers[1:]]
        names = pc.unique(pa.concat_arrays([without_taxon(self.layers[0].names.name), *names]))
        names = names.take(pc.sort_indices(names))
        rank, protein = self.find(names)
        table = pd.DataFrame({"protein": protein, "name": strings.series(names)})
        usable = (protein >= 0) & (rank > _EXACT[OWN]) & ~looks_like_date(table["name"])
        return table[usable].sort_values("protein", kind="stable")
