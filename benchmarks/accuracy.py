"""The accuracy tables of docs/model.md, through the code that `ppi score` runs. No database is needed.

python -m benchmarks.accuracy [PART ...] [--networks NAME ...]
"""

import argparse
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from ppi.analytics import folds, matrices, metrics, ranking
from ppi.analytics.ensemble import model
from ppi.analytics.ensemble.profile import go_vectors
from ppi.analytics.labels import Labels
from ppi.loader.datasets import read_dataset
from ppi.loader.ontology import COMPARTMENTS
from ppi.measures.ensemble import pretrained_organisms
from ppi.tables import Tables

ORGANISMS = ("YDIP", "human", "fly", "bacillus")
NETWORKS = ("YDIP", "YMIPS", "YMBD", "YHQ", "human", "fly", "bacillus")
INPUTS = ("complexes", "orthologs", "locations", "go", "expression", "sequences")
COTB_INPUTS = ("complexes", "orthologs", "locations")
SEEDS, DRAWS, KNOWN, PLATE = range(3), range(10), 30, 48
Rows = Iterator[dict[str, Any]]


@cache
def dataset(name: str) -> Tables:
    return read_dataset(name).tables


def _compartments(tables: Tables) -> pd.DataFrame:
    """CoTB's eleven locations, drawn from GO without phenotype evidence."""
    assert tables.go_terms is not None
    wanted = tables.go_terms["id"].isin(COMPARTMENTS).to_numpy()
    proteins, terms = go_vectors(tables)[1][:, wanted].nonzero()
    pairs = pd.DataFrame({"location": tables.go_terms["id"].to_numpy()[wanted][terms], "protein": proteins})
    return pairs.sort_values(["location", "protein"], ignore_index=True)


def only(tables: Tables, inputs: Collection[str]) -> Tables:
    """The network as if just those inputs had been loaded."""
    if "locations" in inputs and "go" not in inputs:
        tables = replace(tables, locations=_compartments(tables), locations_from_go=False)
    fields = {"go": ("annotations", "go_terms", "go_links"), "expression": (), "sequences": ()}
    columns = {"orthologs": "ortholog_count", "expression": "expression", "sequences": "sequence"}
    absent = [name for name in INPUTS if name not in inputs]
    emptied: dict[str, Any] = {field: None for name in absent for field in fields.get(name, (name,))}
    proteins = tables.proteins.drop(columns=[columns.get(name) for name in absent], errors="ignore")
    return replace(tables, proteins=proteins, **emptied)


def _labelled(tables: Tables, tested: np.ndarray) -> Tables:
    """The network with a partial list, of the true labels of the ``tested`` proteins."""
    status = pd.Series(Labels.of(tables).essential, dtype="boolean").where(tested)
    proteins = tables.proteins.assign(essential=status)
    return replace(tables, proteins=proteins, label_kind="partial", negatives_listed=False)


def score(
    tables: Tables, seed: int = 0, *, by_complex: bool = False, picked: Collection[str] = ()
) -> np.ndarray:
    groups = folds.complex_groups(tables.complexes, len(tables.proteins)) if by_complex else None

    def split(count: int) -> np.ndarray:
        return folds.assign(Labels.of(tables), count, seed=seed, groups=groups)

    return model.predict(tables, pretrained_organisms(), split, seed, picked).scores


@cache
def _out_of_fold(name: str, inputs: tuple[str, ...], by_complex: bool = False) -> list[np.ndarray]:
    return [score(only(dataset(name), inputs), seed, by_complex=by_complex) for seed in SEEDS]


@cache
def _unlabelled(name: str, inputs: tuple[str, ...]) -> np.ndarray:
    tables = only(dataset(name), inputs)
    return score(_labelled(tables, np.zeros(len(tables.proteins), dtype=bool)))


def _auroc(name: str, scores: np.ndarray, among: np.ndarray | bool = True) -> float:
    labels = Labels.of(dataset(name))
    return metrics.auroc(scores[labels.usable & among], labels.essential[labels.usable & among])


def _figures(name: str, runs: list[np.ndarray]) -> dict[str, float]:
    labels = Labels.of(dataset(name))
    rows = [metrics.summary(scores[labels.usable], labels.essential[labels.usable]) for scores in runs]
    return pd.DataFrame(rows)[["auroc", "auprc", "top100", "top600"]].mean().to_dict()


def complete(name: str) -> Rows:
    """Complete labels, out-of-fold, mean of three seeds"""
    yield {"inputs": "all", **_figures(name, _out_of_fold(name, INPUTS))}
    if name == "YDIP":
        yield {"inputs": "CoTB's", **_figures(name, _out_of_fold(name, COTB_INPUTS))}
        yield {"inputs": "all, split by complex", **_figures(name, _out_of_fold(name, INPUTS, True))}


