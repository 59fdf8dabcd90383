"""The first published figures, from the public files through the database."""

import numpy as np
import pandas as pd
import pytest

import ppi

HITS = {
    "YDIP": [74, 135, 205, 262, 308, 361],
    "YMIPS": [75, 145, 199, 248, 305, 343],
    "YMBD": [65, 120, 176, 231, 275, 315],
    "YHQ": [14, 90, 169, 241, 296, 348],
}


def agree_with_the_authors(ours, authors, yeast, name):
    """They print six digits, and their bc strays from the exact value in the last of them.

    Their idc is what results if the very last name of the complexes file is counted twice.
    """
    *mates, last = (yeast / "complexes.txt").read_text().splitlines()[-1].split()
    partners = ppi.query(
        "MATCH (:Protein {network: $name, id: $last})-[:INTERACTS_WITH]-(q) WHERE q.id IN $mates RETURN q.id",
        {"name": name, "last": last, "mates": mates},
    )["q.id"].tolist()
    theirs = ours["idc"].copy()
    theirs[partners] += 1
    theirs[last] += len(partners)
    np.testing.assert_allclose(theirs, authors["IDC"])
    np.testing.assert_allclose(ours[["den1", "den2"]], authors[["DEN_1", "DEN_2"]], rtol=5e-6)
    np.testing.assert_allclose(ours["bc"], authors["BC"], rtol=1.5e-5)
    np.testing.assert_allclose(ours["lbcc"] * (theirs / ours["idc"]) ** 3, authors["LBCC"], rtol=1.5e-5)


@pytest.mark.parametrize("network", HITS)
def test_lbcc_gives_the_published_hits_and_the_authors_values(data, name, network):
    yeast = data / "yeast"
    ppi.load(
        yeast / f"{network}.txt",
        name=name,
        complexes=yeast / "complexes.txt",
        essential=yeast / "essential.txt",
    )
    ranking = ppi.score(name, ["lbcc", "den1", "den2", "bc", "idc"])
    assert ranking["essential"].fillna(False).cumsum()[99:600:100].tolist() == HITS[network]
    if network == "YDIP":
        sizes = ppi.list_networks().set_index("name").loc[name, ["proteins", "interactions", "essentials"]]
        assert sizes.tolist() == [5093, 24743, 1167]
        authors = pd.read_csv(yeast / "lbcc_authors_YDIP.tsv", sep="\t", index_col="name").sort_index()
        ours = ranking.sort_values("id").assign(idc=lambda table: table["idc"].clip(0.001))
        assert ours["id"].tolist() == authors.index.tolist()
        agree_with_the_authors(ours.set_index("id"), authors, yeast, name)
