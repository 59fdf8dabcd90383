"""From files to CoTB's stored features, and on to its forest, against a script on scipy and igraph."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

import ppi
from benchmarks import harness, plain_neo4j
from benchmarks.harness import Row, Timing, time_command
from benchmarks.servers import PROGRAM, drop_all, new_server
from ppi.loader.datasets import read_dataset
from ppi.queries.connection import Database

FEATURES = ["den1", "den2", "bc", "lc", "idc", "sls", "dos"]
NAME = "benchmark"
_ONE_SCRIPT = """
import sys, ppi
folder, methods = sys.argv[1], sys.argv[2:]
with ppi.connect() as db:
    ppi.load(f"{folder}/study.toml", db=db)
    ppi.score("benchmark", methods, db=db).to_csv(sys.stdout, sep="\\t")
"""


def _write_inputs(dataset: str, folder: Path) -> None:
    """The same clean, plain files for both sides. Human has no orthologs, so its counts are seeded noise."""
    tables = read_dataset(dataset).tables
    proteins = tables.proteins
    ids = proteins["id"].to_numpy()
    noise = pd.Series(np.random.default_rng(0).integers(0, 100, len(ids)))
    files = {
        "interactions": {
            "protein1": ids[tables.interactions["a"]],
            "protein2": ids[tables.interactions["b"]],
        },
        "complexes": {
            "complex": "C" + tables.complexes["complex"],
            "protein": ids[tables.complexes["protein"]],
        },
        "locations": {"protein": ids[tables.locations["protein"]], "location": tables.locations["location"]},
        "orthologs": {"protein": ids, "count": proteins.get("ortholog_count", noise).fillna(0)},
        "essential": {"protein": ids[proteins["essential"].fillna(False)]},
    }
    linked = {*files["interactions"]["protein1"], *files["interactions"]["protein2"]}
    for role, columns in files.items():
        table = pd.DataFrame(columns)
        table = table[table["protein"].isin(linked)] if "protein" in table else table
        table.to_csv(folder / f"{role}.tsv", sep="\t", index=False)
    (folder / "study.toml").write_text(
        f'name = "{NAME}"\n' + "".join(f'{role} = "{role}.tsv"\n' for role in files)
    )


def _values(timing: Timing) -> pd.DataFrame:
    return pd.read_csv(io.StringIO(timing.answer), sep="\t", keep_default_na=False).sort_values("id")[
        FEATURES
    ]


def _compare(
    db: Database, folder: Path, dataset: str, *, forest: bool, target: float | None
) -> Iterator[Row]:
    methods = ["cotb"] * forest + FEATURES
    warm = 0 if forest else 1 if dataset == "human" else 4
    slow = forest or dataset == "human"
    theirs = time_command(
        [sys.executable, "-m", "benchmarks.plain_cotb", folder, *["--forest"] * forest],
        env={"PLAIN_URI": db.address.uri, "PLAIN_PASSWORD": db.address.password},
        warm=0 if slow else warm,
        before=lambda: plain_neo4j.clear(db.driver),
    )
    work = "Files to CoTB's " + ("forest" if forest else "features")
    script = time_command([sys.executable, "-c", _ONE_SCRIPT, folder, *methods], warm=warm, before=drop_all)
    harness.agree(work, _values(script), _values(theirs), rtol=1e-8, atol=1e-12)
    yield Row(f"{work}, API", dataset, script, "script", theirs, ratio=target)
    if not forest:
        study = folder / "study.toml"
        load = time_command([PROGRAM, "load", study], before=drop_all, warm=warm)
        score = time_command(
            [PROGRAM, "score", NAME, *(f"--method={name}" for name in methods)],
            before=lambda: ppi.load(study, replace=True, db=db),
            warm=warm,
        )
        both = harness.in_sequence(load, score)
        yield Row(f"{work}, two commands", dataset, both, "script", theirs, ratio=target)


def run(quick: bool) -> Iterator[Row]:
    with new_server() as (db, folder):
        for dataset, target in {"YDIP": 2}.items() if quick else {"human": 4, "YDIP": 2}.items():
            _write_inputs(dataset, folder)
            yield from _compare(db, folder, dataset, forest=False, target=target)
            yield from _compare(db, folder, dataset, forest=True, target=None)


if __name__ == "__main__":
    harness.main(run)
