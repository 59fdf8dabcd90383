"""Which proteins a network has and what they are called, from its interactions, aliases and proteome."""

from __future__ import annotations

import numpy as np
import pandas as pd

from ppi.loader import matching, names, network, strings
from ppi.loader.entries import Entries
from ppi.loader.matching import Genes, Proteins
from ppi.loader.names import AMBIGUOUS, ELSEWHERE, Directory, Layer, Names


def _orient(entries: Entries, ids: pd.Series) -> None:
    """Of two columns of names, take the one that better matches the network as the ids."""
    frame, directory = entries.frame, Directory.of(ids)
    entries.drop(frame["other"] == "", "no other name")
    pairs = entries.kept("protein", "other").drop_duplicates()
    first, second = (directory.find(strings.arrow(pairs[side]))[1] for side in pairs)
    if ((first >= 0) & (second >= 0) & (first != second)).sum() > max(0.5 * len(pairs), 3):
        raise entries.table.error(
            "both columns hold the network's proteins, so these are no aliases. Check the path."
        )
    if len(np.unique(second[second >= 0])) > len(np.unique(first[first >= 0])):
        frame["protein"], frame["other"] = frame["other"], frame["protein"]
    one_each = not entries.kept("protein", "other").drop_duplicates()["protein"].duplicated().any()
    frame["symbol" if one_each else "synonyms"] = frame.pop("other")


def _same_genes(ids: pd.Series, files: list[Genes]) -> np.ndarray:
    """For each name, the position of the name that stands for its gene.

    A synonym never joins two proteins: in a network newer than the alias file it may be a new symbol.
    """
    spelt = strings.arrow(ids)
    # Letter case tells symbols apart (the fly has both dl and Dl), but never systematic ids.
    bare = strings.series(names.fold(spelt)).where(
        ids.str.contains(r"[A-Za-z].*\d{3}"), strings.series(names.without_taxon(spelt))
    )
    if len(set(strings.extract(ids, r"^(?P<x>\d+)\.[A-Za-z]").unique()) - {""}) > 1:
        bare = ids
    leader = pd.Series(np.arange(len(ids))).groupby(bare).transform("first").to_numpy(copy=True)
    for genes in files:
        rank, gene = Directory((Layer(genes.names, np.arange(genes.names.count)),)).find(spelt)
        found = pd.DataFrame({"gene": gene, "rank": rank, "leader": leader})
        found = found[(gene >= 0) & (rank <= names.LOOSEST_OFFICIAL)].sort_values("rank", kind="stable")
        moved = np.arange(len(ids))
        moved[found["leader"]] = found.groupby("gene")["leader"].transform("first")
        leader = moved[leader]
    return leader


def _layer(known: Names, protein: np.ndarray) -> Layer:
    return Layer(known, np.where((protein >= 0) | (protein == AMBIGUOUS), protein, ELSEWHERE))


def _linked(base: Directory, files: list[Genes]) -> tuple[Directory, list[np.ndarray]]:
    """Link each file's genes to proteins. One file may be the bridge that another needs, in any order."""
    layers: dict[int, Layer] = {}
    found = [np.zeros(0, int)] * len(files)
    for _ in range(min(len(files), 3)):
        before = list(found)
        for i, genes in enumerate(files):
            found[i] = base.plus(*(layer for j, layer in layers.items() if j != i)).link(genes.names)
            if not np.array_equal(found[i], before[i]):
                layers[i] = _layer(genes.names, found[i])
        if all(map(np.array_equal, before, found)):
            break
    return base.plus(*layers.values()), found


def _base(interactions: Entries, ids: pd.Series, present: np.ndarray) -> Proteins:
    proteins = Proteins(ids, present, Directory.of(ids))
    if (records := network.own_names(interactions)) is not None:
        position = records["position"].to_numpy()
        known = Names.of(records, position, len(ids))
        # The file names only the network's genes, so a synonym may be the symbol of a gene that it lacks.
        # A long number marks those that are really ids.
        safe = (known.kind != names.SYNONYM) | strings.series(known.name).str.contains(r"\d{4}").to_numpy()
        own = Layer(known.where(safe), np.arange(len(ids)))
        proteins.directory = proteins.directory.plus(own)
        proteins.learn(records, position)
    return proteins


