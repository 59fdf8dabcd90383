"""Recognises a protein in other networks, so that training on them never shows a model its label.

Any shared id, symbol or alias counts. A false match only withholds one more training row, whereas a missed
one leaks, so the rule leans towards matching.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from ppi.analytics.matrices import incidence

# An alias of more proteins than this, within one network, is a family or a description and names none.
MOST_BEARERS = 10


def _spellings(names: pd.Series) -> pd.DataFrame:
    """Without case, punctuation or STRING's taxon prefix, and also without an isoform or version number."""
    plain = names.dropna().astype(str).str.casefold().str.replace(r"^\d+\.(?=.*[a-z])", "", regex=True)
    stem = plain.str.replace(r"^([a-z_]+\d\w{3,})[-.]\d+$", r"\1", regex=True)
    both = pd.concat([plain, stem]).str.replace(r"[-_. ]", "", regex=True)
    return pd.DataFrame({"protein": both.index, "name": both.to_numpy()}).drop_duplicates()


def _names(proteins: pd.DataFrame) -> pd.DataFrame:
    columns = proteins.reindex(columns=["id", "symbol", "aliases"])
    others = _spellings(pd.concat([columns["symbol"].dropna(), columns["aliases"].explode().dropna()]))
    telling = others.groupby("name")["protein"].transform("size") <= MOST_BEARERS
    return pd.concat([_spellings(columns["id"]), others[telling]]).drop_duplicates()


def same_proteins(scored: pd.DataFrame, training: Sequence[pd.DataFrame]) -> sparse.csr_array:
    """The scored proteins by the training networks' proteins, one network after another: 1 for a match.

    A match may pass through the other training networks: one that knows both a gene's id and its symbol
    joins a network of ids to a network of symbols.
    """
    tables = [scored, *training]
    network = np.repeat(np.arange(len(tables)), [len(table) for table in tables])
    first = np.searchsorted(network, np.arange(len(tables)))
    names = [_names(table).assign(first=start) for table, start in zip(tables, first, strict=True)]
    pairs = pd.concat(names).eval("protein = protein + first")
    bears, _ = incidence(pairs, "name", len(network))
    linked = (bears @ bears.T).tocoo()
    across = network[linked.row] != network[linked.col]
    step = sparse.csr_array(
        (linked.data[across], (linked.row[across], linked.col[across])), shape=linked.shape
    )
    reached = step[: len(scored)]
    for _ in training[1:]:
        reached = (reached + reached @ step).sign()
    return reached[:, len(scored) :].sign()
