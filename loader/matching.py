"""Matching the entries of a file to the proteins of a network, and saying what could not be matched."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from ppi.errors import InputError
from ppi.loader import layout, names, strings
from ppi.loader.entries import Entries
from ppi.loader.names import AMBIGUOUS, Directory, Names

NAME_COLUMNS = ("protein", "ids", "symbol", "synonyms")
MATCHED = "matched"
NOT_FOUND, UNCLEAR, DATE, CUT = (
    "not in the network",
    "ambiguous name",
    "name turned into a date",
    "protein lost to the cut-off",
)
SHORT_LIST = 100
_FEW = 0.2


@dataclass
class Proteins:
    """The proteins that names can lead to.

    Attributes:
        present: false for one that only the confidence cut-off keeps out of the network.
        symbols, descriptions: what each file says, by position. The first file to speak wins.
    """

    ids: pd.Series
    present: np.ndarray
    directory: Directory
    symbols: list[pd.Series] = field(default_factory=list)
    descriptions: list[pd.Series] = field(default_factory=list)

    @classmethod
    def stored(cls, proteins: pd.DataFrame) -> Proteins:
        """The proteins of a loaded network, whose aliases are known to be unambiguous."""
        ids = proteins["id"].astype("str").reset_index(drop=True)
        other = proteins.reindex(columns=["symbol", "aliases"]).reset_index(drop=True)
        listed = pd.concat([other["symbol"], other["aliases"].explode()]).dropna().astype("str")
        known = Names(
            strings.arrow(listed), np.full(len(listed), names.SYMBOL), listed.index.to_numpy(int), len(ids)
        )
        directory = Directory.of(ids).plus(names.Layer(known, np.arange(len(ids))))
        return cls(ids, np.ones(len(ids), bool), directory)

    @cached_property
    def shapes(self) -> set[str]:
        """The patterns that the network's ids commonly have."""
        counts = Counter(map(layout.shape, self.ids.iloc[:: len(self.ids) // 1000 + 1]))
        return {shape for shape, count in counts.items() if count >= 0.01 * counts.total()}

    def learn(self, records: pd.DataFrame, protein: np.ndarray) -> None:
        """Take symbols and descriptions from a file, where it gives a protein only one symbol."""
        for column, found in (("symbol", self.symbols), ("description", self.descriptions)):
            if column in records:
                said = pd.DataFrame({"protein": protein, "text": records[column].array})
                said = said[(protein >= 0) & (said["text"] != "")].drop_duplicates().sort_values("text")
                said = said.drop_duplicates("protein", keep=False if column == "symbol" else "first")
                found.append(said.set_index("protein")["text"])


@dataclass
class Genes:
    """The genes of a file. Entries that share their main name are one gene.

    Attributes:
        of_entry: each entry's gene.
        main: each gene's main name.
        records: the distinct rows of names, and ``of_record`` their genes.
    """

    of_entry: np.ndarray
    main: pd.Series
    records: pd.DataFrame
    of_record: np.ndarray
    names: Names

    @classmethod
    def of(cls, frame: pd.DataFrame, usable: np.ndarray | None = None) -> Genes:
        """Gather the names of the usable entries."""
        of_entry, main = pd.factorize(frame["protein"])
        columns = [column for column in (*NAME_COLUMNS, "description") if column in frame]
        rows = np.arange(len(frame)) if usable is None else np.flatnonzero(usable)
        keys = {column: pd.factorize(frame[column])[0][rows] for column in columns[1:]}
        rows = rows[~pd.DataFrame({"gene": of_entry[rows], **keys}).duplicated().to_numpy()]
        records, gene = frame[columns].take(rows), of_entry[rows]
        return cls(of_entry, pd.Series(main), records, gene, Names.of(records, gene, len(main)))


def fates(given: pd.Series, protein: np.ndarray, proteins: Proteins) -> pd.Series:
    """For each name, MATCHED or why it is not."""
    cases = {
        MATCHED: (protein >= 0) & proteins.present[protein.clip(0)],
        CUT: protein >= 0,
        DATE: names.looks_like_date(given),
        UNCLEAR: protein == AMBIGUOUS,
        NOT_FOUND: np.ones(len(given), bool),
    }
    return strings.reasons(given.index, cases)


def locate(entries: Entries, genes: Genes, proteins: Proteins) -> np.ndarray:
    """Each gene's protein, or a negative number."""
    if entries.source.settings.get("exact"):
        return strings.positions(genes.main, proteins.ids)
    return proteins.directory.link(genes.names, compete=len(genes.records.columns) > 1)


def match(entries: Entries, proteins: Proteins, *, insist: bool = True) -> Genes:
    """Give each entry the ``position`` of its protein, and drop those that have none.

    Args:
        insist: refuse a file whose names are of another kind than the network's.
    """
    genes = Genes.of(entries.frame, entries.live)
    settle(entries, genes, locate(entries, genes, proteins), proteins, insist=insist)
    return genes


def settle(
    entries: Entries, genes: Genes, protein: np.ndarray, proteins: Proteins, *, insist: bool = True
) -> None:
    """Record the protein of each gene in the entries and in their audit."""
    asked = np.unique(genes.of_entry[entries.live])
    if not len(asked):
        raise nothing_left(entries)
    shown = genes.main.copy()
    if "symbol" in genes.records:  # A number says less to the reader than the symbol beside it.
        symbols = pd.Series(genes.records["symbol"].array, genes.of_record)
        symbols = symbols[(symbols != "") & ~symbols.index.duplicated()].reindex(shown.index)
        shown = shown.where(symbols.isna() | (symbols == shown), shown + " (" + symbols + ")")
    fate = fates(genes.main, protein, proteins)
    for reason in (CUT, DATE, UNCLEAR, NOT_FOUND):
        entries.drop((fate == reason).to_numpy()[genes.of_entry], reason)
    entries.frame["position"] = protein[genes.of_entry]
    fate, shown = fate.take(asked), shown.take(asked)
    covered = np.unique(protein[asked][fate == MATCHED])
    entries.facts["names"] = {"read": len(asked), MATCHED: int((fate == MATCHED).sum())}
    entries.facts["unmatched"] = {
        reason: {
            "count": len(group),
            "examples": group.head(20 if reason in (DATE, UNCLEAR) else 5).str.slice(0, 60).tolist(),
        }
        for reason, group in shown[fate != MATCHED].groupby(fate)
    }
    entries.facts["uncovered"] = int(proteins.present.sum()) - len(covered)
    if len(asked) <= SHORT_LIST and entries.source.role in ("essential", "nonessential"):
        ids = proteins.ids.to_numpy()[protein[asked].clip(0)]
        entries.facts["fates"] = {
            name: f"matched {id}" if said == MATCHED else said
            for name, said, id in zip(shown, fate, ids, strict=True)
        }
    # Few matches are no fault where the other names look like the network's, as a genome-wide list's do.
    strangers = genes.main.take(asked)[protein[asked] == names.UNKNOWN]
    found = len(covered) + int((fate == CUT).sum())
    few = found < _FEW * min(len(asked), proteins.present.sum()) and 2 * len(strangers) > len(asked)
    if insist and (not found or (few and unlike(strangers, proteins))):
        raise wrong_identifiers(entries, len(covered), len(asked), shown[fate != MATCHED], proteins)


def unlike(given: pd.Series, proteins: Proteins) -> bool:
    """Whether few of the names have the pattern of the network's ids."""
    sample = given.iloc[:: len(given) // 1000 + 1]
    return sum(layout.shape(name) in proteins.shapes for name in sample) < _FEW * len(sample)


def wrong_identifiers(
    entries: Entries, matched: int, asked: int, missed: pd.Series, proteins: Proteins
) -> InputError:
    """The error for a file whose names are of another kind than the network's."""
    theirs, ours = (
        ", ".join(map(repr, side.head(4).str.slice(0, 40)))
        for side in (missed, proteins.ids[proteins.present])
    )
    return entries.source.error(
        f"{f'only {matched:,}' if matched else 'none'} of its {asked:,} names match the network. "
        f"The file has {theirs}; the network has {ours}. Check that both are for one organism, "
        "and give --aliases a file that links the two kinds of name."
    )


def nothing_left(entries: Entries) -> InputError:
    """The error for a file all of whose rows were dropped."""
    dropped = ", ".join(f"{reason}: {count:,}" for reason, count in entries.account()["dropped"].items())
    remedy = (
        "See --keep, --min-confidence and --taxon."
        if entries.source.role == "interactions"
        else "Check the file."
    )
    return entries.source.error(f"no row is left to load ({dropped}). {remedy}")
