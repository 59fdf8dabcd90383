"""Amino-acid composition, and paralogs found without an aligner.

A protein with a close copy in the same genome is seldom essential, since the copy covers for its loss.
Copies are found by the short words that they share. Each word skips a few positions, because such spaced
words survive scattered substitutions better than solid ones (Ma, Tromp and Li, Bioinformatics 2002).
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ppi.analytics.ensemble.vectors import unit_rows

AMINO_ACIDS = "ACDEFGHIKLMNPQRSTVWY"
_OTHER = len(AMINO_ACIDS)
_WORD = (0, 1, 2, 4, 5, 7)
# A word in more proteins than this is a repeat or a common motif, and says little about ancestry.
_MOST_HOLDERS = 20


def _residues(sequences: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """All the sequences end to end as numbers, each closed by a non-residue, and each position's protein."""
    numbers = np.full(256, _OTHER, dtype=np.uint8)
    numbers[list(AMINO_ACIDS.encode())] = numbers[list(AMINO_ACIDS.lower().encode())] = range(_OTHER)
    text = "".join(f"{sequence}*" for sequence in sequences).encode("ascii", "replace")
    owners = np.repeat(np.arange(len(sequences), dtype=np.int32), [len(s) + 1 for s in sequences])
    return numbers[np.frombuffer(text, np.uint8)], owners


def composition(sequences: Sequence[str]) -> np.ndarray:
    """Proteins by amino acids: how many of each."""
    residues, owners = _residues(sequences)
    counts = np.bincount(owners * (_OTHER + 1) + residues, minlength=len(sequences) * (_OTHER + 1))
    return counts.reshape(len(sequences), -1)[:, :_OTHER]


def paralogs(sequences: Sequence[str]) -> sparse.csr_array:
    """Proteins by proteins: the cosine of two sequences' sets of words, where they share at least two."""
    residues, owners = _residues(sequences)
    n, starts = len(sequences), max(len(residues) - _WORD[-1], 0)
    words, whole = np.zeros(starts, dtype=np.int64), owners[:starts] == owners[_WORD[-1] :]
    for offset in _WORD:
        words = words * _OTHER + residues[offset : offset + starts]
        whole &= residues[offset : offset + starts] != _OTHER
    pairs = np.sort(words[whole] * n + owners[:starts][whole])
    words, holders = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], n)
    word = np.cumsum(np.diff(words, prepend=-1) > 0) - 1
    held_by = np.bincount(word)[word]
    sizes = np.bincount(holders[held_by <= _MOST_HOLDERS], minlength=n)
    telling = (held_by > 1) & (held_by <= _MOST_HOLDERS)
    held = sparse.csr_array((np.ones(telling.sum()), (holders[telling], word[telling])), (n, len(word) + 1))
    shared = sparse.coo_array(held @ held.T)
    kept = (shared.row != shared.col) & (shared.data > 1)
    a, b = shared.row[kept], shared.col[kept]
    return sparse.csr_array((shared.data[kept] / np.sqrt(sizes[a] * sizes[b]), (a, b)), shape=(n, n))


def families(similarity: sparse.csr_array) -> sparse.csr_array:
    """Unit rows that point the same way for close paralogs."""
    return unit_rows(similarity + 0.1 * sparse.eye_array(similarity.shape[0], format="csr"))
