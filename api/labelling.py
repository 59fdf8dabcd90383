"""Adds bench results to a loaded network, round by round."""

from __future__ import annotations

from collections.abc import Iterator, Sized
from datetime import UTC, datetime
from typing import Any

import numpy as np
import pandas as pd

from ppi.analytics import metrics
from ppi.analytics.labels import Labels
from ppi.analytics.ranking import ranks
from ppi.connecting import connected
from ppi.errors import InputError
from ppi.expectation import expect
from ppi.freshness import chosen_method
from ppi.progress import log
from ppi.queries.connection import Database, Transaction
from ppi.queries.schema import read_network, update_network
from ppi.queries.updates import set_on_proteins
from ppi.queries.writer import Writer
from ppi.records import stale
from ppi.shortlisting import ProteinList
from ppi.snapshot import Snapshot

Round = dict[str, Any]
_WORDS = {True: "essential", False: "nonessential"}
_NAMED = 100


def _read_plate(
    snapshot: Snapshot, essential: ProteinList | None, nonessential: ProteinList | None
) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """The masks of the proteins reported as essential and as not, and the names that fit no protein."""
    from ppi.loading import read_protein_list

    (yes, no), unmatched = np.zeros((2, len(snapshot.ids)), dtype=bool), list[str]()
    for role, source in zip(_WORDS.values(), (essential, nonessential), strict=True):
        # A plate may have no hit, or no miss.
        if source is not None and not (isinstance(source, Sized) and len(source) == 0):
            found = read_protein_list(source, snapshot.proteins, role=role)
            yes[found.essential] = no[found.nonessential] = True
            unmatched += found.unmatched
    return yes, no, unmatched


def _ranking_method(snapshot: Snapshot, method: str | None) -> str | None:
    """The ranking from which the plate was chosen, if its values are still stored."""
    if method is None and not snapshot.records:
        return None
    used = chosen_method(snapshot, method)
    return None if np.isnan(snapshot.result(used).values).all() else used


def _performance(snapshot: Snapshot, bench: Round, plate: np.ndarray, hit: np.ndarray) -> Iterator[str]:
    """Say how the ranking did, as it was stored, and note its ranks and its forecast in ``bench``."""
    method, hits = bench["method"], int(hit.sum())
    yield f"Round {bench['round']}: {hits:,} hits among {len(plate):,} proteins."
    if method is None:
        yield "No ranking is stored, so there is none to check against these results."
        return
    scores = snapshot.result(method).values
    places = ranks(scores)[plate]
    bench["ranks"] = dict(zip(snapshot.ids[plate], places.tolist(), strict=True))
    sentence = f"The stored {method} had them at ranks {places.min():,} to {places.max():,}."
    if metrics.has_both_classes(hit):
        sentence += (
            f" Median rank: {np.median(places[hit]):,.0f} for the hits, {np.median(places[~hit]):,.0f} for "
            f"the misses (AUROC {metrics.auroc(scores[plate], hit):.2f})."
        )
    yield sentence
    if reason := stale(snapshot, method, labels=False):
        yield f"That ranking is no longer current: {reason}."
    expectation = expect(snapshot, method, plate, hindsight=True)
    bench["expected"] = expectation.hits
    yield expectation.sentence(len(plate))
    if expectation.hits:
        low, high = expectation.hits
        verdict = "below" if hits < low else "above" if hits > high else "within"
        half = (
            "" if metrics.has_both_classes(hit) else ", but a fair check needs both the hits and the misses"
        )
        yield f"The result is {verdict} that range{half}."


def _results(snapshot: Snapshot, yes: np.ndarray, no: np.ndarray, bench: Round) -> pd.DataFrame:
    """A row for each reported protein: the result, the label that it meets, and what comes of it."""
    labels = Labels.of(snapshot.tables("labels"))
    implied = labels.usable & ~labels.tested & (labels.kind == "complete")
    before = np.select(
        [labels.essential, labels.tested, implied], [_WORDS[True], _WORDS[False], "unlisted"], "unknown"
    )
    result = np.select([yes & no, yes], ["both", _WORDS[True]], _WORDS[False])
    cases = [yes & no, before == result, labels.tested]
    table = snapshot.proteins[["id", "symbol"]].assign(
        method=bench["method"],
        rank=pd.array([bench.get("ranks", {}).get(id) for id in snapshot.ids], dtype="Int64"),
        result=result,
        before=before,
        change=np.select(cases, ["ignored", "confirmed", "conflict"], "new"),
    )
    return table[yes | no].sort_values(["rank", "id"], ignore_index=True)


