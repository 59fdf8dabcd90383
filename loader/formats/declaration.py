"""What a format declares about itself, and the tidy tables that formats give.

A reader returns a DataFrame indexed by line number. A row of the file may give several entries.

==============  =================================================================================
kind            columns (those in brackets are optional)
==============  =================================================================================
interactions    a, b, [confidence, functional, organism_a, organism_b, a_ids, a_symbol, ...]
complexes       protein, complex, [name]; or protein, column for a line of names
orthologs       protein and one of: count; reference; group with species
locations       protein, location
annotations     protein, term, [evidence]
ontology        id, name, namespace, obsolete, and ``|`` lists: is_a, part_of, alt_id, replaced_by
labels          protein, [status]
aliases         protein; or protein, other where the file does not say which is the id
expression      protein, and a column of floats for each sample
sequences       protein, sequence
proteome        protein
scores          protein, score
==============  =================================================================================

Any table with ``protein`` may offer its other names in ``ids``, ``symbol`` and ``synonyms`` (the first and
last are ``|`` lists), a ``description`` and an ``organism``. Any may give the reason for leaving an entry
out in ``dropped``, which is "" for the others.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

# What `--keep` can restore, with the reason that the audit gives for dropping it.
OPTIONAL = {
    "genetic": "genetic interaction",
    "negative": "negative result",
    "protein-dna": "protein-DNA or protein-RNA interaction",
    "small-molecules": "small molecule",
    "complex-nodes": "complex pseudo-node",
    "other-organisms": "other organism",
}
GENETIC, NEGATIVE, NUCLEIC_ACID, SMALL_MOLECULE, COMPLEX_NODE, OTHER_ORGANISM = OPTIONAL.values()


@dataclass(frozen=True)
class Format:
    """One file format.

    It is recognised if all that it declares of ``start``, ``header`` and ``row`` hold. A format that
    declares none is the plain table of its kind, which is tried last.

    Attributes:
        name: for the ``format`` setting.
        kinds: the kinds of input that it can serve as.
        read: from `Rows` to a tidy table. For a format that is not made of rows, from the `Table`.
        start: a pattern for the start of the text.
        header: patterns for the names of columns, without case, spaces or punctuation.
        row: a pattern for most of the first rows, with tabs between their cells.
        unit: what the audit counts, if not rows.
        streamed: each row stands alone, so ``read`` can be given a part of the file at a time.
        scale: the value that stands for full confidence, if the format fixes it.
        min_confidence: the default cut-off.
        suffix: an ending of a file's name that settles the matter, where the content may not.
        distinctive: no other kind of input looks like it, so that it is refused when given as another.
    """

    name: str
    title: str
    kinds: tuple[str, ...]
    read: Callable[[Any], pd.DataFrame]
    start: str | None = None
    header: tuple[str, ...] = ()
    row: str | None = None
    unit: str = "rows"
    streamed: bool = False
    scale: float | None = None
    min_confidence: float | None = None
    suffix: str | None = None
    distinctive: bool = True
