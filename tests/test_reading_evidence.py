"""Complexes, orthologs, locations, GO, expression, sequences and labels."""

import pytest

from ppi import InputError
from tests import small_inputs
from tests.small_inputs import rows

read = small_inputs.read

A, B, C, D = "YAL001C", "YAL002W", "YAL003W", "YAL004W"
CHAIN = rows(*((f"P{i:03}", f"P{i + 1:03}") for i in range(399)))
COMPLEXES = {
    "one a line": f"{A} {B}\n{C} {B} {D} YZZ999W\n",
    "named lines": rows((f"{A} big complex", A, B), ("second", B, C, D)),
    "pairs": f"x,{A}\nx,{B}\ny,{B}\ny,{C}\ny,{D}\n",
    "reversed pairs": f"{A},x\n{B},x\n{B},y\n{C},y\n{D},y\n",
    "lists": rows(("complex", "members"), ("x", f"{A};{B}"), ("y", f"{B}, {C}, {D}")),
    "gmt": rows(("x", "http://example.org", A, B), ("y", "", B, C, D)),
    "gmt with descriptions": rows(("x", "the first", A, B), ("y", "the second", B, C, D)),
    "cyc2008": rows(
        ("ORF", "Name", "Complex", "PubMed_id"),
        (A, "A1", "x", 1),
        (B, "B1", "x"),
        *((p, "", "y") for p in (B, C, D)),
    ),
    "old corum": rows(
        ("ComplexID", "ComplexName", "Organism", "subunits(Gene name)", "subunits(UniProt IDs)"),
        (1, "x", "Human", f"{A};{B}", "P11111;P22222"),
        (2, "y", "Human", f"{B};{C};{D}", "P22222;P33333;P44444-2"),
        (3, "z", "Human", "None", "P55555"),
        (4, "m", "Mouse", f"{A};{D}", "Q11111;Q44444"),
    ),
    "current corum": rows(
        ("complex_id", "complex_name", "comment", "subunits_gene_name"),
        (1, "x", '"two\nlines"', f"{A};{B}"),
        (2, "y", "", f"{B};{C};{D}"),
    ),
    "complex portal": rows(
        ("#Complex ac", "Recommended name", "Identifiers (and stoichiometry) of molecules in complex"),
        ("CPX-1", "x", f"{A}(1)|CHEBI:1(2)|{B}-PRO_01(0)"),
        ("CPX-2", "y", f"[{B},{C}](1)|{D}(1)|URS000000000A_1(1)"),
    ),
}


@pytest.mark.parametrize("variant", COMPLEXES)
def test_complexes(read, variant):
    pairs = read(complexes=COMPLEXES[variant]).pairs("complexes")
    assert sorted(sorted(p for c, p in pairs if c == each) for each in {c for c, _ in pairs}) == [
        [A, B],
        [B, C, D],
    ]


def test_dimers_one_a_line_are_not_taken_for_pairs(read):
    assert read(complexes=f"{C} {D}\n{A} {B}\n").pairs("complexes") == {
        ("C1", A),
        ("C1", B),
        ("C2", C),
        ("C2", D),
    }


@pytest.mark.parametrize(
    "text",
    [
        rows((A, "fly"), (A, "worm"), (B, "worm"), (A, "worm")),
        rows(("", "fly", "worm", "total"), (A, 1, 1, 2), (B, 0, 1, 1)),
        rows(
            ("Orthogroup", "fly", "mine", "worm"),
            ("OG01", "f1, f2", A, "w1"),
            ("OG02", "", B, "w2"),
            ("OG03", "f3", "", "w3"),
        ),
        [
            rows((1, 90, "mine", "1.000", A, "100%"), (1, 90, "fly", "1.000", "f1")),
            rows((1, 80, "worm", "1.000", "w1"), (1, 80, "mine", "1.000", A), (1, 80, "mine", "0.4", B)),
        ],
    ],
    ids=["pairs", "matrix", "orthofinder", "inparanoid"],
)
def test_orthologs(read, text):
    loaded = read(orthologs=text)
    assert loaded.pairs("orthologs") == {("fly", A), ("worm", A), ("worm", B)}
    assert loaded.column("ortholog_count") == {A: 2, B: 1}


def test_a_stated_count_comes_before_a_matrix(read):
    loaded = read(orthologs=[rows(("gene", "x", "y"), (A, 1, 0), (B, 1, 1), (C, 0, 0)), rows((A, 40))])
    assert loaded.column("ortholog_count") == {A: 40, B: 2, C: 0}