def _move(interactions: Entries, ids: pd.Series, present: np.ndarray) -> tuple[pd.Series, np.ndarray]:
    """Renumber the proteins in the order of their ids. Those with one id become one."""
    position, unique = pd.factorize(ids, sort=True)
    network.renumber(interactions, position)
    return pd.Series(unique), np.bincount(position, present) > 0


def identify(
    interactions: Entries,
    ids: pd.Series,
    present: np.ndarray,
    aliases: list[Entries],
    proteomes: list[Entries],
) -> Proteins:
    """The proteins, sorted by id, with a directory of their names."""
    for entries in aliases:
        if "other" in entries.frame:
            _orient(entries, ids)
    inputs = aliases + proteomes
    files = [Genes.of(entries.frame, entries.live) for entries in inputs]
    if not interactions.source.settings.get("exact"):
        leader = _same_genes(ids, files[: len(aliases)])
        if len(moved := np.flatnonzero(leader != np.arange(len(ids)))):
            examples = ", ".join(f"{ids[i]} into {ids[leader[i]]}" for i in moved[:10])
            interactions.table.note(
                f"{len(moved):,} names were merged with another name of their gene: {examples}"
            )
            ids, present = _move(interactions, ids.take(leader), present)
    if len(twins := ids[ids.str.lower().duplicated(keep=False)]):
        examples = ", ".join(twins.iloc[twins.str.lower().argsort(kind="stable")].head(10))
        interactions.table.note(
            f"{len(twins):,} names differ only in letter case, and stay separate proteins unless --aliases "
            f"joins them: {examples}"
        )
    for entries, genes in zip(proteomes, files[len(aliases) :], strict=True):
        ids, present = _add_proteome(
            entries, genes, interactions, _base(interactions, ids, present), files[: len(aliases)]
        )

    proteins = _base(interactions, ids, present)
    proteins.directory, found = _linked(proteins.directory, files)
    for entries, genes, protein in zip(inputs, files, found, strict=True):
        matching.settle(entries, genes, protein, proteins)
        entries.merge_repeats(*(column for column in matching.NAME_COLUMNS if column in entries.frame))
        proteins.learn(genes.records, protein[genes.of_record])
    return proteins


def _add_proteome(
    entries: Entries, genes: Genes, interactions: Entries, proteins: Proteins, aliases: list[Genes]
) -> tuple[pd.Series, np.ndarray]:
    protein = _linked(proteins.directory, aliases)[0].link(genes.names)
    listed = np.isin(np.arange(len(protein)), genes.of_entry[entries.live])
    covered = np.unique(protein[protein >= 0])
    # A proteome in other identifiers would add every protein a second time.
    if len(covered) < 0.5 * min(len(proteins.ids), listed.sum()) and (protein == names.UNKNOWN).any():
        strangers = genes.main[listed & (protein < 0)]
        if not len(covered) or matching.unlike(strangers, proteins):
            raise matching.wrong_identifiers(entries, len(covered), int(listed.sum()), strangers, proteins)
    new = genes.main[listed & (protein < 0) & (protein != AMBIGUOUS) & ~names.looks_like_date(genes.main)]
    new = new[new.str.len() <= network.LONGEST_NAME]
    present = proteins.present.copy()
    present[covered] = True
    entries.table.note(
        f"{len(new) + present.sum() - proteins.present.sum():,} proteins without interactions were added"
    )
    return _move(interactions, pd.concat([proteins.ids, new]), np.append(present, np.ones(len(new), bool)))


def learn_from_annotations(entries: Entries, proteins: Proteins) -> None:
    """Match an annotation file, and let its ids and symbols name the proteins in the other files too.

    Its synonyms serve only its own rows: it lists annotated genes alone, so it cannot show that a synonym
    is not the symbol of some other gene.
    """
    genes = Genes.of(entries.frame, entries.live)
    protein = matching.locate(entries, genes, proteins)
    matching.settle(entries, genes, protein, proteins)
    if len(genes.records.columns) > 1:
        official = genes.names.where(genes.names.kind != names.SYNONYM)
        sure = (protein < 0) | (proteins.directory.link(official) == protein)
        proteins.directory = proteins.directory.plus(_layer(official.where(sure[official.gene]), protein))
        proteins.learn(genes.records, protein[genes.of_record])
