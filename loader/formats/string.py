"""STRING's bulk files of links, and the exports of its web site and API."""

import numpy as np
import pandas as pd

from ppi.loader import strings
from ppi.loader.formats.declaration import Format
from ppi.loader.rows import Rows

# Each channel with its headings in the bulk files, the web export and the API.
CHANNELS = {
    "neighborhood": "neighborhood(transferred|onchromosome)?|nscore",
    "fusion": "(gene)?fusion|fscore",
    "cooccurrence": "(phylogenetic)?cooccurr?ence|pscore",
    "coexpression": "coexpression(transferred)?|ascore",
    "experiments": "experiment(al|s|stransferred|allydeterminedinteraction)|escore",
    "database": "database(transferred|annotated)?|dscore",
    "textmining": "(automated)?textmining(transferred)?|tscore",
}
PRIOR = 0.041


def _recombined(rows: Rows, without: tuple[str, ...], scale: float) -> np.ndarray:
    """STRING's combined score: the channels as independent evidence, with the prior counted once.

    1 - (1 - p) * product(1 - (s - p) / (1 - p)), for the prior p (von Mering et al. 2005).
    """
    table = rows.table
    if absent := [channel for channel in without if not table.find(CHANNELS[channel])]:
        raise table.error(
            f"--drop-channel needs a column for {absent[0]}, which this file lacks. "
            "Use STRING's links.detailed or links.full file."
        )
    doubt = np.ones(len(rows))
    for channel in [channel for channel in CHANNELS if channel not in without]:
        for column in table.find(CHANNELS[channel]):
            score = np.nan_to_num(rows.numbers(rows[column], f"{channel} score").to_numpy()) / scale
            doubt *= 1 - (np.clip(score, PRIOR, 1) - PRIOR) / (1 - PRIOR)
    table.note(f"the score was recombined without {', '.join(without)}")
    # STRING gives three decimals. With no evidence left there is no link, rather than one at the prior.
    return np.where(doubt < 1, np.round(1 - doubt * (1 - PRIOR), 3), 0) * scale


def _links(rows: Rows, frame: pd.DataFrame, scale: float) -> pd.DataFrame:
    table = rows.table
    frame["confidence"] = rows.numbers(rows["combinedscore|score"], "confidence")
    if table.without_channels:
        frame["confidence"] = _recombined(rows, table.without_channels, scale)
        frame["dropped"] = strings.reasons(rows.index, {"no other channel": frame["confidence"] == 0})
    # The three-column files of the two networks differ only in their names.
    has_channels = bool(table.find(CHANNELS["database"]))
    named_physical = "physical" in f"{table.source.path and table.source.path.name} {table.text.part}"
    physical = named_physical or (has_channels and not table.find(CHANNELS["coexpression"]))
    table.note(
        "physical links" if physical else "functional links, which need not be physical: marked as such"
    )
    return frame.assign(functional=not physical)


def _bulk(rows: Rows) -> pd.DataFrame:
    return _links(rows, pd.DataFrame({"a": rows["protein1"], "b": rows["protein2"]}), 1000)


def _export(rows: Rows) -> pd.DataFrame:
    frame = pd.DataFrame(index=rows.index)
    for side, number in (("a", 1), ("b", 2)):
        symbol = rows[f"node{number}|preferredname{side}"]
        frame[side] = strings.first_filled(rows[f"node{number}(string|external)id|stringid{side}"], symbol)
        frame[f"{side}_symbol"] = symbol
    return _links(rows, frame.assign(organism_a=rows["ncbitaxonid"]), 1)


FORMATS = (
    Format(
        "string",
        "STRING links",
        ("interactions",),
        _bulk,
        header=("protein1", "protein2", "combinedscore"),
        row=r"\d+\.\S+\t.*\t\d+$|.*\t\d{3}$",
        streamed=True,
        scale=1000,
        min_confidence=0.7,
    ),
    Format(
        "string-export",
        "an export of STRING's web site or API",
        ("interactions",),
        _export,
        header=(
            "node1|preferrednamea",
            "node1(string|external)id|stringida|automatedtextmining",
            "(combined)?score",
        ),
        streamed=True,
        scale=1,
    ),
)
