import json
from pathlib import Path

import pytest

import ppi
from ppi.named_queries import library
from tests.small_network import store_small_network

# By degree the ranking is C, then A, B and D, then the rest.
ANSWERS = {
    "protein": ({"protein": "cdc3"}, {"id": ["C"], "partners": [3], "rank": [1]}),
    "partners": ({"protein": "D"}, {"id": ["C", "7157"]}),
    "neighbourhood": ({"protein": "A"}, {"a": ["A", "A", "B"], "b": ["B", "C", "C"]}),
    "shared-partners": ({"protein": "A", "other": "D"}, {"id": ["C"]}),
    "shortest-path": ({"protein": "Abc1", "other": "p53"}, {"id": ["A", "C", "D", "7157"]}),
    "complexes": (
        {"protein": "B"},
        {"name": ["Ring"], "essential": [1], "members": [["Abc1", "Bud2", "Cdc3"]]},
    ),
    "complex-members": ({"complex": 2}, {"complex": ["2", "2"]}),
    "go-terms": ({"protein": "A"}, {"name": ["budding"], "evidence": ["IEA"]}),
    "term-members": ({"term": "Growth"}, {"id": ["A", "D"]}),
    "top": ({"limit": 1}, {"id": ["C"], "score": [3]}),
    "candidates": ({"limit": 2}, {"id": ["C", "D"]}),
    "missed-essentials": ({}, {"id": ["7157", "A"]}),
    "richest-complexes": ({"percent": 60}, {"complex": ["1", "2"], "predicted": [3, 0], "known": [1, 0]}),
    "essentials-by-location": ({}, {"location": ["nucleus", "cytosol"], "share": [2 / 3, 0]}),
    "essentials-by-degree": ({}, {"max_partners": [1, 3], "proteins": [3, 4], "essential": [1, 1]}),
    "hubs": ({"limit": 2}, {"id": ["C", "A"], "partners": [3, 2]}),
    "near-essentials": ({}, {"id": ["C", "D"], "essential_partners": [1, 1]}),
}


@pytest.fixture(scope="module")
def ask(db):
    store_small_network("007", db)
    ppi.score("007", methods=["dc"], db=db)
    yield lambda query, **parameters: ppi.query(
        named=query, parameters={"network": "007"} | parameters, db=db
    )
    ppi.drop("007", db=db)


@pytest.mark.parametrize("query", library())
def test_each_query_gives_the_answer_worked_by_hand(ask, query):
    parameters, expected = ANSWERS[query]
    assert ask(query, **parameters)[list(expected)].to_dict("list") == expected


def test_paths_of_no_length_and_of_none(ask):
    assert ask("shortest-path", protein="A", other="A")["id"].tolist() == ["A"]
    assert ask("shortest-path", protein="A", other="X").empty


def test_names_that_look_like_numbers_stay_names(ask, cli):
    done = cli(
        "query",
        "--named",
        "partners",
        "--param",
        "network=007",
        "--param",
        "protein=7157",
        "--format",
        "json",
    )
    assert [row["id"] for row in json.loads(done.stdout)] == ["D"]
    assert "Ranked by dc" in done.stderr


@pytest.mark.parametrize(
    ("query", "parameters", "message"),
    [
        ("tops", {}, "no named query 'tops'.* top"),
        ("partners", {}, "--param protein="),
        ("top", {"size": 3}, "no parameter 'size'"),
        ("top", {"limit": "-1"}, "whole number"),
        ("top", {"network": "absent"}, "no network 'absent'"),
        ("partners", {"protein": "Cdc33"}, "Cdc33"),
        ("partners", {"protein": "twin"}, "twin"),
    ],
)
def test_a_mistake_is_named(ask, query, parameters, message):
    with pytest.raises(ppi.InputError, match=message):
        ask(query, **parameters)


def test_a_ranking_is_required_and_never_stale(db, name):
    def top():
        return ppi.query(named="top", parameters={"network": name, "limit": 1}, db=db)["id"].tolist()

    store_small_network(name, db)
    with pytest.raises(ppi.InputError, match="ppi score"):
        top()
    ppi.score(name, methods=["dc"], db=db)
    assert top() == ["C"]
    ppi.query(
        "MATCH (x:Protein {network: $name, id: 'X'}), (p:Protein {network: $name}) WHERE p.id <= 'D' "
        "CREATE (x)-[:INTERACTS_WITH]->(p)",
        {"name": name},
        write=True,
        db=db,
    )
    with pytest.raises(ppi.InputError, match="out of date: the interactions have changed.*ppi score"):
        top()
    ppi.score(name, methods=["dc"], db=db)
    assert top() == ["X"]


def test_a_missing_input_names_its_option(db, name):
    store_small_network(name, db)
    ppi.query("MATCH (c:Complex {network: $name}) DETACH DELETE c", {"name": name}, write=True, db=db)
    with pytest.raises(ppi.InputError, match="--complexes"):
        ppi.query(named="complexes", parameters={"network": name, "protein": "A"}, db=db)


def test_the_list_and_the_docs_show_every_query(cli):
    listed = json.loads(cli("query", "--list", "--format", "json").stdout)
    assert {row["query"] for row in listed} == set(ANSWERS)
    page = (Path(__file__).parent.parent / "docs" / "cypher.md").read_text("utf-8")
    assert [
        row for row in listed if f"| `{row['query']}` |" not in page or row["description"] not in page
    ] == []
