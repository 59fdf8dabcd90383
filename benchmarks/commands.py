"""Every command through the program and through the API, first run and warm.

The first run of a command follows the one before it on a new server. ``score`` starts from a new load each
time, so that nothing stored is reused.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import ppi
from benchmarks import harness
from benchmarks.harness import Row, time_call, time_command
from benchmarks.networks import network
from benchmarks.servers import PROGRAM, drop_all, new_server
from ppi.cli.report.page import write_report

NAME = "benchmark"
_TOP = f"MATCH (p:Protein {{network: '{NAME}'}}) RETURN p.id, p.score ORDER BY p.rank LIMIT 20"
_SECONDS = {("score", "YDIP"): 20, ("score", "human"): 90, ("query", "YDIP"): 0.8, ("query", "human"): 0.8}


def _data_set(dataset: str, folder: Path, *, api: bool) -> Iterator[Row]:
    def both(words: list[Any], call: Callable[[], Any], before: Any = None, warm: int = 1) -> Iterator[Row]:
        work = " ".join(words[:2]) if words[0] == "db" else words[0]
        timing = time_command([PROGRAM, *words], before=before, warm=warm)
        yield Row(f"`ppi {work}`", dataset, timing, seconds=_SECONDS.get((work, dataset)))
        if api:
            yield Row(f"{work}, API", dataset, time_call(call, before=before, warm=warm))

    def load() -> None:
        ppi.load(dataset=dataset, name=NAME, replace=True)

    def label() -> None:
        ppi.label(NAME, nonessential=plate, dry_run=True)

    yield from both(["load", "--dataset", dataset, "--name", NAME], load, drop_all)
    yield from both(["score", NAME], lambda: ppi.score(NAME), load, warm=int(api))
    yield Row("`ppi score`, again", dataset, time_command([PROGRAM, "score", NAME], warm=1))
    protein, plate = ppi.query(_TOP).iloc[0, 0], folder / "plate.txt"
    ppi.shortlist(NAME)["id"].to_csv(plate, index=False)
    report, table, backup = (folder / file for file in ("report.html", "table.parquet", f"{dataset}.backup"))
    yield from both(["query", _TOP], lambda: ppi.query(_TOP), warm=4)
    yield from both(["list"], ppi.list_networks)
    yield from both(["evaluate", NAME], lambda: ppi.evaluate(NAME))
    yield from both(["explain", NAME, protein], lambda: ppi.explain(NAME, protein))
    yield from both(["shortlist", NAME], lambda: ppi.shortlist(NAME))
    yield from both(["label", NAME, "--nonessential", plate, "--dry-run"], label)
    yield from both(["export", NAME, "--output", table], lambda: ppi.export(NAME, table))
    yield from both(["report", NAME, "--output", report], lambda: write_report(NAME, report))
    yield from both(
        ["db", "backup", backup], lambda: ppi.backup(backup), lambda: backup.unlink(missing_ok=True)
    )
    yield from both(["db", "restore", backup], lambda: ppi.restore(backup), drop_all, warm=0)
    ppi.load(dataset=dataset, name="other")
    for name in (NAME, "other"):
        ppi.score(name, "dc")
    yield from both(
        ["compare", NAME, "other", "--method", "dc"], lambda: ppi.compare([NAME, "other"], method="dc")
    )
    yield from both(["drop", NAME, "--yes"], lambda: ppi.drop(NAME), load, warm=0)


def _generated(name: str, folder: Path) -> Iterator[Row]:
    """Load and default score together, on a bare edge list."""
    drop_all()
    load = time_command([PROGRAM, "load", network(name).write(folder / "edges.tsv"), "--name", NAME], warm=0)
    score = time_command([PROGRAM, "score", NAME], warm=0)
    limits = {"seconds": 600, "memory": 4e9} if name == "2M" else {}
    yield Row("`ppi load` and `ppi score`", name, harness.in_sequence(load, score), **limits)
    if name == "2M":
        yield Row(
            "`ppi report`",
            name,
            time_command([PROGRAM, "report", NAME, "--output", folder / "2M.html"], warm=0),
        )


def _without_a_data_set(folder: Path) -> Iterator[Row]:
    network("small").write(folder / "small.tsv")
    study = folder / "small.toml"
    study.write_text('interactions = "small.tsv"\n')
    for name, words, call in [
        ("", ["methods"], ppi.methods),
        ("simulated", ["demo", "--output", folder / "demo.html"], ppi.demo),
        ("small", ["batch", study], lambda: ppi.batch(study)),
    ]:
        yield Row(f"`ppi {words[0]}`", name, time_command([PROGRAM, *words], warm=1, before=drop_all))
        yield Row(f"{words[0]}, API", name, time_call(call, warm=1, before=drop_all))
    for action in ("status", "stop", "start"):
        yield Row(f"`ppi db {action}`", "", time_command([PROGRAM, "db", action], warm=0))


def run(quick: bool) -> Iterator[Row]:
    yield Row("`ppi --help`", "", time_command([PROGRAM, "--help"], warm=4), seconds=0.3)
    with new_server() as (_, folder):
        yield from _data_set("bacillus" if quick else "YDIP", folder, api=True)
        if not quick:
            yield from _data_set("human", folder, api=False)
        for name in ["small"] if quick else ["small", "chain", "grid", "2M"]:
            yield from _generated(name, folder)
    with new_server() as (_, folder):
        yield from _without_a_data_set(folder)


if __name__ == "__main__":
    harness.main(run)
