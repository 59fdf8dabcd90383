"""The stored form of a network: its version, its vocabulary and its Network node."""

import difflib
import json
from collections.abc import Mapping
from typing import Any

from ppi.errors import InputError
from ppi.queries.connection import Database, Transaction, run

FORMAT_VERSION = 1
RELATIONSHIP_TYPES = (
    "INTERACTS_WITH",
    "MEMBER_OF",
    "IN_CLUSTER",
    "LOCATED_IN",
    "HAS_ORTHOLOG_IN",
    "ANNOTATED_WITH",
    "IS_A",
    "PART_OF",
)
# Neo4j has no nested properties, so these are stored as JSON text.
JSON_PROPERTIES = ("sources", "audit", "load_settings", "results", "by_products", "rounds")
# What ppi writes on its nodes, the results apart.
NODE_PROPERTIES = (
    *("network", "id", "name", "namespace"),
    *("symbol", "description", "aliases", "expression", "sequence", "ortholog_count", "essential"),
    *("score", "rank"),
    *("format_version", "revision", "loaded_at", "taxon", "label_kind", "negatives_listed", "ranked_by"),
    "locations_from_go",
    *JSON_PROPERTIES,
)


def encode(properties: Mapping[str, Any]) -> dict[str, Any]:
    """A Network node's properties as they are stored."""
    return {
        key: json.dumps(value, ensure_ascii=False, default=lambda array: array.tolist())
        if key in JSON_PROPERTIES
        else value
        for key, value in properties.items()
    }


def find_network(db: Database, name: str) -> dict[str, Any] | None:
    """The properties of a Network node, or None if there is no such network."""
    rows = db.read("read/network", network=name)
    if not rows:
        return None
    properties = rows[0]["properties"]
    version = properties.get("format_version")
    if not isinstance(version, int) or version > FORMAT_VERSION:
        raise InputError(
            f"Network {name!r} has format version {version}, which is newer than the {FORMAT_VERSION} "
            "that this ppi reads. Upgrade ppi."
        )
    for key in properties.keys() & JSON_PROPERTIES:
        try:
            properties[key] = json.loads(properties[key])
        except (TypeError, ValueError):
            raise InputError(
                f"The property {key!r} of network {name!r} was edited and is no longer JSON. "
                "Put it back, or remove it with `ppi query --write`."
            ) from None
    return properties


def read_network(db: Database, name: str) -> dict[str, Any]:
    """The properties of a Network node that must exist."""
    properties = find_network(db, name)
    if properties is None:
        names = [row["name"] for row in db.read("networks/names")]
        nearest = difflib.get_close_matches(name, names, n=10, cutoff=0)
        loaded = f"Loaded: {', '.join(nearest)}{', ...' * (len(names) > len(nearest))}. " if names else ""
        raise InputError(f"There is no network {name!r}. {loaded}Add one with `ppi load`.")
    return properties


def read_revision(db: Database, name: str) -> str | None:
    """What changes with every write by ppi. None if there is no such network."""
    return next((row["revision"] for row in db.read("read/revision", network=name)), None)


def update_network(transaction: Transaction, name: str, properties: Mapping[str, Any]) -> None:
    """Set properties of a Network node, and renew its revision."""
    run(transaction, "write/network", network=name, properties=encode(properties))
