"""Plain files as people save them, and files that are damaged or of the wrong kind."""

import bz2
import gzip
import io
import lzma
import zipfile

import openpyxl
import pytest

from ppi import InputError
from ppi.loader import opening
from tests import small_inputs
from tests.small_inputs import TRIANGLE

read = small_inputs.read

CLEAN = "YAL001C\tYAL002W\t0.5\nYAL002W\tYAL003W\t0.25\nYAL001C\tYAL003W\t1\n"
EDGES = {("YAL001C", "YAL002W"): 0.5, ("YAL002W", "YAL003W"): 0.25, ("YAL001C", "YAL003W"): 1}
COMMAS = CLEAN.replace("\t", ",")


def zipped(**members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def workbook(**sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, lines in sheets.items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append(line)
    book.save(buffer)
    return buffer.getvalue()


VARIANTS = {
    "commas": COMMAS,
    "spaces": CLEAN.replace("\t", "   "),
    "tabs and spaces": CLEAN.replace("YAL002W\tYAL003W\t", "YAL002W YAL003W "),
    "semicolons with decimal commas": CLEAN.replace("\t", ";").replace(".", ","),
    "spaces with decimal commas": CLEAN.replace("\t", " ").replace(".", ","),
    "quoted decimal commas": '"YAL001C","YAL002W","0,5"\nYAL002W,YAL003W,"0,25"\nYAL001C,YAL003W,1',
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "blank rows": "\n" + COMMAS.replace("\n", "\n,,\n \n"),
    "stray spaces": COMMAS.replace(",", " ,\xa0"),
    "trailing separators": COMMAS.replace("\n", ",\n"),
    "title": "Supplementary table 2,,\n\n" + COMMAS,
    "title and header": "Screen of March\nbait\tprey\tscore\n" + CLEAN,
    "title among spaces": "Interactions found in my screen\n" + CLEAN.replace("\t", " "),
    "comments": "# made by hand\n#a\tb\tscore\n" + CLEAN + "# the end\n",
    "separator line": "sep=,\n" + COMMAS,
    "unusual header": "Hunter,Quarry,Weight\n" + COMMAS,
    "repeated header": "a,b,score\n" + COMMAS + "a,b,score\n",
    "columns in another order": "score,note,Protein B,Protein A\n0.5,x,YAL001C,YAL002W\n"
    "0.25,y,YAL002W,YAL003W\n1,z,YAL001C,YAL003W",
    "row names from R": '"from" "to" "weight"\n'
    + "".join(f'"{i}" {row}\n' for i, row in enumerate(CLEAN.replace("\t", " ").splitlines(), 1)),
    "index from pandas": ",source,target,weight\n"
    + "".join(f"{i},{row}\n" for i, row in enumerate(COMMAS.splitlines())),
    "scores out of 1000": CLEAN.replace("0.5", "500").replace("0.25", "250").replace("\t1\n", "\t1000\n"),
    "gz": gzip.compress(CLEAN.encode(), mtime=0),
    "bz2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "zip": zipped(README="See the paper", edges=CLEAN),
    "xlsx": workbook(
        edges=[["Table S1"], [], ["gene1", "gene2", "score"], *((*e, c) for e, c in EDGES.items())],
        notes=[["x"]],
    ),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_gives_the_same_graph(read, variant):
    assert read(VARIANTS[variant]).edges == EDGES


@pytest.mark.parametrize(
    "header",
    [
        "protein1\tprotein2",
        "Protein A\tProtein B",
        "from\tto",
        "source\ttarget",
        "ID1\tID2",
        "#node1\tnode2",
        "InteractorA\tInteractorB",
        "ORF_a\tORF_b",
        "Köder\tBeute",
        "A\tB",
    ],
)
def test_a_header_is_never_a_protein(read, header):
    assert read(f"{header}\n{TRIANGLE}").ids == ["YAL001C", "YAL002W", "YAL003W", "YAL004W"]


@pytest.mark.parametrize(
    "first",
    [
        "MEL1\tYAL001C",
        "NA\tnan",
        "007\tnull",
        "accA\taccB",
        "ACC1\tREF2",
        "to\tYAL001C",
        "ID2\tTCF3",
        "RAF\tMEL",
    ],
)
def test_odd_first_names_stay_names(read, first):
    assert tuple(sorted(first.split())) in read(f"{first}\n{TRIANGLE}").edges


@pytest.mark.parametrize(
    "text",
    [
        "gene1 gene2\ngene2 gene3\n",
        "geneA,geneB\ngeneB,geneC\n",
        "A B\nB C\n",
        "1 2\n2 3\n",
        "ID1 ID2\nID1 MYC\n",
    ],
)
def test_names_that_sound_like_headings_stay_names(read, text):
    assert len(read(text).edges) == 2


def test_the_audit_shows_the_layout_and_settings_override_it(read):
    assert "header [from, to]" in read("from\tto\n" + TRIANGLE).text
    assert ("from", "to") in read("from\tto\n" + TRIANGLE, {"interactions.header": False}).edges
    assert len(read(TRIANGLE, {"interactions.header": True}).edges) == 3
    assert len(read(TRIANGLE, {"interactions.skip": 2}).edges) == 2
    assert read("A1:B1\n", {"interactions.separator": ":"}).edges == {("A1", "B1"): None}
    assert read("A1 x B1\nA1 y C1", {"interactions.format": "sif"}).ids == ["A1", "B1", "C1"]
    assert read("é1 B1\n".encode("cp1252"), {"interactions.encoding": "cp1252"}).ids == ["B1", "é1"]
    assert read(zipped(a=CLEAN, b=TRIANGLE), {"interactions.member": "a"}).edges == EDGES
    assert read(workbook(a=[["A1", "B1"]], b=[[7157, 4193]]), {"interactions.sheet": "b"}).ids == [
        "4193",
        "7157",
    ]


def test_rows_add_up(read):
    loaded = read("A1 B1 0.2\nB1 A1 0.9\nA1 B1 0.1\nC1 C1 1\nD1\nA1 E1 NA\n")
    assert loaded.edges == {("A1", "B1"): 0.9, ("A1", "E1"): None}
    assert loaded.ids == ["A1", "B1", "C1", "E1"]
    file = loaded.file("interactions")
    assert (file["read"], file["kept"]) == (6, 2)
    assert file["merged"] == {"reversed pair": 1, "duplicate": 1}
    assert file["dropped"] == {"a name is missing": 1, "self-loop": 1}


def test_line_numbers_and_quoted_cells_survive_the_edges_of_blocks(read, monkeypatch):
    monkeypatch.setattr(opening.Text.blocks, "__defaults__", (50,))
    body = "".join(f'P{i},P{i + 1},0.5,"two\nlines"\n' for i in range(40))
    assert len(read("source,target,score,note\n" + body).edges) == 40
    with pytest.raises(InputError, match="line 82: the confidence 'high'"):
        read("source,target,score,note\n" + body + "P1,P9,high,x\n")


LONG = gzip.compress("".join(f"P{i} P{i * i}\n" for i in range(5000)).encode(), mtime=0)
BAD = {
    "": "empty",
    "\n \n": "empty",
    "A1\nB1\nC1\n": "line 1: there is only one column",
    "source,target\n": "no rows of data",
    "<!DOCTYPE html>\n<html><body>Not Found</body></html>": "line 1: this is a web page",
    '{"nodes": [], "edges": []}': "JSON",
    ">YAL001C\nMKV\n": "line 1: this looks like FASTA",
    "A1\tGO:0005634\nB1\tGO:0005635\n": "line 1: column 2 does not seem to hold proteins",
    "A1\t3\nB1\t5\nC1\t0\n": "column 2 does not seem to hold proteins",
    "A1 B1 C1 D1\nA1 E1\n": "interactions.columns",
    "A1 B1 0.5\nA1 C1 high\nB1 C1 1\n": "line 2: the confidence 'high'",
    "A1 B1 high\nA1 C1 0.5\nB1 C1 1\n": "line 1: the confidence 'high'",
    "A1 B1 0.5\nA1 C1 -0.1\n": "line 2: the confidence '-0.1'",
    "A1 B1 0.5\nA1 C1 inf\n": "line 2: the confidence 'inf'",
    "A1\tB1\t1,234\nA1\tC1\t17\n": "line 1: .*decimals or thousands",
    "a,b,score\nA1,B1,0,5\n": "line 2: the row has more than",
    'A1,B1\n"A1,C1\nB1,C1\n': "line 2: a quotation mark",
    "A1 A1\n": "self-loop: 1",
    b"A1 B1\nA1 \xe9\n": "line 2: the text is not UTF-8",
    b"A1 B1\n\0\0": "line 2: this is binary",
    LONG[: len(LONG) // 2]: r"line \d+: the file is cut short",
    zipped(a=CLEAN)[:60]: "cut short",
    zipped(a=CLEAN, b=CLEAN): "interactions.member",
    workbook(a=[["A1", "B1"]], b=[["C1", "D1"]]): "interactions.sheet",
}


@pytest.mark.parametrize("content", BAD, ids=range(len(BAD)))
def test_a_bad_file_gets_a_message_that_names_it(read, content):
    with pytest.raises(InputError, match=f"interactions.txt.*{BAD[content]}"):
        read(content)


def test_limits(read, tmp_path, monkeypatch):
    with (tmp_path / "huge").open("wb") as sparse:
        sparse.truncate(opening.LARGEST_FILE + 1)
    with pytest.raises(InputError, match="limit of 16 GB"):
        read(tmp_path / "huge")
    monkeypatch.setattr(opening, "EXPANSION_JUDGED_FROM", 10**5)
    with pytest.raises(InputError, match="300 times its size"):
        read(gzip.compress(b"A1 B1\n" * 10**5))
    monkeypatch.setattr(opening, "LONGEST_LINE", 1000)
    with pytest.raises(InputError, match="line 2: a line is over the limit"):
        read("A1 B1\n" + "x" * 5000)
