"""GO annotations as matrices whose columns follow ``Tables.go_terms``."""

from collections.abc import Collection

import numpy as np
import pandas as pd
from scipy import sparse

from ppi.tables import Tables


def _term_index(tables: Tables) -> pd.Index:
    assert tables.go_terms is not None
    return pd.Index(tables.go_terms["id"])


def parents(tables: Tables) -> sparse.csr_array:
    """Terms by terms: 1 where the column is a direct parent of the row, by ``is_a`` or ``part_of``."""
    terms = _term_index(tables)
    shape = (len(terms), len(terms))
    if tables.go_links is None:
        return sparse.csr_array(shape)
    ends = tuple(terms.get_indexer(tables.go_links[end]) for end in ("child", "parent"))
    return sparse.csr_array((np.ones(len(tables.go_links)), ends), shape=shape).sign()


def ancestors(tables: Tables) -> sparse.csr_array:
    """Terms by terms: 1 where the column is the row itself or one of its ancestors."""
    step = parents(tables)
    reach = (step + sparse.eye_array(step.shape[0], format="csr")).sign()
    while (wider := (reach @ reach).sign()).nnz > reach.nnz:
        reach = wider
    return reach


def annotated(tables: Tables, *, without: Collection[str] = ()) -> sparse.csr_array:
    """Proteins by terms: the direct annotations, less those whose only evidence is in ``without``."""
    rows, terms = tables.annotations, _term_index(tables)
    assert rows is not None
    usable = [codes for codes in rows["evidence"].unique() if set(codes.split("|")) - set(without)]
    rows = rows[rows["evidence"].isin(usable)]
    entries = (np.ones(len(rows)), (rows["protein"].to_numpy(), terms.get_indexer(rows["term"])))
    return sparse.csr_array(entries, shape=(len(tables.proteins), len(terms)))
