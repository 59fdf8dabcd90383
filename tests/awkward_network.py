"""Eight proteins, most with names that a spreadsheet or a browser would take for something else."""

import pandas as pd

import ppi
from ppi.storing import store
from ppi.tables import Tables

SCRIPT = "</script><script>window.broken=1</script>"
IMAGE = '<img src=x onerror="window.broken=1">'
IDS = sorted(["=1+1", "hub", SCRIPT, "SEPT2", "007", "tail", "β & <r>", "lone"])
PAIRS = {
    ("hub", "=1+1"): 0.9,
    ("hub", "SEPT2"): 0.8,
    ("hub", SCRIPT): 0.7,
    ("hub", "007"): None,
    ("=1+1", "SEPT2"): 0.5,
    (SCRIPT, "tail"): 0.4,
    ("tail", "β & <r>"): 0.25,
}
DEGREES = {id: sum(id in pair for pair in PAIRS) for id in IDS}
BY_DEGREE = sorted(IDS, key=lambda id: -DEGREES[id])
COMPLEX = ["=1+1", "SEPT2", "hub"]


def load_awkward(name, db, method="dc"):
    """Store the network, with one complex and partial labels, and score it unless ``method`` is None."""
    proteins = pd.DataFrame({"id": IDS})
    for column, known, dtype in (
        ("symbol", {"hub": "HUB1", "tail": "<r>x</r>"}, "str"),
        ("description", {"hub": IMAGE, "tail": 'a "quoted",\ttwo-line\ntext'}, "str"),
        ("essential", {"hub": True, "SEPT2": True, "tail": False}, "boolean"),
    ):
        proteins[column] = pd.array([known.get(id) for id in IDS], dtype)
    proteins["aliases"] = [["centre", "P12345"] if id == "hub" else None for id in IDS]
    rows = sorted((*sorted(map(IDS.index, pair)), confidence) for pair, confidence in PAIRS.items())
    interactions = pd.DataFrame(rows, columns=["a", "b", "confidence"])
    complexes = pd.DataFrame({"complex": "C1", "protein": map(IDS.index, COMPLEX), "name": IMAGE})
    store(Tables(proteins, interactions, complexes, label_kind="partial"), name, db=db)
    if method:
        ppi.score(name, method, db=db)
    return name


def edit(db, name, statement):
    """Run Cypher as another client would. It starts with ``hub`` and ``lone`` bound."""
    start = "MATCH (hub:Protein {network: $name, id: 'hub'}), (lone:Protein {network: $name, id: 'lone'}) "
    db.write(lambda transaction: transaction.run(start + statement, name=name).consume())