def _conflicts(table: pd.DataFrame) -> Iterator[str]:
    names = (
        (table["symbol"] + " (" + table["id"] + ")").where(table["symbol"] != table["id"]).fillna(table["id"])
    )
    overturned = table["change"] == "conflict"
    hit = table["result"] == _WORDS[True]
    cases = {
        "Conflict: labelled not essential before, and now essential": overturned & hit,
        "Conflict: labelled essential before, and now not essential": overturned & ~hit,
        "Missing from the complete list, and now essential": hit & (table["before"] == "unlisted"),
        "In both of this round's lists, so left as they were": table["change"] == "ignored",
    }
    for case, rows in cases.items():
        if rows.any():
            more = f", and {rows.sum() - _NAMED:,} more in the table" if rows.sum() > _NAMED else ""
            yield f"{case}: {', '.join(names[rows].head(_NAMED))}{more}."


def _commit(writer: Writer, snapshot: Snapshot, bench: Round, plate: np.ndarray, hit: np.ndarray) -> None:
    network = {
        "rounds": [*snapshot.properties.get("rounds", []), bench],
        "label_kind": snapshot.properties.get("label_kind") or "partial",
    }

    def write(transaction: Transaction) -> None:
        set_on_proteins(transaction, snapshot.name, snapshot.ids[plate], pd.DataFrame({"essential": hit}))
        update_network(transaction, snapshot.name, network)

    writer.commit(write)


def label(
    name: str,
    essential: ProteinList | None = None,
    nonessential: ProteinList | None = None,
    *,
    method: str | None = None,
    dry_run: bool = False,
    db: Database | None = None,
) -> pd.DataFrame:
    """Check the stored ranking against a round of bench results, then add them to the labels.

    A result overrides an earlier label. A protein in both lists is left as it was. The labels and the
    round are stored together or not at all, and survive ``load(..., replace=True)``.

    Args:
        name: a loaded network.
        essential: the proteins that proved essential: a file, or a list of names.
        nonessential: those that did not.
        method: the stored ranking to check. Default: the ensemble, or else the latest.
        dry_run: report, and store nothing.

    Returns:
        A row for each protein, with the rank at which it was tested. ``attrs["round"]`` is the round.
    """
    if essential is None and nonessential is None:
        raise InputError("Give the round's results with --essential, --nonessential or both.")
    with connected(db) as db, Writer(db, name) as writer:
        snapshot = Snapshot(db, name)
        yes, no, unmatched = _read_plate(snapshot, essential, nonessential)
        plate, earlier = np.flatnonzero(yes ^ no), snapshot.properties.get("rounds", [])
        if not len(plate):
            raise InputError("No protein is in just one of --essential and --nonessential. Check the files.")
        bench: Round = {
            "round": len(earlier) + 1,
            "date": datetime.now(UTC).isoformat(timespec="seconds"),
            "method": _ranking_method(snapshot, method),
            "essential": snapshot.ids[yes & ~no].tolist(),
            "nonessential": snapshot.ids[no & ~yes].tolist(),
            "unmatched": unmatched,
        }
        report = list(_performance(snapshot, bench, plate, yes[plate]))
        table = _results(snapshot, yes, no, bench)
        changed = table[table["change"].isin(["new", "conflict"])]
        bench["before"] = dict(zip(changed["id"], changed["before"], strict=True))

        # A command that is run twice must not count as a second plate that went the same way.
        repeated = [each for each in earlier if all(each[key] == bench[key] for key in _WORDS.values())]
        if repeated and changed.empty:
            log.warning("These are the results of round %d, which is already stored.", repeated[-1]["round"])
            table.attrs = {"round": repeated[-1]}
            return table
        for sentence in (*report, *_conflicts(table)):
            log.warning("%s", sentence)
        if not dry_run:
            _commit(writer, snapshot, bench, plate, yes[plate])
    if dry_run:
        log.info("Nothing was stored.")
    else:
        log.info("Stored round %d of %r. `ppi score` and `ppi shortlist` now use it.", bench["round"], name)
    table.attrs = {"round": bench}
    return table


def rounds(name: str, *, proteins: bool = False, db: Database | None = None) -> pd.DataFrame:
    """The stored rounds of bench results, or with ``proteins`` a row for each result, with its rank then."""
    with connected(db) as db:
        stored = read_network(db, name).get("rounds", [])
        symbols = Snapshot(db, name).proteins.set_index("id")["symbol"] if proteins else pd.Series()
    rows = []
    for bench in stored:
        about, before = {key: bench.get(key) for key in ("round", "date", "method")}, bench.get("before", {})
        if proteins:
            rows += [
                (
                    *about.values(),
                    id,
                    symbols.get(id),
                    bench.get("ranks", {}).get(id),
                    word,
                    before.get(id, word),
                )
                for word in _WORDS.values()
                for id in bench[word]
            ]
        else:
            hits, misses = (len(bench[word]) for word in _WORDS.values())
            conflicts = sum(earlier in _WORDS.values() for earlier in before.values())
            expected = bench.get("expected") or (None, None)
            rows.append(
                (*about.values(), hits + misses, hits, *expected, conflicts, len(bench.get("unmatched", ())))
            )
    rest = (
        "id symbol rank result before"
        if proteins
        else "tested hits expected_low expected_high conflicts unmatched"
    )
    return pd.DataFrame(rows, columns=["round", "date", "method", *rest.split()]).convert_dtypes()
