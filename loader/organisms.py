"""Keeping to one organism."""

from collections import Counter

import numpy as np
import pandas as pd

from ppi.loader.entries import Entries
from ppi.loader.formats.declaration import OTHER_ORGANISM

CLEAR_MAJORITY = 0.75
# NCBI taxon ids, each with the strains and the names under which databases list the species.
_SPECIES = {
    9606: ("human", "homo sapiens"),
    10090: ("mouse", "mus musculus"),
    10116: ("rat", "rattus norvegicus"),
    9913: ("bovine", "bos taurus"),
    9823: ("pig", "sus scrofa"),
    9986: ("rabbit", "oryctolagus cuniculus"),
    9615: ("dog", "canis lupus"),
    7955: ("zebrafish", "danio rerio"),
    7227: ("drosophila melanogaster",),
    6239: ("caenorhabditis elegans",),
    3702: ("arabidopsis thaliana",),
    4932: ("559292", "saccharomyces cerevisiae"),
    4896: ("284812", "schizosaccharomyces pombe"),
    5476: ("237561", "candida albicans"),
    5833: ("36329", "plasmodium falciparum"),
    562: ("83333", "511145", "316407", "escherichia coli"),
    1423: ("224308", "bacillus subtilis"),
    1773: ("83332", "mycobacterium tuberculosis"),
    287: ("208964", "pseudomonas aeruginosa"),
}
_KNOWN_AS = {name: str(taxon) for taxon, others in _SPECIES.items() for name in (str(taxon), *others)}


def species(organism: str | int) -> str:
    """One key for all the names and laboratory strains of a species. "" where none is given."""
    name = str(organism).strip().lower().removeprefix("taxon:").removeprefix("taxid:")
    # MITAB writes -3 for an unknown source, and -2 for a synthetic molecule, which is no organism's.
    return "" if name in ("-", "-3") else _KNOWN_AS.get(" ".join(name.split()[:2]), name)


def _keys(entries: Entries) -> tuple[list[np.ndarray], list[str], Counter[str]]:
    """For each column of organisms, a code for each entry (-1 for none); the codes' keys; their spellings."""
    codes, keys, spellings = [], {"": -1}, Counter[str]()
    for column in ("organism", "organism_a", "organism_b"):
        if column in entries.frame:
            found, values = pd.factorize(entries.frame[column])
            codes.append(
                np.array([keys.setdefault(species(v), len(keys) - 1) for v in values], np.int32)[found]
            )
            spellings.update(dict(zip(values, np.bincount(found).tolist(), strict=True)))
    return codes, list(keys)[1:], spellings


def _counts(entries: Entries, codes: list[np.ndarray], keys: list[str]) -> Counter[str]:
    """The rows that belong to each organism alone."""
    first, last = (np.where(codes[i] < 0, codes[~i], codes[i]) for i in (0, -1))
    own = first[entries.live & (first == last) & (first >= 0)]
    return +Counter(dict(zip(keys, np.bincount(own, minlength=len(keys)).tolist(), strict=True)))


def keep_one(entries: Entries, taxon: int | None, *, keep_others: bool = False) -> int | None:
    """Drop the entries of other organisms than ``taxon``, or than the file's clear majority.

    Returns the taxon of those that stay, if it is known.
    """
    codes, keys, spellings = _keys(entries)
    source, chosen = entries.source, entries.source.settings.get("organism", taxon)
    if not keys or not entries.live.any():
        return taxon
    counts = _counts(entries, codes, keys)
    spelt = {species(name): name for name, _ in reversed(spellings.most_common())}
    listed = ", ".join(f"{spelt[key][:60]!r} ({count:,})" for key, count in counts.most_common(8))
    listed = listed or "only mixed pairs"
    largest, most = counts.most_common(1)[0] if counts else ("", 0)
    if chosen is None:
        if not most or most < CLEAR_MAJORITY * counts.total():
            if keep_others:
                return None
            raise source.error(
                f"it mixes organisms, with no clear majority: {listed}. Choose one with --taxon ID."
            )
        wanted = largest
    elif (wanted := species(chosen)) not in keys:
        # A strain's id cannot be told from another species' without NCBI's whole taxonomy.
        unrelated = wanted in _KNOWN_AS and largest in _KNOWN_AS
        if len(keys) > 1 or unrelated or source.role == "interactions" or "organism" in source.settings:
            raise source.error(
                f"it has nothing for organism {chosen}, but has {listed}. Correct --taxon, "
                f"or choose the file's organism with {source.remedy('organism', 'NAME')}."
            )
        entries.table.note(f"its only organism, {keys[0]}, was taken for the network's taxon {chosen}")
        return taxon
    if not keep_others:
        entries.drop(
            np.any([(each >= 0) & (each != keys.index(wanted)) for each in codes], axis=0), OTHER_ORGANISM
        )
    if len(keys) > 1:
        entries.table.note(f"organism {spelt[wanted]} was chosen from: {listed}")
    found = next((int(name) for name in (spelt[wanted], wanted) if name.isdecimal() and len(name) < 10), None)
    return taxon or found
