"""``ppi.load`` and ``ppi load``, from files and from Python objects to the database."""

import json

import networkx as nx
import pandas as pd
import pytest

import ppi
from ppi import InputError, loading, snapshot
from ppi.loader import simulated

# Nothing listens here, so a command that needed a database would fail with another message.
NO_SERVER = {"NEO4J_URI": "bolt://127.0.0.1:1", "NEO4J_PASSWORD": "unused"}


def test_a_study_is_stored_with_its_sources_and_audit(tmp_path, db, name):
    study = simulated.write_organism(tmp_path / "a folder")
    summary = ppi.load(study, name=name, db=db)
    stored = snapshot.reading(db, name, lambda network: (network.properties, network.proteins))
    assert (len(stored[1]), stored[1]["essential"].sum()) == (600, 132)
    assert stored[0]["audit"] == summary.attrs["audit"]
    assert loading.describe_study(study) == ("simulated", stored[0]["sources"], stored[0]["load_settings"])
    assert loading.resolve(stored[1], ["rib1"])["position"][0] >= 0
    with pytest.raises(InputError, match="--replace"):
        ppi.load(study, name=name, db=db)
    with pytest.raises(InputError, match="none of its 1 names"):
        ppi.load(study, name=name, essential=["NOBODY1"], replace=True, db=db)
    assert snapshot.reading(db, name, lambda network: network.properties) == stored[0]


def test_data_frames_and_graphs():
    frame = pd.DataFrame(
        {"source": ["NA", "007", "gene"], "target": ["007", "a,b", "NA"], "score": [0.5, None, 1]}
    )
    row = ppi.load(
        frame, essential=["gene", "007"], orthologs=pd.Series({"NA": 3, "007": 0}), dry_run=True
    ).iloc[0]
    assert (row["proteins"], row["interactions"], row["essential"]) == (4, 3, 2)
    graph = nx.path_graph(4)
    graph.add_node("alone")
    row = ppi.load(graph, complexes=[[0, 1, 2], [2, 3]], dry_run=True).iloc[0]
    assert (row["proteins"], row["isolated"], row["complexes"]) == (5, 1, 2)
    with pytest.raises(InputError, match="the interactions table, line 2: the confidence '-1'"):
        ppi.load(nx.Graph([("a", "b", {"weight": -1})]), dry_run=True)


def test_a_dry_run_needs_no_database_and_lists_what_it_left_out(tmp_path, cli):
    (tmp_path / "edges.csv").write_text("x,A1,B1\nx,B1,A1\nx,=C1,=C1\n")
    (tmp_path / "known.txt").write_text("A1\nZ9\n")
    arguments = [
        "load",
        tmp_path / "edges.csv",
        "--essential",
        tmp_path / "known.txt",
        "--set",
        "interactions.columns=2,3",
    ]
    done = cli(*arguments, "--dry-run", "--audit", tmp_path / "left.tsv", "--format", "json", env=NO_SERVER)
    assert json.loads(done.stdout)[0]["interactions"] == 1
    assert "3 rows read = 1 kept + 1 merged (reversed pair: 1) + 1 dropped (self-loop: 1)" in done.stderr
    assert "Z9: not in the network" in done.stderr
    left = pd.read_csv(tmp_path / "left.tsv", sep="\t")
    assert left[["line", "reason", "name"]].to_numpy().tolist() == [
        [2, "reversed pair", "B1"],
        [3, "self-loop", "'=C1"],
        [2, "not in the network", "Z9"],
    ]
    refused = cli(*arguments, "--dry-run", "--audit", tmp_path / "known.txt")
    assert "would overwrite the input" in refused.stderr


def test_a_bad_file_fails_before_the_database_is_needed(tmp_path, cli):
    done = cli("load", tmp_path / "missing.txt", "--name", "x", env=NO_SERVER)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"Error: {tmp_path}/missing.txt: No such file or directory. Check the path.\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('interaction = "a.txt"', "no key 'interaction'"),
        ('interactions = { path = "a.txt", column = [1] }', "no setting 'column'"),
        ('interactions = { path = "a.txt", header = "no" }', "true or false"),
        ('interactions = { sheet = "a" }', "include `path`"),
        ('interactions = ["a.txt", "b.txt"]', "one file of interactions"),
        ('taxon = "human"', "NCBI taxon id"),
        ("interactions = a.txt", "not TOML.*line 1"),
        ('name = "x"', "names no interactions"),
    ],
)
def test_a_bad_study_file(tmp_path, text, message):
    (tmp_path / "study.toml").write_text(text)
    with pytest.raises(InputError, match=f"study.toml.*{message}"):
        ppi.load(tmp_path / "study.toml", dry_run=True)


def test_the_simulated_organism_depends_on_its_seed_alone(tmp_path):
    texts = [
        (simulated.write_organism(tmp_path / str(run), seed).parent / "interactions.tsv").read_text()
        for run, seed in enumerate((0, 0, 1))
    ]
    assert texts[0] == texts[1] != texts[2]