def none(name: str) -> Rows:
    """AUROC with no labels"""
    yield {
        "degree": _auroc(name, matrices.adjacency(dataset(name)).sum(axis=1)),
        "edge list": _auroc(name, _unlabelled(name, ())),
        "all inputs": _auroc(name, _unlabelled(name, INPUTS)),
    }


def few(name: str) -> Rows:
    """AUROC on the other proteins with 30 random essentials, and its change after a plate of the top 48"""
    tables, draws = dataset(name), []
    labels = Labels.of(tables)
    for draw in DRAWS:
        known = np.zeros(len(labels.essential), dtype=bool)
        known[np.random.default_rng(draw).choice(np.flatnonzero(labels.essential), KNOWN, False)] = True
        before, tested = score(_labelled(tables, known), draw), known.copy()
        tested[ranking.order(np.where(known | ~labels.usable, np.nan, before))[:PLATE]] = True
        after = score(_labelled(tables, tested), draw, picked=tables.proteins["id"][tested & ~known].tolist())
        auroc = _auroc(name, before, ~known)
        gain = auroc - _auroc(name, _unlabelled(name, INPUTS), ~known)
        draws.append((auroc, gain, _auroc(name, after, ~tested) - _auroc(name, before, ~tested)))
    aurocs, gains, plates = np.transpose(draws)
    yield {
        "auroc": aurocs.mean(),
        "draws above no labels": (gains > 0).sum(),
        "plate, mean": plates.mean(),
        "plate, worst": plates.min(),
    }


def inputs(name: str) -> Rows:
    """AUROC by the inputs loaded"""
    if name not in ("YDIP", "human"):
        return
    choices: dict[str, tuple[str, ...]] = {}
    if name == "YDIP":
        choices = {"edge list": (), **{f"edge list + {extra}": (extra,) for extra in INPUTS}}
    choices["all but go"] = tuple(extra for extra in INPUTS if extra not in ("go", "locations"))
    for title, chosen in choices.items():
        figures = _figures(name, _out_of_fold(name, chosen))
        yield {
            "inputs": title,
            "no labels": _auroc(name, _unlabelled(name, chosen)),
            "complete": figures["auroc"],
            "complete auprc": figures["auprc"],
        }


def studied(name: str) -> Rows:
    """AUROC within groups of proteins, by their GO terms besides the three roots and phenotype evidence"""
    tables = dataset(name)
    assert tables.go_terms is not None and tables.go_links is not None
    labels, below_roots = Labels.of(tables), tables.go_terms["id"].isin(tables.go_links["child"])
    annotated = go_vectors(tables)[0] @ below_roots.to_numpy(float) > 0
    for title, among in {"some": annotated, "none": ~annotated}.items():
        yield {
            "GO terms": title,
            "proteins": (among & labels.usable).sum(),
            "essential": (among & labels.essential).sum(),
            "no labels": _auroc(name, _unlabelled(name, INPUTS), among),
            "complete": np.mean([_auroc(name, scores, among) for scores in _out_of_fold(name, INPUTS)]),
        }


def calibration(name: str) -> Rows:
    """Mean probability against the share that is essential"""
    labels, chances = Labels.of(dataset(name)), _out_of_fold(name, INPUTS)[0]
    table = pd.DataFrame({"predicted": chances, "observed": labels.essential})[labels.usable]
    for band, rows in table.groupby(pd.cut(table["predicted"], [0, 0.1, 0.5, 0.9, 1])):
        yield {"band": str(band), "proteins": len(rows), **rows.mean().to_dict()}


def shuffled(name: str) -> Rows:
    """AUROC with shuffled labels"""
    if name != "YDIP":
        return
    tables = dataset(name)
    for seed in SEEDS:
        status = tables.proteins["essential"].sample(frac=1, random_state=seed, ignore_index=True)
        mixed = replace(tables, proteins=tables.proteins.assign(essential=status))
        yield {"seed": seed, "auroc": metrics.auroc(score(mixed, seed), Labels.of(mixed).essential)}


PARTS = {part.__name__: part for part in (complete, none, studied, calibration, few, inputs, shuffled)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--networks", nargs="+", choices=NETWORKS)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part {', '.join(sorted(unknown))}: choose from {', '.join(PARTS)}")
    for part in (PARTS[name] for name in options.parts or PARTS):
        names = options.networks or (NETWORKS if part in (complete, none) else ORGANISMS)
        table = pd.DataFrame([{"network": name, **row} for name in names for row in part(name)])
        print(f"{part.__doc__}\n{table.round(4).to_string(index=False)}\n", flush=True)


if __name__ == "__main__":
    main()
