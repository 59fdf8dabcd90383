"""A small simulated organism, written as the files that a user would bring.

Each protein has a hidden importance, which it partly shares with its complex and its process. Important
proteins tend to have more partners, more orthologs and higher expression, and to be essential. No input
gives the label away. Everything here is invented, the GO terms included, but for the roots and compartments.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations
from pathlib import Path

import numpy as np

from ppi.loader.ontology import COMPARTMENTS

PROTEINS, COMPLEXES, ORGANISMS, SAMPLES = 600, 55, 30, 12
ESSENTIAL_SHARE = 0.22
# The stem of the symbols, the process, its usual compartment and its share in importance.
_PROCESSES = (
    ("rib", "ribosome assembly", "nucleus", 1.1),
    ("rep", "DNA replication", "nucleus", 0.9),
    ("spl", "RNA splicing", "nucleus", 0.8),
    ("tra", "translation", "cytosol", 0.6),
    ("sec", "secretion", "endoplasmic reticulum", 0.4),
    ("div", "cell division", "cytoskeleton", 0.3),
    ("srt", "protein sorting", "Golgi apparatus", -0.2),
    ("res", "respiration", "mitochondrion", -0.4),
    ("sig", "signalling", "plasma membrane", -0.5),
    ("aut", "autophagy", "vacuole", -0.8),
    ("lip", "lipid breakdown", "peroxisome", -0.9),
    ("str", "stress response", "cytosol", -0.9),
)
_STEPS = 4
_ROOTS = {
    "P": ("GO:0008150", "biological_process"),
    "F": ("GO:0003674", "molecular_function"),
    "C": ("GO:0005575", "cellular_component"),
}
_ACTIVITIES = ("ATPase", "RNA-binding protein", "scaffold", "transferase", "kinase", "transporter")
_STUDY = """# A simulated organism: none of these proteins exists.
name = "simulated"
interactions = "interactions.tsv"
aliases = "names.tsv"
complexes = "complexes.tsv"
orthologs = "orthologs.tsv"
ontology = "ontology.obo"
annotations = "annotations.gaf"
expression = "expression.tsv"
sequences = "sequences.fasta"
essential = "essential.txt"
"""


def _term(process: int | np.integer, step: int | np.integer = 0) -> str:
    return f"GO:{9_000_000 + 10 * process + step}"


def _activity_term(activity: int) -> str:
    return f"GO:{9_100_000 + activity}"


def _ontology() -> Iterator[str]:
    terms = [(root, name, aspect, "") for aspect, (root, name) in _ROOTS.items()]
    terms += [(term, name, "C", _ROOTS["C"][0]) for term, name in COMPARTMENTS.items()]
    terms += [
        (_activity_term(i), f"{name} activity", "F", _ROOTS["F"][0]) for i, name in enumerate(_ACTIVITIES)
    ]
    for process, (_, name, _, _) in enumerate(_PROCESSES):
        terms.append((_term(process), name, "P", _ROOTS["P"][0]))
        terms += [(_term(process, i), f"{name}, step {i}", "P", _term(process)) for i in range(1, _STEPS + 1)]
    yield "format-version: 1.2"
    for term, name, aspect, parent in terms:
        yield f"\n[Term]\nid: {term}\nname: {name}\nnamespace: {_ROOTS[aspect][1]}" + (
            parent and f"\nis_a: {parent}"
        )


class _Organism:
    def __init__(self, seed: int) -> None:
        self.random = random = np.random.default_rng(seed)
        self.ids = [f"SIM{number:04}" for number in range(1, PROTEINS + 1)]
        self.process = random.integers(len(_PROCESSES), size=PROTEINS)
        self.step = random.integers(1, _STEPS + 1, size=PROTEINS)
        shared = np.full(PROTEINS, -0.3)
        self.complexes = []
        for number in range(COMPLEXES):
            free = np.flatnonzero((self.process == number % len(_PROCESSES)) & (shared == -0.3))
            members = random.permutation(free)[: 3 + random.poisson(2.5)]
            shared[members], self.step[members] = random.normal(0.4, 0.8), 1 + number % _STEPS
            self.complexes.append(members)
        importance = (
            np.array([each[3] for each in _PROCESSES])[self.process]
            + shared
            + random.normal(0, 0.7, PROTEINS)
        )
        self.importance = (importance - importance.mean()) / importance.std()
        self.activity = np.digitize(-self._noisy(1.5), (-1.5, -0.7, 0, 0.7, 1.5))
        need = self._noisy(0.75)
        self.essential = need > np.quantile(need, 1 - ESSENTIAL_SHARE)
        self.symbols = [
            f"{_PROCESSES[process][0].upper()}{(self.process[: protein + 1] == process).sum()}"
            for protein, process in enumerate(self.process)
        ]

    def _noisy(self, noise: float) -> np.ndarray:
        return self.importance + self.random.normal(0, noise, PROTEINS)

    def interactions(self) -> Iterator[Iterable[object]]:
        random = self.random
        pairs = {
            (min(pair), max(pair)): random.uniform(0.7, 1)
            for members in self.complexes
            for pair in combinations(members, 2)
            if random.random() < 0.7
        }
        appeal = np.exp(0.45 * self._noisy(1.6))
        for protein in range(PROTEINS):
            chance = appeal * np.where(self.process == self.process[protein], 8, 1)
            chance[protein] = 0
            for partner in random.choice(
                PROTEINS, 1 + random.poisson(appeal[protein]), p=chance / chance.sum()
            ):
                pairs.setdefault((min(protein, partner), max(protein, partner)), random.uniform(0.3, 0.9))
        yield "protein_a", "protein_b", "confidence"
        yield from (
            (self.ids[a], self.ids[b], f"{confidence:.2f}") for (a, b), confidence in sorted(pairs.items())
        )

    def names(self) -> Iterator[Iterable[object]]:
        yield "protein", "symbol", "description"
        for id, symbol, activity, process in zip(
            self.ids, self.symbols, self.activity, self.process, strict=True
        ):
            yield id, symbol, f"Simulated {_ACTIVITIES[activity]} in {_PROCESSES[process][1]}"

    def memberships(self) -> Iterator[Iterable[object]]:
        yield "complex", "protein"
        for number, members in enumerate(self.complexes):
            name = f"{_PROCESSES[number % len(_PROCESSES)][1]} complex {1 + number // len(_PROCESSES)}"
            yield from ((name, self.ids[member]) for member in sorted(members))

    def orthologs(self) -> Iterator[Iterable[object]]:
        distance = np.linspace(-2.5, 3, ORGANISMS)
        found = self._noisy(1.3)[:, None] + self.random.normal(0, 0.8, (PROTEINS, ORGANISMS)) > distance
        yield "protein", "organism"
        yield from ((self.ids[protein], f"Relative {other + 1:02}") for protein, other in np.argwhere(found))

    def annotations(self) -> Iterator[Iterable[object]]:
        random, places = self.random, {name: term for term, name in COMPARTMENTS.items()}
        yield ("!gaf-version: 2.1",)
        for protein, process in enumerate(self.process):
            place = _PROCESSES[process][2] if random.random() < 0.75 else random.choice(list(places))
            terms = [
                (_term(process, self.step[protein]), "P", 0.9),
                (_term(random.integers(len(_PROCESSES)), random.integers(_STEPS + 1)), "P", 0.3),
                (_activity_term(self.activity[protein]), "F", 0.7),
                (places[place], "C", 0.9),
            ]
            for term, aspect, chance in terms:
                if random.random() < chance:
                    code = random.choice(["IDA", "IEA", "IPI", "IMP"], p=[0.45, 0.3, 0.1, 0.15])
                    names = (self.ids[protein], self.symbols[protein])
                    yield (
                        "SIM",
                        *names,
                        "",
                        term,
                        "SIM:1",
                        code,
                        "",
                        aspect,
                        "",
                        "",
                        "protein",
                        "-",
                        "20000101",
                        "SIM",
                    )

    def expression(self) -> Iterator[Iterable[object]]:
        rhythm = self.random.normal(0, 0.7, (len(_PROCESSES), SAMPLES))[self.process]
        levels = np.exp(0.4 * self._noisy(1.8)[:, None] + rhythm + self.random.normal(0, 0.5, rhythm.shape))
        yield "protein", *(f"sample_{number + 1}" for number in range(SAMPLES))
        yield from ((id, *row) for id, row in zip(self.ids, levels.round(3), strict=True))

    def sequences(self) -> Iterator[Iterable[object]]:
        for id, size in zip(self.ids, np.exp(5 + 0.1 * self._noisy(3)), strict=True):
            yield (f">{id}\nM" + "".join(self.random.choice(list("ACDEFGHIKLMNPQRSTVWY"), int(size))),)


def write_organism(folder: str | Path, seed: int = 0) -> Path:
    """Write the organism's files into a folder, and return the path of the study file that loads them."""
    folder, organism = Path(folder), _Organism(seed)
    folder.mkdir(parents=True, exist_ok=True)
    files = {
        "interactions.tsv": organism.interactions(),
        "names.tsv": organism.names(),
        "complexes.tsv": organism.memberships(),
        "orthologs.tsv": organism.orthologs(),
        "ontology.obo": ((line,) for line in _ontology()),
        "annotations.gaf": organism.annotations(),
        "expression.tsv": organism.expression(),
        "sequences.fasta": organism.sequences(),
        "essential.txt": ((organism.ids[protein],) for protein in np.flatnonzero(organism.essential)),
    }
    for name, rows in files.items():
        (folder / name).write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), "utf-8")
    (folder / "study.toml").write_text(_STUDY, "utf-8")
    return folder / "study.toml"
