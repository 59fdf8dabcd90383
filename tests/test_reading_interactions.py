"""The databases' own formats of interactions, and the defaults that apply to them."""

import pytest

from ppi import InputError
from tests import small_inputs
from tests.small_inputs import rows

read = small_inputs.read

BIOGRID = (
    "#BioGRID Interaction ID",
    *(
        f"{name} Interactor {side}"
        for name in ("Entrez Gene", "Systematic Name", "Official Symbol", "Synonyms", "Organism ID")
        for side in "AB"
    ),
    "Experimental System Type",
    "Score",
)
GENES = {
    1: (11, "YAL001C", "ONE1", "OLD1", 559292),
    2: (22, "YAL002W", "TWO2", "-", 559292),
    3: (33, "YAL003W", "TRI3", "-", 559292),
    9: (99, "RP1-9", "NINE", "-", 9606),
    8: (88, "-", "OCT8", "-", 9606),
}


def biogrid(*links):
    body = [
        (i, *(cell for pair in zip(GENES[a], GENES[b], strict=True) for cell in pair), kind, -0.3)
        for i, (a, b, kind) in enumerate(links)
    ]
    return rows(BIOGRID, *body)


def mitab(
    a, b, *, taxa=(9606, 9606), kind="MI:0915", score="-", negative="false", types=("MI:0326",) * 2, alias="-"
):
    cells = ["-"] * 42
    cells[:2], cells[4], cells[14], cells[35] = (a, b), alias, score, negative
    cells[9:12] = *(f"taxid:{taxon}(x)" if taxon else "-" for taxon in taxa), f'psi-mi:"{kind}"(x)'
    cells[20:22] = (f'psi-mi:"{each}"(x)' for each in types)
    return cells


def test_biogrid_keeps_physical_rows_of_one_organism(read):
    text = biogrid((1, 2, "physical"), (2, 3, "genetic"), (1, 9, "physical"))
    loaded = read(text, essential="ONE1\n22\n")
    assert loaded.edges == {("YAL001C", "YAL002W"): None}
    assert loaded.file("interactions")["dropped"] == {"genetic interaction": 1, "other organism": 1}
    assert loaded.tables.taxon == 559292
    assert loaded.column("symbol") == {"YAL001C": "ONE1", "YAL002W": "TWO2"}
    assert loaded.column("essential") == {"YAL001C": True, "YAL002W": True}
    assert len(read(text, keep=["genetic", "other-organisms"]).edges) == 3


def test_mixed_organisms_need_a_taxon(read):
    text = biogrid((1, 2, "physical"), (8, 9, "physical"))
    with pytest.raises(InputError, match="mixes organisms.*--taxon"):
        read(text)
    assert read(text, taxon=9606).ids == ["NINE", "OCT8"]
    assert read(text, taxon=4932).ids == ["YAL001C", "YAL002W"]
    with pytest.raises(InputError, match="nothing for organism 7227"):
        read(text, taxon=7227)


def test_mitab(read):
    a, b, c = "uniprotkb:P11111", "uniprotkb:P22222", "uniprotkb:Q33333"
    text = rows(
        mitab(a, b + "-2", score="author score:9|intact-miscore:0.56", alias="uniprotkb:AAA1(gene name)"),
        mitab("DIP-1N|" + b, "DIP-2N"),
        mitab(a, c, negative="true"),
        mitab(a, c, kind="MI:0794"),
        mitab(a, 'chebi:"CHEBI:15422"', taxa=(9606, None)),
        mitab("complex:xyz", a, taxa=(None, 9606)),
        mitab(a, "intact:EBI-1", types=("MI:0326", "MI:0319")),
        mitab(a, c, taxa=(9606, 10090)),
    )
    loaded = read(text)
    assert loaded.edges == {("P11111", "P22222"): 0.56, ("DIP-2N", "P22222"): None}
    assert list(loaded.file("interactions")["dropped"].values()) == [1] * 6
    assert loaded.column("symbol") == {"P11111": "AAA1"}
    assert ("P11111", "Q33333") in read(text, keep=["negative"]).edges


