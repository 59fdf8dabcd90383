"""Lists and drops the loaded networks."""

from collections import Counter

import pandas as pd

from ppi.connecting import connected
from ppi.queries import schema
from ppi.queries.connection import Database
from ppi.queries.consistency import steadily
from ppi.queries.writer import Writer

_SUMMARY = ["name", "proteins", "interactions", "essentials", "labels", "taxon", "ranked_by", "loaded_at"]


def list_networks(*, db: Database | None = None) -> pd.DataFrame:
    """A row for each loaded network, counted as it stands now."""
    with connected(db) as db:
        rows = steadily(db, None, lambda: db.read("networks/summary"))
    return pd.DataFrame(rows, columns=_SUMMARY).astype({"taxon": "Int64"})


def describe_loss(name: str, *, keeping_rounds: bool = False, db: Database | None = None) -> str:
    """In words, what dropping or replacing a network deletes, users' own additions included."""
    with connected(db) as db:
        network = schema.read_network(db, name)
        contents = db.read("networks/contents", network=name)
        added = db.read("networks/added_relationships", network=name, types=list(schema.RELATIONSHIP_TYPES))
    results = network.get("results", {})
    ours = {
        *schema.NODE_PROPERTIES,
        *results,
        *(key for record in results.values() for key in record["columns"]),
    }
    nodes: Counter[str] = Counter()
    for row in contents:
        nodes.update(dict.fromkeys(set(row["labels"]) - {"Ppi", "Network"}, row["count"]))
    losses = [f"{count:,} {label} nodes" for label, count in nodes.most_common()]
    if results:
        losses.append(f"the results of {', '.join(results)}")
    if network.get("rounds") and not keeping_rounds:
        losses.append(f"{len(network['rounds'])} rounds of bench results")
    if keys := sorted({key for row in contents for key in row["keys"]} - ours):
        losses.append(f"your own properties {', '.join(keys)}")
    losses += [f"{row['count']:,} of your own {row['type']} relationships" for row in added]
    return f"network {name!r} deletes {'; '.join(losses)}."


def drop(name: str, *, db: Database | None = None) -> None:
    """Delete a network, with every relationship that touches its nodes. Other nodes stay."""
    with connected(db) as db, Writer(db, name) as writer:
        schema.read_network(db, name)
        writer.publish()