def test_unclear_orthologs_name_the_setting(read):
    with pytest.raises(InputError, match="orthologs.columns"):
        read(orthologs=rows((1, A, 0, 6), (2, B, 1, 30)))
    same_names = rows(("Orthogroup", "one", "two"), ("OG01", A, B))
    with pytest.raises(InputError, match="orthologs.organism"):
        read(orthologs=same_names)
    assert read(orthologs=same_names, settings={"orthologs.organism": "two"}).pairs("orthologs") == {
        ("one", B)
    }
    with pytest.raises(InputError, match="line 2: .* has the count 4, but line 1"):
        read(orthologs=rows((A, 3), (A, 4)))


@pytest.mark.parametrize(
    "text",
    [
        f"{A},nucleus\n{B},plasma membrane\n{B},nucleus\n{B},Nucleus\n",
        f"{A} nucleus\n{B} plasma membrane\n{B} nucleus\n",
        rows(("protein", "nucleus", "plasma membrane"), (A, 1, 0), (B, 1, 1), (C, 0, 0)),
        rows((A, "nucleus", "+"), (B, "nucleus", "+"), (B, "plasma membrane", "+"), (C, "nucleus", "-")),
        rows(
            *((p, "x", "GO:0005634", "nucleus", s) for p, s in ((A, 5), (B, 3.1), (C, 1.5))),
            (B, "x", "GO:0005886", "plasma membrane", 4),
        ),
        rows(
            *(
                (p, p, "GO:0005634", place, "SGD", "IDA", 5)
                for p, place in ((A, "nucleus"), (B, "nucleus"), (B, "plasma membrane"))
            )
        ),
    ],
)
def test_locations(read, text):
    assert read(locations=text).pairs("locations") == {("nucleus", A), ("nucleus", B), ("plasma membrane", B)}


OBO = """format-version: 1.2

[Term]
id: GO:0005634
name: nucleus
namespace: cellular_component

[Term]
id: GO:0000002
name: a part of it
namespace: cellular_component
alt_id: GO:0000003
relationship: part_of GO:0005634 ! nucleus
relationship: part_of GO:0000009 ! in another namespace

[Term]
id: GO:0000004
is_obsolete: true
replaced_by: GO:0000002

[Term]
id: GO:0000005
is_obsolete: true

[Term]
id: GO:0000009
name: a process
namespace: biological_process

[Typedef]
id: part_of
"""


def gaf(protein, term, evidence="IDA", qualifier=""):
    return (
        "DB",
        f"S{protein[3:6]}",
        f"SYM{protein[5]}",
        qualifier,
        f"GO:{term:07}",
        "REF",
        evidence,
        "",
        "C",
        "",
        f"{protein}|x",
        "gene",
        "taxon:4932",
        "20200101",
        "DB",
    )


def test_gene_ontology(read):
    annotations = rows(
        gaf(A, 2, "IMP"), gaf(A, 3), gaf(B, 4), gaf(C, 5), gaf(C, 77), gaf(D, 2, qualifier="NOT|located_in")
    )
    loaded = read(ontology=OBO, annotations="!gaf-version: 2.2\n" + annotations)
    tables = loaded.tables
    assert tables.annotations.to_numpy().tolist() == [["GO:0000002", 0, "IDA|IMP"], ["GO:0000002", 1, "IDA"]]
    assert tables.go_terms["name"].tolist() == ["a part of it", "nucleus"]
    assert tables.go_links.to_numpy().tolist() == [["GO:0000002", "GO:0005634", "part_of"]]
    assert loaded.pairs("locations") == {("nucleus", A), ("nucleus", B)}
    assert (tables.locations_from_go, tables.taxon) == (True, 4932)
    assert set(loaded.file("annotations")["dropped"]) == {
        "NOT annotation",
        "obsolete term with no replacement",
        "term not in the ontology",
    }
    with pytest.raises(InputError, match="line 3: GO:0005634 is its own ancestor"):
        read(ontology=OBO.replace("name: nucleus", "is_a: GO:0000002"), annotations=annotations)


@pytest.mark.parametrize(
    "text",
    [
        "1,GO:0000002\n2,GO:0000002\n2,GO:0000009\n",
        "gene\tterms\n1\tGO:0000002\n2\tGO:0000002; GO:0000009\n",
        "1 GO:0000002\n2 GO:0000002 GO:0000009\n",
        rows(("go_id", "gene_ids"), ("GO:0000002", "1|2"), ("GO:0000009", 2)),
        rows(
            *(
                (9606, gene, f"GO:000000{term}", "IEA", qualifier, "x", "-", "Process")
                for gene, term, qualifier in (
                    (1, 2, "-"),
                    (2, 2, "-"),
                    (2, 9, "enables"),
                    (1, 9, "NOT enables"),
                )
            )
        ),
    ],
)
def test_other_annotation_formats(read, text):
    assert read("1 2\n", annotations=text).pairs("annotations") == {
        ("GO:0000002", "1"),
        ("GO:0000002", "2"),
        ("GO:0000009", "2"),
    }


