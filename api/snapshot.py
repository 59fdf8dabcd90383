"""One network at one revision, read part by part as it is needed."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import cached_property, partial
from typing import Any, Literal, TypeVar

import numpy as np
import pandas as pd

from ppi.measures.declaration import Input, Need, Result
from ppi.queries import schema
from ppi.queries.connection import Database
from ppi.queries.consistency import steadily
from ppi.queries.reader import Reader
from ppi.tables import Tables

Answer = TypeVar("Answer")
Part = Input | Literal["interactions"]
# Fields of Tables, by name. Under "proteins" and "interactions" stand only the columns that a part adds.
Fields = dict[str, Any]


def digest(values: Iterable[Any]) -> str:
    """A fingerprint of tables, arrays and plain values."""
    state = hashlib.sha256()
    for value in values:
        if isinstance(value, pd.DataFrame):
            state.update(digest(value[key] for key in value.columns).encode())
        elif isinstance(value, pd.Series | np.ndarray) and value.dtype.kind in "iufb":
            numbers = pd.Series(value).to_numpy(np.float64, na_value=np.nan)
            # Adding zero makes one zero of the two, and the mask makes one NaN of the many.
            state.update(np.where(np.isnan(numbers), np.nan, numbers + 0.0).tobytes())
        else:
            state.update(repr(value.tolist() if isinstance(value, pd.Series) else value).encode())
    return state.hexdigest()[:24]


class Snapshot:
    """What a network held when each part was first asked for. See :func:`reading`."""

    def __init__(self, db: Database, name: str) -> None:
        self.db, self.name = db, name
        self.properties = schema.read_network(db, name)
        self.records: dict[str, dict[str, Any]] = self.properties.get("results", {})
        self.reader = Reader(db, name)
        self._parts: dict[Part, Future[Fields]] = {}
        self._fingerprints: dict[Part, str] = {}
        self._relationships = pd.DataFrame()

    def changed(self) -> bool:
        """Whether a writer has published since this snapshot began."""
        return schema.read_revision(self.db, self.name) != self.properties.get("revision")

    @cached_property
    def ids(self) -> pd.Index:
        """The proteins' ids, sorted."""
        return pd.Index(self.reader.ids)

    @cached_property
    def proteins(self) -> pd.DataFrame:
        """Each protein's id, symbol, description, aliases and essential."""
        columns = (self._part(part)["proteins"] for part in ("names", "labels"))
        return pd.concat([pd.DataFrame({"id": self.ids}), *columns], axis="columns")

    @property
    def relationships(self) -> pd.DataFrame:
        """The stored interactions, repeats included: see :meth:`Reader.relationships`."""
        self._part("interactions")
        return self._relationships

    def read_properties(self, *keys: str) -> pd.DataFrame:
        """The named properties of every protein."""
        return self.reader.proteins(keys)

    def protein_keys(self) -> list[str]:
        """Every property that some protein has, those that users set included."""
        return self.reader.protein_keys()

    def _read_confidence(self) -> Fields:
        confidence = self.reader.interaction_numbers("confidence").dropna()
        if not confidence.between(0, 1).all():
            raise self.reader.edited("an interaction's confidence is outside 0 to 1")
        if confidence.empty:
            return {"interactions": pd.DataFrame()}
        rows = self.relationships
        # A repeated pair counts with its highest confidence, as in a file.
        inside = rows[(rows["a"] >= 0) & (rows["a"] != rows["b"])]
        inside = inside.assign(confidence=inside["relationship"].map(confidence))
        best = inside.groupby(["a", "b"])[["confidence"]].max().reset_index(drop=True)
        return {"interactions": best.dropna(axis="columns", how="all")}

    def _read_orthologs(self) -> Fields:
        pairs, counts = self.reader.groups("orthologs", "organism"), self._read_present("ortholog_count")
        if pairs is not None:
            named = pairs["protein"].value_counts().reindex(counts.index).astype("Int64")
            counts["ortholog_count"] = counts.get("ortholog_count", named).fillna(named)
        return {"orthologs": pairs, "proteins": counts}

    def _read_expression(self) -> Fields:
        table = self._read_present("expression")
        profiles = table.get("expression", pd.Series()).dropna()
        if (
            len(
                {len(profile) if isinstance(profile, list) else -place for place, profile in profiles.items()}
            )
            > 1
        ):
            raise self.reader.edited("the proteins' expression lists are not all of one length")
        return {"proteins": table}

    def _read_present(self, key: str) -> pd.DataFrame:
        return self.read_properties(key).dropna(axis="columns", how="all")

    def _read(self, part: Part) -> Fields:
        match part:
            case "interactions":
                rows = self._relationships = self.reader.relationships()
                pairs = rows.loc[rows["counts"], ["a", "b"]]
                return {
                    "proteins": pd.DataFrame({"id": self.ids}),
                    "interactions": pairs.reset_index(drop=True),
                    "taxon": self.properties.get("taxon"),
                }
            case "names":
                return {"proteins": self.read_properties("symbol", "description", "aliases")}
            case "labels":
                return {
                    "proteins": self.read_properties("essential"),
                    "label_kind": self.properties.get("label_kind"),
                    "negatives_listed": bool(self.properties.get("negatives_listed")),
                }
            case "confidence":
                return self._read_confidence()
            case "complexes":
                return {"complexes": self.reader.groups("complexes", "complex", "name")}
            case "locations":
                return {
                    "locations": self.reader.groups("locations", "location"),
                    "locations_from_go": bool(self.properties.get("locations_from_go")),
                }
            case "orthologs":
                return self._read_orthologs()
            case "go":
                return self.reader.gene_ontology()
            case "expression":
                return self._read_expression()
            case "sequences":
                return {"proteins": self._read_present("sequence")}

    def read_ahead(self, *parts: Part) -> None:
        """Start reading parts side by side, while the caller does something else."""
        # Every part needs the ids, and the confidence waits for the interactions, so these come first.
        _ = self.ids
        for part in ("interactions", *parts) if "confidence" in parts else parts:
            if part not in self._parts:
                self._parts[part] = self.db.ahead(partial(self._read, part))

    def _part(self, part: Part) -> Fields:
        self.read_ahead(part)
        return self._parts[part].result()

    def tables(self, *inputs: Input) -> Tables:
        """The proteins and interactions, with the named inputs where the network has them."""
        self.read_ahead("interactions", *inputs)
        fields = dict(self._part("interactions"))
        for part in dict.fromkeys(inputs):
            for key, value in self._part(part).items():
                fields[key] = fields[key].assign(**value) if key in ("proteins", "interactions") else value
        return Tables(**fields)

    def deciding_parts(self, need: Need) -> tuple[Input, ...]:
        """The parts on which :meth:`has` depends."""
        if need == "weights":
            return ("go",) if self.has("ontology") else ("go", "confidence")
        return ("go",) if need == "ontology" else (need,)

    def has(self, need: Need) -> bool:
        """Whether the network holds any of that input."""
        if need == "weights":
            return self.has("ontology") or self.has("confidence")
        if need == "ontology":
            return self._part("go")["go_links"] is not None
        tables = (value for value in self._part(need).values() if isinstance(value, pd.DataFrame))
        return any(table.notna().any(axis=None) for table in tables)

    def fingerprint(self, part: Part) -> str:
        """Changes with any edit to that part."""
        if part not in self._fingerprints:
            self._fingerprints[part] = digest(self._part(part).values())
        return self._fingerprints[part]

    def still_holds(self, fingerprints: dict[Part, str]) -> bool:
        """Whether those parts are as they were."""
        return all(self.fingerprint(part) == then for part, then in fingerprints.items())

    @cached_property
    def stored(self) -> pd.DataFrame:
        """``score``, ``rank`` and the properties of every stored result, as numbers or NaN."""
        columns = [key for method, record in self.records.items() for key in (method, *record["columns"])]
        table = self.read_properties(*dict.fromkeys(["score", "rank", *columns]))
        return table.apply(pd.to_numeric, errors="coerce")

    def result(self, method: str) -> Result:
        """A result as it is stored, current or not."""
        record = self.records[method]
        columns = {key: self.stored[key].to_numpy() for key in record["columns"]}
        return Result(self.stored[method].to_numpy(), columns, record["details"], tuple(record["notes"]))

    def clusters(self) -> pd.DataFrame | None:
        """The pairs of ``cluster`` and ``protein`` found by MCODE, if they are stored and current."""
        inputs = self.properties.get("by_products", {}).get("clusters")
        return self.reader.groups("clusters", "cluster") if inputs and self.still_holds(inputs) else None


def reading(db: Database, name: str, work: Callable[[Snapshot], Answer]) -> Answer:
    """Return ``work(snapshot)``, starting again if a writer published meanwhile."""
    return steadily(db, [name], lambda: work(Snapshot(db, name)))
