"""A stored network as a series of batches of JSON data, and back, whatever users have added to it.

A network's nodes are numbered from 0 in the order of their batches, and relationships refer to those
numbers. A link is a relationship from one network to another.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ppi.queries.connection import Database, run
from ppi.queries.consistency import Edited
from ppi.queries.stored_json import decode, encode
from ppi.queries.writer import Writer

Batch = dict[str, Any]
# Fewer than a write takes at once, since a protein may carry a sequence and a hundred scores.
_NODE_PAGE = 5000
_RELATIONSHIP_PAGE = 100_000


def _mapped(function: Any, properties: Mapping[str, Any]) -> dict[str, Any]:
    return {key: function(value) for key, value in properties.items() if value is not None}


class Source:
    """Reads several networks, each with :meth:`batches`, and then the links between them."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self._nodes: dict[str, pd.Index] = {}
        self._links: list[dict[str, Any]] = []

    def batches(self, network: str) -> Iterator[Batch]:
        """The network's nodes, then its relationships."""
        [outline] = self.db.read("backup/outline", network=network)
        order: list[int] = []
        for start in range(0, len(outline["nodes"]), _NODE_PAGE):
            for group in self.db.read("backup/nodes", nodes=outline["nodes"][start : start + _NODE_PAGE]):
                order += group["nodes"]
                yield {"labels": group["labels"], "nodes": [_mapped(encode, row) for row in group["rows"]]}
        self._nodes[network] = pd.Index(order)
        page = np.cumsum(outline["degrees"]) // _RELATIONSHIP_PAGE
        for nodes in np.split(np.array(outline["nodes"]), np.flatnonzero(np.diff(page)) + 1):
            for group in self.db.read("backup/relationships", nodes=nodes.tolist()):
                yield self._relationships(network, group)
        if len(order) != len(outline["nodes"]) or [outline] != self.db.read(
            "backup/outline", network=network
        ):
            raise Edited

    def _relationships(self, network: str, group: dict[str, Any]) -> Batch:
        starts, ends = (self._nodes[network].get_indexer(group[side]) for side in ("starts", "ends"))
        columns = dict(zip(group["keys"], map(encode, group["columns"]), strict=True))
        for row in np.flatnonzero(ends < 0):
            properties = {key: values[row] for key, values in columns.items()}
            link = {"network": network, "type": group["type"], "properties": properties}
            self._links.append(link | {"start": int(starts[row]), "end": group["ends"][row]})
        inside = np.flatnonzero(ends >= 0).tolist()
        return {
            "type": group["type"],
            "starts": starts[inside].tolist(),
            "ends": ends[inside].tolist(),
            "columns": {key: [values[row] for row in inside] for key, values in columns.items()},
        }

    def links(self) -> Iterator[dict[str, Any]]:
        """The links between the networks read so far."""
        ends = [link["end"] for link in self._links]
        for network, nodes in self._nodes.items():
            numbers = nodes.get_indexer(ends)
            for row in np.flatnonzero(numbers >= 0):
                yield self._links[row] | {"other": network, "end": int(numbers[row])}

    def left_out(self, network: str) -> int:
        """How many relationships join the network to nodes that were not read."""
        return int(self.db.read("backup/outside", network=network, networks=list(self._nodes))[0]["count"])


def stage_batches(writer: Writer, batches: Iterable[Batch], revision: str) -> np.ndarray:
    """Stage a network under a new revision. Returns each node's handle, by its number."""
    handles = np.empty(0, np.int64)
    for batch in batches:
        if "nodes" in batch:
            renewed = {"revision": revision} if "Network" in batch["labels"] else {}
            rows = [_mapped(decode, row) | renewed for row in batch["nodes"]]
            handles = np.append(handles, writer.stage_nodes(batch["labels"], rows))
        elif batch["starts"]:
            ends = handles[batch["starts"]], handles[batch["ends"]]
            writer.stage_relationships(batch["type"], *ends, _mapped(decode, batch["columns"]))
    return handles


def write_links(
    writer: Writer,
    links: Sequence[dict[str, Any]],
    handles: Mapping[str, np.ndarray],
    revisions: Mapping[str, str],
) -> int:
    """Create, in one transaction, links that start in the writer's network. Returns how many were made."""
    by_target = defaultdict(list)
    for link in links:
        start, end = handles[writer.network][link["start"]], handles[link["other"]][link["end"]]
        properties = _mapped(decode, link["properties"])
        by_target[link["other"]].append(
            {"start": int(start), "end": int(end), "type": link["type"], "properties": properties}
        )
    own = {"network": writer.network, "own_revision": revisions[writer.network]}
    return writer.commit(
        lambda transaction: sum(
            run(transaction, "backup/links", **own, other=other, revision=revisions[other], links=rows)[0][
                "count"
            ]
            for other, rows in by_target.items()
        )
    )
