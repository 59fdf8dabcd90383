"""Interrupts every writing command at seeded moments, and checks that no network is ever half-written.

    python -m benchmarks.interruptions [--moments 20] [--seed 0]

In a round the five commands run side by side, each on its own network, and one blow falls on all of them:
SIGINT, SIGKILL, or SIGKILL to the server. Each command is forked from a process that has done its imports,
so that the moments fall in its real work. A command succeeds if it ends before the blow, or first needs
the server after it and so restarts it.
"""

import argparse
import hashlib
import multiprocessing
import os
import random
import re
import signal
import sys
import time
from collections import Counter
from pathlib import Path

import ppi
from benchmarks.servers import new_server
from ppi import folders
from ppi.cli.app import main as program
from ppi.progress import log
from ppi.queries.local_server import LocalServer

BLOWS = ("SIGINT", "SIGKILL", "server killed")
# Everything that a query in the documented schema can see.
VISIBLE = """
MATCH (node:Network|Protein|Complex|Cluster|Location|Organism|GoTerm {network: $name})
RETURN labels(node) AS labels, properties(node) AS properties,
       COLLECT {
         MATCH (node)-[r]->(end) RETURN [type(r), end.id, properties(r)] ORDER BY type(r), end.id
       } AS out,
       COUNT { (node)--() } AS degree
"""
TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT[\d:.+]+")
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["ppi.cli.app", "ppi.loading", "ppi.scoring", "ppi.labelling", "ppi.networks"])


