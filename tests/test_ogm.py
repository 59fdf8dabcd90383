import subprocess
import sys
from dataclasses import replace

import py2neo
import pytest

import ppi
from ppi import ogm
from ppi.ogm import Complex, Protein
from ppi.queries.connection import Database
from tests.awkward_network import BY_DEGREE, IMAGE, SCRIPT, edit, load_awkward


@pytest.fixture
def repository(name, db):
    with ogm.connect(load_awkward(name, db)) as repository:
        yield repository


def ids(objects):
    return [each.id for each in objects]


def test_proteins_and_complexes_lead_to_each_other(repository):
    hub = repository.get(Protein, "hub")
    assert (hub.symbol, hub.essential, hub.rank, hub.dc, hub["dc"]) == ("HUB1", True, 1, 4, 4)
    assert ids(hub.partners) == [SCRIPT, "=1+1", "SEPT2", "007"]
    [complex] = hub.complexes
    assert (complex.name, ids(complex.members)) == (IMAGE, ["hub", "=1+1", "SEPT2"])
    assert {hub, complex.members[0]} == {hub}
    assert repository.get(Complex, "C1") == complex
    assert ids(Protein.match(repository).order_by("_.rank")) == BY_DEGREE

    lone = repository.get(Protein, "lone")
    assert (lone.partners, lone.essential) == ((), None)
    assert repository.get(Protein, "absent") is None
    with pytest.raises(AttributeError, match="no property 'lbcc'"):
        _ = hub.lbcc


def test_other_networks_and_foreign_nodes_stay_out(repository, name, db):
    other = load_awkward(f"{name}-other", db, method=None)
    edit(
        db,
        name,
        "CREATE (lone)-[:INTERACTS_WITH]->(:Protein {network: $name, id: 'foreign', theirs: $name}) "
        "CREATE (lone)-[:MEMBER_OF]->(:Complex {network: $name, id: 'foreign', theirs: $name})",
    )
    try:
        assert len(repository.match(Protein)) == 8
        assert ids(repository.match(Protein).where("_.dc = 0 OR _.dc IS NULL")) == ["lone"]
        assert ids(repository.match(Protein).where(essential=False)) == ["tail"]
        assert ids(repository.match(Complex)) == ["C1"]
        lone = repository.get(Protein, "lone")
        assert (lone.network, lone.partners, lone.complexes) == (name, (), ())
    finally:
        ppi.drop(other, db=db)
        edit(db, name, "MATCH (node {theirs: $name}) DETACH DELETE node")


def test_nothing_can_be_changed(repository):
    hub = repository.get(Protein, "hub")
    for change in (
        lambda: setattr(hub, "rank", 5),
        lambda: repository.save(hub),
        lambda: repository.delete(hub),
    ):
        with pytest.raises(ppi.InputError, match="read-only"):
            change()
    for change in (lambda: repository.graph.run("CREATE (:Thing)"), lambda: repository.graph.delete(hub)):
        with pytest.raises(py2neo.errors.ClientError, match="AccessMode"):
            change()
    assert repository.get(Protein, "hub").rank == 1


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_connecting_brings_scores_up_to_date(name, db, server, scheme):
    edit(db, load_awkward(name, db), "CREATE (hub)-[:INTERACTS_WITH]->(lone)")
    address = replace(server, uri=f"{scheme}://{server.uri.partition('://')[2]}")
    with Database(address) as named, ogm.connect(name, db=named) as repository:
        assert repository.get(Protein, "hub").dc == 5


def test_an_unknown_network_is_refused(db):
    with pytest.raises(ppi.InputError, match="absent"):
        ogm.connect("absent", db=db)


def test_without_py2neo_only_this_module_is_missing():
    program = (
        "import sys; sys.modules['py2neo'] = None\n"
        "import ppi, ppi.cli.app; from ppi import *; print('usable')\n"
        "import ppi.ogm"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout == "usable\n"
    assert 'pip install ".[ogm]"' in result.stderr
