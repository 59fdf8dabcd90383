"""From matched entries to the tables of complexes, orthologs, locations, expression and sequences.

Each function takes the files of one role. Its table refers to proteins by their ``position``.
"""

from __future__ import annotations

import numpy as np
import pandas as pd

from ppi.loader import matching, strings
from ppi.loader.entries import Entries
from ppi.loader.formats.complexes import MEMBER_SEPARATOR
from ppi.loader.matching import Genes, Proteins

_STRAY_MATCHES = 0.05


def pairs(files: list[Entries], column: str, *more: str) -> pd.DataFrame:
    """The distinct pairs of ``column`` and position in the files that have that column."""
    parts = [pd.DataFrame({column: pd.Series(dtype="str"), "position": pd.Series(dtype=int)})]
    for entries in files:
        if column in entries.frame:
            entries.merge_repeats(column, "position")
            parts.append(entries.kept(column, "position", *more))
    table = pd.concat(parts).drop_duplicates([column, "position"])
    return table[table[column] != ""]


def _found(names: pd.Series, proteins: Proteins) -> np.ndarray:
    return proteins.directory.find(strings.arrow(names))[1] != -1


def name_complexes(entries: Entries, proteins: Proteins) -> pd.DataFrame:
    """Lines of names as memberships. A column that holds no proteins names the complexes."""
    cells = entries.frame
    cells["column"] -= cells["column"].min()
    members = strings.explode(cells.assign(cell=cells.index), MEMBER_SEPARATOR, "protein")
    members = members[members["protein"] != ""].reset_index(drop=True)
    members["found"] = _found(members["protein"], proteins)
    listing = (members.groupby("cell")["found"].mean() > 0.5).groupby(cells["column"]).mean()
    empty = listing.index[listing < _STRAY_MATCHES * listing.max()].tolist()
    # A name comes first or, in pairs, second. GMT follows it with a description.
    naming = [
        column for column in empty if column == 0 or (column == 1 and (0 in empty or len(listing) == 2))
    ]
    is_name = cells["column"].isin(naming[:1])
    members = members[~members["column"].isin(naming)].reset_index(drop=True)
    if is_name.any():
        entries.table.note(f"column {naming[0] + 1} holds no proteins, so it names the complexes")
        name = cells[is_name].set_index("line")["protein"].reindex(members["line"], fill_value="").array
        return members.assign(complex=name, name=name)
    # Numbered in the order of their members, so that the order of the lines does not matter.
    ordered = members[members["found"]].sort_values(["line", "protein"])
    row, lines = pd.factorize(ordered["line"])
    listed = (
        strings.join_groups(row, ordered["protein"], len(lines), " ")
        .set_axis(lines)
        .sort_values(kind="stable")
    )
    width = len(str(len(listed)))
    number = pd.Series([f"C{i:0{width}}" for i in range(1, len(listed) + 1)], listed.index, "str")
    entries.table.note("each line is one complex")
    return members.assign(complex=number.reindex(members["line"], fill_value="C0").array, name="")


def complexes(files: list[Entries], proteins: Proteins) -> pd.DataFrame:
    """complex, position, name. With several files, a complex's id starts with its file's number."""
    for number, entries in enumerate(files, 1):
        if "complex" not in entries.frame:
            entries.replace(name_complexes(entries, proteins))
        entries.drop(entries.frame["complex"] == "", "no complex named")
        matching.match(entries, proteins)
        if len(files) > 1:
            entries.frame["complex"] = f"{number}:" + entries.frame["complex"]
    table = pairs(files, "complex", "name")
    name = table["complex"].map(
        table.sort_values("name").drop_duplicates("complex").set_index("complex")["name"]
    )
    return table.assign(name=name.where(name != ""))


def _own_species(entries: Entries, proteins: Proteins) -> str:
    frame, source = entries.frame, entries.source
    species = frame["species"].unique().tolist()
    listed = ", ".join(map(repr, species[:10]))
    if (chosen := source.settings.get("organism")) is not None:
        fitting = [name for name in species if name == str(chosen)] or [
            name for name in species if str(chosen) in name
        ]
        if len(fitting) != 1:
            raise source.error(f"the setting organism must name one of the file's organisms: {listed}.")
        return fitting[0]
    genes = Genes.of(frame)
    hit = matching.locate(entries, genes, proteins)[genes.of_entry] >= 0
    share = pd.Series(hit).groupby(frame["species"]).mean().sort_values(ascending=False)
    if len(share) > 1 and share.iloc[1] > 0.5 * share.iloc[0]:
        raise source.error(
            f"the network's names occur in several of its organisms ({listed}). "
            f"Say which is yours with {source.remedy('organism', 'NAME')}."
        )
    return str(share.index[0])