LINKS = """protein1 protein2 neighborhood fusion cooccurence coexpression \
experimental database textmining combined_score
4932.YAL001C 4932.YAL002W 0 0 0 0 600 500 900 978
4932.YAL002W 4932.YAL001C 0 0 0 0 600 500 900 978
4932.YAL001C 4932.YAL003W 0 0 0 0 0 0 700 700
4932.YAL001C 4932.YAL004W 0 0 0 0 699 0 0 699
"""


def test_string_is_cut_at_0_7_and_the_loss_is_counted(read):
    loaded = read(LINKS, essential="YAL001C\nYAL004W\n")
    assert list(loaded.edges.values()) == [0.978, 0.7]
    assert loaded.tables.interactions["functional"].all()
    assert loaded.tables.taxon == 4932
    assert "lost 1 proteins, 1 of them known essentials" in loaded.text
    assert len(read(LINKS, min_confidence=0.4).edges) == 3
    with pytest.raises(InputError, match="700 is 0.7"):
        read(LINKS, min_confidence=700)


def test_string_without_a_channel(read):
    # 1 - 0.959 * (0.4 / 0.959) * (0.5 / 0.959)
    assert list(read(LINKS, drop_channels=["textmining"]).edges.values()) == [0.791]
    assert len(read(LINKS, drop_channels=["textmining"], min_confidence=0).edges) == 2
    with pytest.raises(InputError, match="links.detailed"):
        read("protein1 protein2 combined_score\n1.A 1.B 900\n", drop_channels=["textmining"])
    with pytest.raises(InputError, match="for STRING's files"):
        read(drop_channels=["textmining"])


def test_physical_string_links_are_not_marked_functional(read):
    text = "protein1 protein2 experimental database textmining combined_score\n1.A 1.B 900 0 0 900\n"
    assert "functional" not in read(text).tables.interactions


@pytest.mark.parametrize(
    "text",
    [
        rows(
            ("#node1", "node2", "node1_string_id", "node2_string_id", "combined_score"),
            ("AAA", "BBB", "9606.E1", "9606.E2", 0.45),
        ),
        rows(
            ("stringId_A", "stringId_B", "preferredName_A", "preferredName_B", "ncbiTaxonId", "score"),
            ("9606.E1", "9606.E2", "AAA", "BBB", 9606, 0.45),
        ),
    ],
)
def test_string_exports_are_not_cut(read, text):
    loaded = read(text)
    assert loaded.edges == {("9606.E1", "9606.E2"): 0.45}
    assert loaded.column("symbol") == {"9606.E1": "AAA", "9606.E2": "BBB"}


def test_hippie(read):
    loaded = read(
        rows(
            ("AA_HUMAN", 1, "BB_HUMAN,B2_HUMAN", 2, 0.7, "experiments:x"),
            ("", 3, "AA_HUMAN", 1, 0.5, "sources:y"),
        ),
        essential="2\n",
    )
    assert loaded.edges == {("AA_HUMAN", "BB_HUMAN"): 0.7, ("3", "AA_HUMAN"): 0.5}
    assert loaded.column("essential") == {"BB_HUMAN": True}


def test_sif(read):
    loaded = read("A pp B C\nA pd D\nE\nB pp C\n")
    assert set(loaded.edges) == {("A", "B"), ("A", "C"), ("B", "C")}
    assert loaded.ids == ["A", "B", "C", "E"]
    assert ("A", "D") in read("A pp B\nA pd D\n", keep=["protein-dna"]).edges


GRAPHML = """<?xml version="1.0"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="k0" for="node" attr.name="name"/><key id="k1" for="edge" attr.name="weight"/><graph>
<node id="n0"><data key="k0">A&amp;1</data></node><node id="n1"><data key="k0">B</data></node>
<node id="n2"><data key="k0">C</data></node>
<edge source="n1" target="n0"><data key="k1">0.5</data></edge></graph></graphml>"""


def test_graphml(read):
    loaded = read(GRAPHML)
    assert (loaded.edges, loaded.ids) == ({("A&1", "B"): 0.5}, ["A&1", "B", "C"])
    with pytest.raises(InputError, match="line 5: the XML is cut short"):
        read(GRAPHML[:-20])
    with pytest.raises(InputError, match="line 5: the confidence '-1'"):
        read(GRAPHML.replace("0.5", "-1"))
    with pytest.raises(InputError, match="entities"):
        read(GRAPHML.replace("?><", '?><!DOCTYPE graphml [<!ENTITY a "b">]><'))
