"""Matching names to proteins."""

import pytest

from ppi import InputError, loading
from tests import small_inputs
from tests.small_inputs import rows

read = small_inputs.read


def gene(number, symbol, synonyms="-"):
    return (
        9606,
        number,
        symbol,
        "-",
        synonyms,
        f"HGNC:HGNC:{number}0|Ensembl:ENSG{number}",
        1,
        "-",
        f"gene {number}",
        "protein-coding",
        "-",
        "-",
        "-",
        "-",
        20200101,
    )


GENE_INFO = rows(
    gene(1, "AAA", "BBB|OLDA|SHARED"),
    gene(2, "BBB"),
    gene(3, "CCC", "OLDC"),
    gene(4, "DDD", "SHARED"),
    gene(5, "EEE", "FFF"),
)


def fates(loaded):
    return loaded.file("essential")["fates"]


def test_each_name_is_resolved_by_itself(read):
    loaded = read(
        "AAA CCC\nCCC FFF\n", aliases=GENE_INFO, essential="1\nccc\nOLDA\nBBB\nSHARED\n2-Sep\nHGNC:30\nEEE\n"
    )
    assert fates(loaded) == {
        "1": "matched AAA",
        "ccc": "matched CCC",
        "OLDA": "matched AAA",
        "BBB": "not in the network",
        "SHARED": "ambiguous name",
        "2-Sep": "name turned into a date",
        "HGNC:30": "matched CCC",
        "EEE": "matched FFF",
    }
    assert loaded.column("aliases")["AAA"] == ["1", "ENSG1", "HGNC:10", "OLDA"]


def test_a_symbol_in_the_network_never_becomes_another_gene(read):
    loaded = read("BBB CCC\n", aliases=GENE_INFO, essential="AAA\nOLDA\nCCC\n")
    assert loaded.column("essential") == {"CCC": True}
    assert loaded.column("description") == {"BBB": "gene 2", "CCC": "gene 3"}


def test_an_id_that_is_known_to_be_elsewhere_stops_a_loose_match(read):
    loaded = read("AAA CCC\n", aliases=GENE_INFO, essential="OLDA (4)\nCCC (3)\n")
    assert loaded.column("essential") == {"CCC": True}


def test_two_names_of_one_gene_are_one_protein(read):
    loaded = read("AAA CCC\n1 DDD\nENSG3 aaa\n", aliases=GENE_INFO)
    assert len(loaded.ids) == 3 and len(loaded.edges) == 2
    assert "3 names were merged" in loaded.text
    assert read("YAL001C A1\nyal001c B1\n4932.YAL001C C1\n").tables.proteins.shape[0] == 4
    assert read("dl A1\nDl B1\n").ids == ["A1", "B1", "Dl", "dl"]


def test_prefixes_and_locus_tags(read):
    loaded = read("224308.BSU00010 224308.BSU00020\n", essential="BSU_00010\n")
    assert loaded.column("essential") == {"224308.BSU00010": True}
    assert read(essential="4932.YAL001C\n").column("essential") == {"YAL001C": True}


def test_dates_in_the_network_are_reported(read):
    loaded = read("A1 2-Sep\nA1 B1\n")
    assert "2-Sep" in loaded.ids and "not guessed at: 2-Sep" in loaded.text


ALIASES = {
    "two columns": "YAL001C\tONE1\nYAL002W\tTWO2\n",
    "reversed": "ONE1,YAL001C\nTWO2,YAL002W\n",
    "string aliases": rows(
        ("#string_protein_id", "alias", "source"), ("4932.YAL001C", "ONE1", "UniProt_GN_Name")
    ),
    "string info": rows(
        ("#string_protein_id", "preferred_name", "protein_size", "annotation"),
        ("4932.YAL001C", "ONE1", 9, "First; more"),
    ),
    "sgd": rows(
        ("S000000001", "ORF", "Verified", "YAL001C", "ONE1", "X|Y", "chromosome 1", "", 1),
        ("S000000002", "CDS", "", "", "", "", "YAL001C", "", 1),
    ),
    "uniprot": rows(("Entry", "Gene Names", "Gene Names (ordered locus)"), ("P11111", "ONE1 X", "YAL001C")),
    "idmapping": rows(
        ("P11111", "Gene_Name", "ONE1"),
        ("P11111", "Gene_OrderedLocusName", "YAL001C"),
        ("P11111", "PDB", "1ABC"),
    ),
}


@pytest.mark.parametrize("variant", ALIASES)
def test_alias_formats(read, variant):
    loaded = read(aliases=ALIASES[variant], essential="ONE1\n")
    assert loaded.column("essential") == {"YAL001C": True}
    assert loaded.column("symbol")["YAL001C"] == "ONE1"


@pytest.mark.parametrize("order", [1, -1])
def test_alias_files_chain_in_either_order(read, order):
    files = ["From\tTo\nP11111\t1\n", GENE_INFO][::order]
    assert read("AAA CCC\n", aliases=files, essential="P11111\n").column("essential") == {"AAA": True}


def test_wrong_identifiers_stop_the_load(read):
    network = rows(*((f"YAL{i:03}C", f"YAL{i + 1:03}C") for i in range(100)))
    with pytest.raises(InputError, match="none of its 2 names.*'TFC3'.*'YAL000C'.*--aliases"):
        read(network, essential="TFC3\nEFB1\n")
    with pytest.raises(InputError, match="only 1 of its 31 names"):
        read(network, essential="YAL001C\n" + "".join(f"ABC{i}\n" for i in range(30)))
    alike = read(network, essential="YAL001C\n" + "".join(f"YBR{i:03}W\n" for i in range(30)))
    assert alike.file("essential")["uncovered"] == 100


def test_a_first_name_that_sounds_like_a_heading_is_restored(read):
    assert read("gene1 P002\ngene2 gene1\n", essential="gene1\nP002\n").column("essential") == {
        "gene1": True,
        "P002": True,
    }


@pytest.mark.parametrize(
    "proteome",
    ["YAL001C\nYAL002W\nYAL003W\nYAL009W\n", "".join(f">YAL00{n}\nMK\n" for n in ("1C", "2W", "3W", "9W"))],
)
def test_a_proteome_adds_proteins_without_interactions(read, proteome):
    loaded = read(
        "YAL001C YAL002W 0.9\nYAL001C YAL003W 0.1\n",
        min_confidence=0.5,
        proteome=proteome,
        essential="YAL009W\nYAL003W",
    )
    assert loaded.ids == ["YAL001C", "YAL002W", "YAL003W", "YAL009W"]
    assert loaded.column("essential") == {"YAL003W": True, "YAL009W": True}
    with pytest.raises(InputError, match="none of its 2 names"):
        read(proteome="P11111\nP22222\n")


def test_later_commands_accept_the_stored_names(read):
    proteins = read("AAA CCC\n", aliases=GENE_INFO).tables.proteins
    found = loading.resolve(proteins, ["olda", "3", "BBB"])
    assert found["position"].tolist() == [0, 1, -1]
    listed = loading.read_protein_list(["OLDC", "ZZZ"], proteins, role="essential")
    assert (listed.essential.tolist(), listed.unmatched) == ([1], {"ZZZ": "not in the network"})
    assert loading.read_scores({"OLDC": -2.5, "AAA": 1}, proteins).tolist() == [1, -2.5]
    with pytest.raises(InputError, match="the same protein"):
        loading.read_scores({"OLDC": 2, "CCC": 1}, proteins)
