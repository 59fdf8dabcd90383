"""Why one protein ranks where it does."""

from __future__ import annotations

import difflib
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from ppi.analytics import matrices
from ppi.analytics.labels import Labels
from ppi.analytics.ranking import order, ranks
from ppi.connecting import connected
from ppi.errors import InputError
from ppi.evidence import evidence
from ppi.freshness import chosen_method, current
from ppi.measures import MEASURES
from ppi.progress import log
from ppi.queries.connection import Database
from ppi.snapshot import Snapshot

Row = dict[str, Any]
# An effect is slight below this share of the protein's largest, or this near to the middle percentile.
_SLIGHT_SHARE, _SLIGHT_PERCENTILES = 0.05, 10


def find_protein(snapshot: Snapshot, name: str) -> int:
    """The position of the protein with that id, symbol or alias, or a refusal that suggests near names."""
    from ppi.loading import resolve

    found = resolve(snapshot.proteins, [name]).iloc[0]
    if found["position"] >= 0:
        return int(found["position"])
    known = {str(each).upper(): each for each in (*snapshot.ids, *snapshot.proteins["symbol"].dropna())}
    near = found["candidates"] or [known[key] for key in difflib.get_close_matches(name.upper(), known, n=5)]
    hint = f"Did you mean {', '.join(near)}?" if near else "Give its id, its symbol or a loaded alias."
    raise InputError(f"Network {snapshot.name!r} has no single protein {name!r} ({found['problem']}). {hint}")


class _Account:
    """The rows that explain the protein at position ``at``."""

    def __init__(self, snapshot: Snapshot, method: str, at: int) -> None:
        self.snapshot, self.method, self.at = snapshot, method, at
        self.result, self.labels = snapshot.result(method), Labels.of(snapshot.tables("labels"))
        self.ranks = ranks(self.result.values)
        adjacency = matrices.adjacency(snapshot.tables())
        self.degree = np.diff(adjacency.indptr)
        partners = adjacency.indices[adjacency.indptr[at] : adjacency.indptr[at + 1]]
        self.partners = partners[np.argsort(self.ranks[partners])]

    def name(self, position: int) -> str:
        id, symbol = self.snapshot.proteins.loc[position, ["id", "symbol"]]
        return id if pd.isna(symbol) or symbol == id else f"{symbol} ({id})"

    def summary(self) -> Iterator[Row]:
        at, values, labels = self.at, self.result.values, self.labels
        place = f"{self.name(at)} ranks {self.ranks[at]:,} of {len(values):,} by {self.method}"
        if np.isnan(values[at]):
            place += ", which gives it no score: such proteins come last, in order of id."
        elif tied := np.count_nonzero(values == values[at]) - 1:
            best = np.count_nonzero(values > values[at]) + 1
            place += f", with score {values[at]:.4g}. Ranks {best:,} to {best + tied:,} tie, and go by id."
        else:
            place += f", with score {values[at]:.4g}."
        yield {"item": "rank", "value": self.ranks[at], "text": place}
        if pd.notna(description := self.snapshot.proteins.loc[at, "description"]):
            yield {"item": "description", "text": description}
        if "probability" in self.result.columns:
            chance = self.result.columns["probability"][at]
            text = f"Its probability of being essential is {chance:.2f}, judged without its own label."
            yield {"item": "probability", "value": chance, "text": text}
        if labels.tested[at]:
            status = f"It is labelled {'essential' if labels.essential[at] else 'not essential'}."
        elif labels.kind == "complete" and labels.usable[at]:
            status = "It is not on the complete list of essentials, so it counts as not essential."
        else:
            status = "It has no label."
        yield {"item": "label", "text": status}
        by_degree = ranks(self.degree)[at]
        text = f"Partners: {self.degree[at]:,}. By that number alone it would rank {by_degree:,}."
        yield {"item": "degree_rank", "value": by_degree, "text": text}

    def fact(self, group: str) -> str:
        """What the protein has of one of the ensemble's groups of evidence, where a few words can say it."""

        def own(table: pd.DataFrame | None, column: str) -> list[str]:
            return [] if table is None else table.loc[table["protein"] == self.at, column].tolist()

        match group:
            case "partners":
                return f"{self.labels.essential[self.partners].sum():,} of {len(self.partners):,}"
            case "complexes":
                return f"member of {len(own(self.snapshot.tables('complexes').complexes, 'complex')):,}"
            case "locations":
                return ", ".join(own(self.snapshot.tables("locations").locations, "location")) or "unknown"
            case "orthologs":
                count = self.snapshot.tables("orthologs").proteins["ortholog_count"].iloc[self.at]
                return "unknown" if pd.isna(count) else f"orthologs in {count:.0f}"
            case "go":
                return f"terms: {len(own(self.snapshot.tables('go').annotations, 'term')):,}"
        return ""

    def evidence(self) -> Iterator[Row]:
        found = evidence(self.snapshot, self.method)
        unit = "" if found.unit == "score" else f" {found.unit}"
        effects = found.effects.iloc[self.at].dropna()
        for key in effects.index[order(effects.abs().to_numpy())]:
            item, effect, words = key.removeprefix("evidence_"), effects[key], found.words[key]
            if found.values is None or found.percentiles is None:
                slight = abs(effect) <= _SLIGHT_SHARE * effects.abs().max()
                verb = "Hardly moved" if slight else "Moved up" if effect > 0 else "Moved down"
                fact = self.fact(item)
                value, text = (
                    np.nan,
                    f"{verb} by {words}{fact and f' ({fact})'}: {effect:+z.2f}{unit}.",
                )
            else:
                value, percentile = found.values[key].iloc[self.at], found.percentiles[key].iloc[self.at]
                side = "Typical" if abs(effect) < _SLIGHT_PERCENTILES else "For" if effect > 0 else "Against"
                turned = "; here low values go with high scores" if effect * (percentile - 50) < 0 else ""
                text = f"{side}: {words} ({key} = {value:.4g}, at percentile {percentile:.1f}{turned})."
            yield {"item": item, "value": value, "effect": effect, "text": text}
        if found.values is not None:
            yield {"item": "definition", "text": f"{self.method}: {MEASURES[self.method].definition}"}

    def neighbours(self) -> Iterator[Row]:
        """The partners known to be essential or, without labels, the best-ranked ones."""
        labelled, count = self.labels.kind is not None, len(self.partners)
        shown = self.partners[self.labels.essential[self.partners]] if labelled else self.partners[:5]
        if labelled:
            text = f"Known to be essential: {len(shown):,} of its {count:,} partners."
        else:
            text = f"The network has no labels. These are the best ranked of its {count:,} partners."
        yield {"item": "count", "value": len(shown) if labelled else np.nan, "text": text}
        for partner in shown:
            text = f"{self.name(partner)}, rank {self.ranks[partner]:,}"
            yield {"item": self.snapshot.ids[partner], "value": self.ranks[partner], "text": text}

    def complexes(self) -> Iterator[Row]:
        table = self.snapshot.tables("complexes").complexes
        if table is None:
            yield {"item": "count", "text": "No complexes were loaded."}
            return
        own = table[table["complex"].isin(table.loc[table["protein"] == self.at, "complex"])]
        count = own["complex"].nunique()
        yield {"item": "count", "value": count, "text": f"It is in {count:,} of the loaded complexes."}
        rows: list[Row] = []
        for id, members in own.groupby("complex"):
            mates = members.loc[members["protein"] != self.at, "protein"].to_numpy()
            title, known = members["name"].iloc[0], int(self.labels.essential[mates].sum())
            text = f"{f'Complex {id}' if pd.isna(title) else title}: {len(mates):,} other members"
            text += f", {known:,} known to be essential" if self.labels.kind else ""
            text += f", median rank {np.median(self.ranks[mates]):,.0f}" if len(mates) else ""
            rows.append({"item": str(id), "value": known, "text": text})
        yield from sorted(rows, key=lambda row: -row["value"])


