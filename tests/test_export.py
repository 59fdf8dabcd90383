import csv
import json
import math

import networkx as nx
import openpyxl
import pandas as pd
import pytest

import ppi
from tests.awkward_network import BY_DEGREE, DEGREES, IDS, IMAGE, PAIRS, SCRIPT, edit, load_awkward

OWN_PROPERTIES = (
    "SET hub.plate = 3, hub.`my note` = '@cmd', hub.mixed = 1, lone.mixed = 'two', "
    "hub.done = date('2020-02-03'), "
    "hub.wells = [1, 2], hub.ratio = 1.0 / 0, hub.barcode = 9007199254740993, hub.name = 'mine' "
    "WITH hub MATCH (hub)-[r]-({id: '007'}) SET r.source = 'a<b', r.id = 7"
)


@pytest.fixture(scope="module")
def network(db):
    name = load_awkward("exported", db)
    edit(db, name, OWN_PROPERTIES)
    yield name
    ppi.drop(name, db=db)


def pairs(edges):
    return set(map(frozenset, edges))


def read_cx2(path):
    document = json.loads(path.read_text("utf-8"), parse_constant=pytest.fail)
    assert document[0] == {"CXVersion": "2.0", "hasFragments": False}
    assert document[-1] == {"status": [{"error": "", "success": True}]}
    aspects = {name: elements for block in document[2:-1] for name, elements in block.items()}
    assert next(iter(aspects)) == "attributeDeclarations"
    assert document[1]["metaData"] == [{"name": key, "elementCount": len(aspects[key])} for key in aspects]
    types = {"string": str, "long": int, "double": float, "boolean": bool}
    for aspect in ("nodes", "edges"):
        declared = aspects["attributeDeclarations"][0][aspect]
        assert "id" not in declared
        for key, value in (item for element in aspects[aspect] for item in element["v"].items()):
            items = value if declared[key]["d"].startswith("list_of_") else [value]
            assert {type(item) for item in items} == {types[declared[key]["d"].removeprefix("list_of_")]}
    return aspects


def test_parquet_keeps_every_property_with_its_type(network, tmp_path):
    written = ppi.export(network, tmp_path / "out.parquet")
    table = pd.read_parquet(tmp_path / "out.parquet", dtype_backend="pyarrow")
    assert table["id"].tolist() == written["id"].tolist() == BY_DEGREE
    assert list(table.columns[:6]) == ["id", "symbol", "description", "rank", "score", "essential"]
    hub = table.iloc[0].to_dict()
    assert hub == {
        **{"id": "hub", "symbol": "HUB1", "description": IMAGE, "network": network, "essential": True},
        **{"rank": 1, "score": 4, "dc": 4, "aliases": ["centre", "P12345"], "plate": 3, "my note": "@cmd"},
        **{"mixed": "1", "done": "2020-02-03", "wells": [1, 2], "ratio": math.inf, "name": "mine"},
        "barcode": 9007199254740993,
    }
    assert table["plate"].isna().sum() == 7


@pytest.mark.parametrize(("extension", "delimiter"), [("csv", ","), ("TSV", "\t")])
def test_delimited_files_hold_no_formula(network, tmp_path, caplog, extension, delimiter):
    path = tmp_path / f"out.{extension}"
    ppi.export(network, path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=delimiter))
    assert [int(row["rank"]) for row in rows] == list(range(1, 9))
    hub = rows[0]
    assert (hub["id"], hub["aliases"], hub["plate"], hub["essential"]) == (
        "hub",
        "centre|P12345",
        "3",
        "true",
    )
    assert hub["my note"] == "'@cmd"
    assert "names such as SEPT2" in caplog.text
    assert {"'=1+1", SCRIPT, "β & <r>"} <= {row["id"] for row in rows}
    assert 'a "quoted",\ttwo-line\ntext' in {row["description"] for row in rows}


def test_a_workbook_holds_names_as_text_and_numbers_as_numbers(network, tmp_path):
    ppi.export(network, tmp_path / "out.xlsx")
    columns = {
        head.value: cells for head, *cells in openpyxl.load_workbook(tmp_path / "out.xlsx").active.columns
    }
    assert [(cell.value, cell.data_type) for cell in columns["id"]] == [(id, "s") for id in BY_DEGREE]
    assert {cell.number_format for cell in columns["id"]} == {"@"}
    assert [cell.value for cell in columns["dc"]] == [DEGREES[id] for id in BY_DEGREE]
    assert "<r>x</r>" in [cell.value for cell in columns["symbol"]]
    assert [columns[key][0].value for key in ("essential", "ratio", "barcode")] == [
        True,
        "inf",
        "9007199254740993",
    ]


def test_text_too_long_for_a_cell_continues_in_the_next_column(name, db, tmp_path):
    sequence = "MK" * 18_000
    edit(db, load_awkward(name, db), f"SET hub.sequence = '{sequence}'")
    ppi.export(name, tmp_path / "out.xlsx")
    hub = pd.read_excel(tmp_path / "out.xlsx", engine="openpyxl").iloc[0]
    assert hub["sequence"] + hub["sequence (part 2)"] == sequence