def _from_groups(entries: Entries, proteins: Proteins) -> pd.DataFrame:
    """Each of the network's own proteins, with each other organism that has a member in its group."""
    frame = entries.frame[entries.live]
    own = _own_species(entries, proteins)
    entries.table.note(f"the network's own organism is {own!r}")
    others = frame.loc[frame["species"] != own, ["group", "species"]].drop_duplicates()
    ours = frame[frame["species"] == own].drop(columns="species")
    table = ours.merge(others.rename(columns={"species": "reference"}), how="left", on="group")
    return table.assign(reference=table["reference"].fillna(""))


def orthologs(files: list[Entries], proteins: Proteins) -> tuple[pd.DataFrame, pd.Series]:
    """Pairs of reference organism and position, and each protein's count.

    A count that a file states comes first. Any other is the number of organisms in the pairs.
    """
    counts = []
    for entries in files:
        if "group" in entries.frame:
            entries.replace(_from_groups(entries, proteins), "no protein of the network's organism")
        elif "reference" in entries.frame and not entries.frame["reference"].str.fullmatch(r"\d*").all():
            _refuse_proteins_in(entries, "reference", "organisms", proteins)
        matching.match(entries, proteins)
        if "count" in entries.frame:
            counts.append(one_value_each(entries, "count"))
    table = pairs(files, "reference")
    listed = [entries.kept("position")["position"] for entries in files if "reference" in entries.frame]
    if listed:
        counts.append(table["position"].value_counts().reindex(pd.concat(listed).unique(), fill_value=0))
    return table.rename(columns={"reference": "organism"}), first_of(counts).astype("Int64")


def first_of(values: list[pd.Series]) -> pd.Series:
    """For each position, the value of the first Series that has one."""
    together = pd.concat(values)
    return together[~together.index.duplicated()]


def one_value_each(entries: Entries, column: str) -> pd.Series:
    """A number for each position. Two different numbers for one protein are an error."""
    entries.merge_repeats("position", column)
    rows = entries.kept("line", "protein", "position", column)
    if len(clash := rows[rows["position"].duplicated()]):
        earlier = rows[rows["position"] == clash["position"].iloc[0]].iloc[0]
        raise entries.source.error(
            f"{clash['protein'].iloc[0]!r} has the {column} {clash[column].iloc[0]:g}, but line "
            f"{earlier['line']} gives the same protein {earlier[column]:g}. Keep one of the two rows.",
            clash["line"].iloc[0],
        )
    return rows.set_index("position")[column]


def expression(entries: Entries, proteins: Proteins) -> pd.DataFrame:
    """Positions by samples. The rows of one protein, such as several probes, are averaged."""
    samples = [column for column in entries.frame if isinstance(column, int)]
    matching.match(entries, proteins)
    rows = entries.frame.loc[entries.live, ["position", *samples]]
    entries.merge_repeats("position")
    entries.table.note(f"{len(samples):,} samples; the rows of one protein are averaged")
    # Sorted first, so that the rounding of a mean does not depend on the order of the rows.
    repeated = rows["position"].duplicated(keep=False)
    return pd.concat([rows[~repeated], rows[repeated].sort_values(samples[:20])]).groupby("position").mean()


def sequences(files: list[Entries], proteins: Proteins) -> pd.Series:
    """Each position's sequence: the longest, where a protein has several."""
    found = []
    for entries in files:
        entries.drop(entries.frame["sequence"] == "", "no sequence")
        matching.match(entries, proteins)
        rows = entries.kept("position", "sequence")
        found.append(
            rows.assign(shortness=-rows["sequence"].str.len()).sort_values(["shortness", "sequence"])
        )
        entries.merge_repeats("position")
    return first_of([rows.set_index("position")["sequence"] for rows in found])


def _refuse_proteins_in(entries: Entries, column: str, what: str, proteins: Proteins) -> None:
    values = entries.frame[column].drop_duplicates()
    if len(values) > 1 and (proteins.directory.find(strings.arrow(values))[1] >= 0).mean() > 0.5:
        raise entries.table.error(
            f"the network's proteins stand where {what} are expected, as in {values.iloc[0][:40]!r}. "
            f"Check the path, or use {entries.source.remedy('columns', '2,1')}."
        )


def locations(files: list[Entries], proteins: Proteins) -> pd.DataFrame:
    """location and position. Spellings that differ only in letter case are one location."""
    for entries in files:
        _refuse_proteins_in(entries, "location", "locations", proteins)
        matching.match(entries, proteins)
    spellings = pd.concat([entries.frame["location"] for entries in files]).value_counts().sort_index()
    usual = spellings.groupby(spellings.index.str.lower()).idxmax()
    for entries in files:
        entries.frame["location"] = entries.frame["location"].str.lower().map(usual)
    return pairs(files, "location")