def test_expression_and_sequences(read):
    loaded = read(
        expression=f"ID_REF,t1,t2,mean\n{A},1,2,1.5\n{A},3,NA,3\n{B},-1,0,-0.5\n",
        sequences=f">{A} first\nMKV\nLL*\n>sp|P12345|X_YEAST x GN={B}\nmw>{C}\nMA\n",
    )
    assert loaded.column("expression") == {A: [2, 2], B: [-1, 0]}
    assert loaded.column("sequence") == {A: "MKVLL", B: "MW", C: "MA"}


def sgd(protein, mutant, phenotype):
    return (protein, "ORF", "", f"S000000{protein[3:6]}", "PMID: 1", "x", mutant, "", "S288C", phenotype)


@pytest.mark.parametrize(
    "text",
    [
        f"gene,essential\n{A},Yes\n{B},no\n{C},quasi\n{D},\n",
        f"{A}\t1\n{B}\t0\n",
        f"{A} essential\n{B} non-essential\n",
        f"gene,viable\n{A},no\n{B},yes\n",
        f"locus,datasets,essentiality status,essentiality consensus\n"
        f'{A},1,E,Essential\n{B},1,NE,Nonessential\n{C},2,"E,NE",Conditional\n',
        rows(sgd(A, "null", "inviable"), sgd(B, "null", "viable"), sgd(C, "overexpression", "inviable")),
    ],
)
def test_a_status_gives_both_kinds_of_label(read, text):
    loaded = read(essential=text)
    assert loaded.column("essential") == {A: True, B: False}
    assert loaded.tables.negatives_listed


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}",
        f"Essential genes\n{A}\n{B}\n{A}\n",
        f"{A}, {B}\n",
        f"Essentials\n{A} (1)\n{B} (2)\n",
        rows(
            ("#DEG_AC", "#Gene_Name", "#Organism"),
            ("DEG1", A, "Saccharomyces cerevisiae"),
            ("DEG2", B, "Saccharomyces cerevisiae"),
            ("DEG3", C, "Mus musculus"),
        ),
    ],
)
def test_lists_of_essentials(read, text):
    assert read(essential=text, taxon=559292).column("essential") == {A: True, B: True}


@pytest.mark.parametrize(
    "text",
    [
        f"gene,fitness\n{A},-1.5\n{B},0.1\n",
        f"{A},-1.5\n{B},0.1\n",
        f"gene,checked\n{A},yes\n{B},no\n",
        f"{A} {B}\n{B} {C}\n",
        f"protein1,protein2\n{A},{B}\n",
    ],
)
def test_a_table_that_may_not_be_a_list_is_refused(read, text):
    with pytest.raises(InputError, match="essential.columns"):
        read(essential=text)


def test_a_protein_in_both_lists_is_unknown(read):
    loaded = read(essential=f"{A}\n{B}\n", nonessential=f"{B}\n{C}\n")
    assert loaded.column("essential") == {A: True, C: False}
    assert f"in both lists, and count as unknown: {B}" in loaded.text


def test_complete_or_partial(read):
    def listed(numbers):
        return "".join(f"P{i:03}\n" for i in numbers)

    assert read(CHAIN, essential=listed(range(39))).tables.label_kind == "partial"
    assert read(CHAIN, essential=listed(range(40))).tables.label_kind == "complete"
    assert read(CHAIN, essential=listed(range(380, 600))).tables.label_kind == "complete"
    assert (
        read(CHAIN, essential=listed(range(5)), nonessential=listed(range(5, 200))).tables.label_kind
        == "complete"
    )
    assert read(CHAIN, essential=listed(range(5)), labels="complete").tables.label_kind == "complete"


def test_an_input_that_repeats_the_labels_is_refused_by_name(read):
    essential = "".join(f"P{i:03}\n" for i in range(0, 400, 5))
    table = rows(("gene", "flag", "count"), *((f"P{i:03}", int(i % 5 == 0), i % 7) for i in range(400)))
    assert read(CHAIN, essential=essential, orthologs=table).column("ortholog_count")["P005"] == 5
    with pytest.raises(InputError, match=r"column 2 \('flag'\) repeats the essentiality labels"):
        read(CHAIN, {"orthologs.columns": ["gene", "flag"]}, essential=essential, orthologs=table)
    with pytest.raises(InputError, match=r"column 2 \('flag'\) repeats"):
        read(CHAIN, essential=essential, expression=table)
    with pytest.raises(InputError, match="'vital' repeats"):
        read(CHAIN, essential=essential, locations=essential.replace("\n", ",vital\n"))