def test_graphml_is_the_same_graph_as_networkx_gets(network, tmp_path):
    ppi.export(network, tmp_path / "out.graphml")
    read, graph = nx.read_graphml(tmp_path / "out.graphml"), ppi.to_networkx(network)
    assert sorted(graph) == IDS and pairs(graph.edges) == pairs(PAIRS)
    assert graph.edges["hub", "007"] == {"source": "a<b", "id": 7}
    assert graph.edges["hub", "SEPT2"] == {"confidence": 0.8}
    assert graph.nodes["hub"]["wells"] == [1, 2] and "symbol" not in graph.nodes["lone"]
    graph.nodes["hub"].update(wells="1|2", aliases="centre|P12345")
    assert not read.is_directed()
    assert dict(read.nodes(data=True)) == dict(graph.nodes(data=True))
    assert nx.to_dict_of_dicts(read) == nx.to_dict_of_dicts(graph)


def test_cx2_follows_its_specification(network, tmp_path):
    ppi.export(network, tmp_path / "out.cx2")
    aspects = read_cx2(tmp_path / "out.cx2")
    ids = {node["id"]: node["v"]["represents"] for node in aspects["nodes"]}
    assert pairs((ids[edge["s"]], ids[edge["t"]]) for edge in aspects["edges"]) == pairs(PAIRS)
    hub = aspects["nodes"][0]["v"]
    assert (hub["name"], hub["alias"], hub["user_name"]) == ("HUB1", ["centre", "P12345"], "mine")
    assert aspects["nodes"][-1]["v"]["name"] == "lone"
    assert {"source": "a<b", "user_id": 7} in [edge["v"] for edge in aspects["edges"]]


def test_the_top_comes_with_its_neighbours_in_a_graph_and_alone_in_a_table(network, tmp_path, cli):
    assert cli("export", network, "--output", tmp_path / "top.graphml", "--top", 1).returncode == 0
    graph = nx.read_graphml(tmp_path / "top.graphml")
    assert set(graph) == {"hub", "=1+1", "SEPT2", SCRIPT, "007"}
    assert len(graph.edges) == 5 and graph.edges["=1+1", "SEPT2"] == {"confidence": 0.5}
    assert ppi.export(network, tmp_path / "top.tsv", top=2)["id"].tolist() == BY_DEGREE[:2]


def test_another_method_gives_the_score_and_the_rank(name, db, tmp_path):
    ppi.score(load_awkward(name, db, "clustering"), "dc")
    table = ppi.export(name, tmp_path / "out.csv", method="clustering", top=2)
    assert table[["id", "rank", "score"]].to_numpy().tolist() == [["=1+1", 1, 1], ["SEPT2", 2, 1]]


def test_an_edit_is_reflected_and_a_repeated_pair_counts_once(name, db, tmp_path):
    edit(
        db,
        load_awkward(name, db),
        "CREATE (hub)-[:INTERACTS_WITH {confidence: 0.1}]->(lone), "
        "(lone)-[:INTERACTS_WITH {confidence: 0.6}]->(hub), "
        "(hub)-[:INTERACTS_WITH]->(hub) SET lone.note = 'bell\\u0007'",
    )
    ppi.export(name, tmp_path / "out.graphml")
    graph = nx.read_graphml(tmp_path / "out.graphml")
    assert graph.nodes["hub"]["dc"] == graph.degree["hub"] == 5
    assert graph.edges["hub", "lone"] == {"confidence": 0.6}
    assert graph.nodes["lone"]["note"] == "bell\\x07"


@pytest.mark.parametrize("extension", ["tsv", "xlsx", "parquet", "graphml", "cx2"])
def test_a_network_without_scores_or_confidences_is_written_too(name, db, tmp_path, extension):
    edit(db, load_awkward(name, db, None), "MATCH (:Protein {network: $name})-[r]->() REMOVE r.confidence")
    assert ppi.export(name, tmp_path / f"out.{extension}")["id"].tolist() == IDS
    with pytest.raises(ppi.InputError, match="no scores yet"):
        ppi.export(name, tmp_path / f"out.{extension}", top=3)


def test_a_failure_leaves_the_earlier_file_alone(network, tmp_path):
    earlier = tmp_path / "out.csv"
    earlier.write_text("earlier")
    for message, name, output, options in [
        ("absent", "absent", earlier, {}),
        ("no stored bc", network, earlier, {"method": "bc"}),
        ("--top", network, earlier, {"top": 0}),
        (r"\.graphml, \.cx2", network, tmp_path / "out.xls", {}),
        ("Check the folder", network, tmp_path / "missing" / "out.csv", {}),
    ]:
        with pytest.raises(ppi.InputError, match=message):
            ppi.export(name, output, **options)
    assert list(tmp_path.iterdir()) == [earlier]
    assert earlier.read_text() == "earlier"