def _explain(snapshot: Snapshot, method: str, protein: str) -> pd.DataFrame:
    at = find_protein(snapshot, protein)
    account = _Account(snapshot, method, at)
    about = {
        **snapshot.proteins.loc[at, ["id", "symbol"]].to_dict(),
        "method": method,
        "rank": account.ranks[at],
        "score": account.result.values[at],
    }
    rows = [
        {**about, "section": section.__name__, **row}
        for section in (account.summary, account.evidence, account.neighbours, account.complexes)
        for row in section()
    ]
    table = pd.DataFrame(rows, columns=[*about, "section", "item", "value", "effect", "text"])
    table.attrs = {"method": method, "notes": list(account.result.notes)}
    return table


def explain(
    name: str, protein: str, *, method: str | None = None, db: Database | None = None
) -> pd.DataFrame:
    """A protein's rank, the evidence behind it, and its essential neighbours and complexes.

    Args:
        name: a scored network.
        protein: its id, symbol or alias.
        method: a stored method. Default: the ensemble, or else the latest ranking.

    Returns:
        A row for each statement, with its ``section`` (summary, evidence, neighbours or complexes), the
        ``item`` that it is about, a ``value``, the evidence's signed ``effect``, and plain ``text``.
    """
    with connected(db) as db:
        table = current(
            db,
            name,
            lambda snapshot: _explain(snapshot, chosen_method(snapshot, method), protein),
            lambda snapshot: [chosen_method(snapshot, method)],
        )
    for note in table.attrs["notes"]:
        log.warning("%s", note)
    return table