def _run(arguments: list[str], output: Path, home: str) -> None:
    os.environ["PPI_HOME"] = home
    with output.open("w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.argv = ["ppi", *arguments]
    signal.signal(signal.SIGINT, signal.default_int_handler)
    program()


def contents(name: str) -> str:
    """A fingerprint of a network, apart from its revision and its timestamps."""
    lines = sorted(
        TIMESTAMP.sub("", repr((sorted(labels), sorted((properties | {"revision": 0}).items()), out, degree)))
        for labels, properties, out, degree in ppi.query(VISIBLE, {"name": name}).itertuples(index=False)
    )
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def write_inputs(folder: Path, proteins: int, seed: int) -> None:
    """Two versions of a random network, with complexes and two lists of essential proteins."""
    generator, ids = random.Random(seed), [f"P{number}" for number in range(proteins)]
    for version in ("old", "new"):
        pairs = ((first, second) for first in ids for second in generator.sample(ids, 5))
        (folder / f"{version}.tsv").write_text("".join(f"{first}\t{second}\n" for first, second in pairs))
    complexes = (" ".join(ids[start : start + 5]) for start in range(0, proteins // 2, 5))
    (folder / "complexes.txt").write_text("\n".join(complexes))
    (folder / "essential.txt").write_text("\n".join(ids[::5]))
    (folder / "tested.txt").write_text("\n".join(ids[1::10]))


class Trial:
    """Five networks on the local server, each with a command that takes it from an old state to a new one."""

    def __init__(self, folder: Path, *, proteins: int = 1500, seed: int = 0) -> None:
        write_inputs(folder, proteins, seed)
        self.folder = folder
        files = {"complexes": folder / "complexes.txt", "essential": folder / "essential.txt"}
        load = ["load", f"{folder}/new.tsv", *(f"--{key}={path}" for key, path in files.items())]
        self.commands = {
            "cut-load": [*load, "--name", "cut-load"],
            "cut-replace": [*load, "--name", "cut-replace", "--replace"],
            "cut-score": ["score", "cut-score", "--method", "lac", "--method", "idc"],
            "cut-label": ["label", "cut-label", "--essential", f"{folder}/tested.txt"],
            "cut-drop": ["drop", "cut-drop", "--yes"],
        }
        existing = list(self.commands)[1:]
        for name in existing:
            ppi.load(folder / "old.tsv", name=name, **files)
            ppi.score(name, methods=["dc"])
        ppi.backup(folder / "old.zip", networks=existing)
        self.old = {name: contents(name) for name in self.commands}
        self.complete(list(self.commands))
        self.new = {name: contents(name) for name in self.commands}
        self.reset()
        self.seconds = self.complete(list(self.commands))
        self.reset()

    def start(self, name: str) -> multiprocessing.process.BaseProcess:
        process = FORKS.Process(
            target=_run, args=(self.commands[name], self.folder / name, str(folders.home()))
        )
        process.start()
        return process

    def complete(self, names: list[str]) -> dict[str, float]:
        """Run commands side by side to their ends, and return how long each took."""
        began, running, seconds = time.monotonic(), {name: self.start(name) for name in names}, {}
        while running:
            time.sleep(0.02)
            for name in [name for name, process in running.items() if not process.is_alive()]:
                seconds[name] = time.monotonic() - began
                assert running.pop(name).exitcode == 0, f"{name}: {(self.folder / name).read_text()}"
        return seconds

    def reset(self) -> None:
        if "cut-load" in set(ppi.list_networks()["name"]):
            ppi.drop("cut-load")
        ppi.restore(self.folder / "old.zip", replace=True)

    def interrupt(self, blow: str, fraction: float) -> dict[str, multiprocessing.process.BaseProcess]:
        """Start each command so that the blow falls when it is about ``fraction`` done."""
        moment, processes = time.monotonic() + fraction * max(self.seconds.values()), {}
        for name in sorted(self.seconds, key=lambda name: -self.seconds[name]):
            time.sleep(max(moment - fraction * self.seconds[name] - time.monotonic(), 0))
            processes[name] = self.start(name)
        time.sleep(max(moment - time.monotonic(), 0))
        if blow == "server killed":
            LocalServer(folders.home()).process().kill()
        else:
            for process in processes.values():
                if process.is_alive():
                    os.kill(process.pid, getattr(signal, blow))
        for name, process in processes.items():
            process.join(600)
            assert process.exitcode is not None, f"{name} hangs"
        return processes

    def round(self, blow: str, fraction: float) -> dict[str, str]:
        """Interrupt, check, and go back to the old state. Returns how each command was left."""
        processes = self.interrupt(blow, fraction)
        # A commit that was sent just before the blow may still land.
        while len(ppi.query("SHOW TRANSACTIONS WHERE database = 'neo4j'")) > 1:
            time.sleep(0.1)
        outcomes = {}
        for name, process in processes.items():
            found, said = contents(name), (self.folder / name).read_text()
            case = f"{name}, {blow} at {fraction:.3f}"
            assert found in (self.old[name], self.new[name]), f"{case}: neither the old network nor the new"
            assert process.exitcode != 0 or found == self.new[name], f"{case}: success, but no change"
            assert "Traceback" not in said, f"{case}: {said}"
            outcomes[name] = (
                "succeeded" if process.exitcode == 0 else "new" if found == self.new[name] else "old"
            )
        undone = [name for name, outcome in outcomes.items() if outcome == "old"]
        self.complete(undone)
        assert all(contents(name) == self.new[name] for name in undone), f"{blow}: a second try went wrong"
        self.reset()
        hidden = ppi.query(
            "MATCH (node:PpiHidden|PpiWriter) WHERE node.network STARTS WITH 'cut-' RETURN node"
        )
        assert hidden.empty, f"{blow} at {fraction:.3f}: {len(hidden)} leftovers were not swept"
        return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--moments", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    generator = random.Random(options.seed)
    log.setLevel("ERROR")
    with new_server() as (_, folder):
        trial = Trial(folder, seed=options.seed)
        print("blow\tcommand\tleft old\tleft new\tsucceeded")
        for blow in BLOWS:
            # One moment in each equal part of a command's run.
            fractions = [(part + generator.random()) / options.moments for part in range(options.moments)]
            rounds = [trial.round(blow, fraction) for fraction in fractions]
            for name in trial.commands:
                counts = Counter(outcomes[name] for outcomes in rounds)
                row = (blow, name.removeprefix("cut-"), counts["old"], counts["new"], counts["succeeded"])
                print(*row, sep="\t", flush=True)


if __name__ == "__main__":
    main()
