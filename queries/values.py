"""The driver's values as plain Python. Nodes, relationships and paths are dicts that print as patterns."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from neo4j import graph, spatial, time

_NAMING_KEYS = ("id", "symbol", "name")
_SCALARS = frozenset({str, int, float, bool, type(None)})


def _braces(properties: Mapping[str, Any]) -> str:
    pairs = (
        f"{key}: {json.dumps(value, ensure_ascii=False, default=str)}" for key, value in properties.items()
    )
    return " {" + ", ".join(pairs) + "}" if properties else ""


class Node(dict[str, Any]):
    """A node's properties, those that name it first. Its labels are in ``labels``."""

    def __init__(self, labels: Iterable[str], properties: Mapping[str, Any]) -> None:
        keys = [*(key for key in _NAMING_KEYS if key in properties), *sorted(properties)]
        super().__init__({key: properties[key] for key in keys})
        self.labels = sorted(set(labels) - {"Ppi"})

    def __str__(self) -> str:
        return f"({''.join(f':{label}' for label in self.labels)}{_braces(self)})"

    def brief(self) -> str:
        """The node by its name alone, if it has one."""
        return next((f"({self[key]})" for key in _NAMING_KEYS if key in self), None) or str(self)


class Relationship(dict[str, Any]):
    """``type`` and ``properties``."""

    def __str__(self) -> str:
        return f"[:{self['type']}{_braces(self['properties'])}]"


class Path(dict[str, Any]):
    """``nodes`` and ``relationships``, in order. ``forward`` tells which are followed from their start."""

    forward: list[bool]

    def __str__(self) -> str:
        steps = zip(self["relationships"], self.forward, self["nodes"][1:], strict=True)
        return self["nodes"][0].brief() + "".join(
            ("-[:{}]->{}" if forward else "<-[:{}]-{}").format(link["type"], node.brief())
            for link, forward, node in steps
        )


def plain_value(value: Any) -> Any:
    """A value that needs no driver. Times keep microseconds, and a duration is ISO 8601 text."""
    if type(value) in _SCALARS:
        return value
    match value:
        case graph.Node():
            return Node(value.labels, plain_value(dict(value)))
        case graph.Relationship():
            return Relationship(type=value.type, properties=plain_value(dict(value)))
        case graph.Path():
            path = Path(nodes=plain_value(list(value.nodes)), relationships=plain_value(list(value)))
            path.forward = [link.start_node == node for link, node in zip(value, value.nodes, strict=False)]
            return path
        case spatial.Point():
            return {"srid": value.srid, **dict(zip("xyz", value, strict=False))}
        case time.Duration():
            return value.iso_format()
        case list():
            return [plain_value(item) for item in value]
        case dict():
            return {key: plain_value(item) for key, item in value.items()}
    return value.to_native() if hasattr(value, "to_native") else value
