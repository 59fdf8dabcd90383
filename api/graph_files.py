"""Networks as Cytoscape reads them: GraphML, and CX2 (Cytoscape Exchange Format, version 2)."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import pyarrow as pa

from ppi.graphs import Graph
from ppi.property_columns import PLAIN_TYPES, as_text, records

_CHUNK = 50_000
# XML 1.0 has no way to hold these, not even as references.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_REFERENCES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}


def _xml(text: str) -> str:
    return escape(_NOT_IN_XML.sub(lambda found: ascii(found[0])[1:-1], text), _REFERENCES)


def _data_elements(table: pa.Table, prefix: str, count: int) -> Iterator[str]:
    """The ``data`` elements of each row, joined."""
    for start in range(0, count, _CHUNK):
        columns = [[""] * min(_CHUNK, count - start)]
        for number, column in enumerate(table.slice(start, _CHUNK).columns):
            texts = as_text(column).to_pylist()
            if column.type == pa.float64():
                texts = [text and text.replace("inf", "Infinity") for text in texts]
            elif column.type not in PLAIN_TYPES:
                texts = [text and _xml(text) for text in texts]
            opening = f'<data key="{prefix}{number}">'
            columns.append(["" if text is None else f"{opening}{text}</data>" for text in texts])
        yield from map("".join, zip(*columns, strict=True))


def write_graphml(graph: Graph, path: Path) -> None:
    """A node's id is the protein's. GraphML has no lists, so their items are joined by ``|``."""
    ids = [_xml(id) for id in graph.proteins["id"].to_pylist()]
    proteins = graph.proteins.drop_columns("id")
    with path.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        file.write('<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        for owner, table in (("node", proteins), ("edge", graph.interactions)):
            file.writelines(
                f'<key id="{owner[0]}{number}" for="{owner}" attr.name="{_xml(field.name)}" '
                f'attr.type="{PLAIN_TYPES.get(field.type, "string")}"/>\n'
                for number, field in enumerate(table.schema)
            )
        file.write(f'<graph id="{_xml(graph.name)}" edgedefault="undirected">\n')
        file.writelines(
            f'<node id="{id}">{data}</node>\n'
            for id, data in zip(ids, _data_elements(proteins, "n", len(ids)), strict=True)
        )
        data_of_edges = _data_elements(graph.interactions, "e", len(graph.a))
        file.writelines(
            f'<edge source="{ids[a]}" target="{ids[b]}">{data}</edge>\n'
            for a, b, data in zip(graph.a.tolist(), graph.b.tolist(), data_of_edges, strict=True)
        )
        file.write("</graph>\n</graphml>\n")


def _freed(table: pa.Table, *reserved: str) -> pa.Table:
    """Move users' properties out of the way of the names that CX2 reserves."""
    names = list(table.column_names)
    for number, name in enumerate(table.column_names):
        if name in reserved:
            while name in names:
                name = f"user_{name}"
            names[number] = name
    return table.rename_columns(names)


def _declarations(table: pa.Table) -> dict[str, dict[str, str]]:
    def declared(type: pa.DataType) -> str:
        return (
            f"list_of_{declared(type.value_type)}"
            if pa.types.is_list(type)
            else PLAIN_TYPES.get(type, "string")
        )

    return {field.name: {"d": declared(field.type)} for field in table.schema}


def _style(proteins: pa.Table) -> dict[str, Any]:
    """Names as labels, known essentials as diamonds, and better ranks in darker blue."""

    def mapping(kind: str, attribute: str, **definition: Any) -> dict[str, Any]:
        return {"type": kind, "definition": {"attribute": attribute, **definition}}

    nodes = {"NODE_LABEL": mapping("PASSTHROUGH", "name", type="string")}
    if "essential" in proteins.column_names:
        shapes = [{"v": True, "vp": "diamond"}, {"v": False, "vp": "round-rectangle"}]
        nodes["NODE_SHAPE"] = mapping("DISCRETE", "essential", type="boolean", map=shapes)
    if "rank" in proteins.column_names:
        dark, pale, last = (
            "#4292C6",
            "#F7FBFF",
            max(filter(None, proteins["rank"].to_pylist()), default=1) + 1,
        )
        closed, open = {"includeMin": True, "includeMax": True}, {"includeMin": False, "includeMax": False}
        ramp = [
            {"max": 1, "maxVPValue": dark, **open},
            {"min": 1, "max": last, "minVPValue": dark, "maxVPValue": pale, **closed},
            {"min": last, "minVPValue": pale, **open},
        ]
        nodes["NODE_BACKGROUND_COLOR"] = mapping("CONTINUOUS", "rank", type="long", map=ramp)
    node = {"NODE_SHAPE": "ellipse", "NODE_WIDTH": 45, "NODE_HEIGHT": 45, "NODE_BORDER_WIDTH": 1}
    default = {
        "network": {"NETWORK_BACKGROUND_COLOR": "#FFFFFF"},
        "node": {**node, "NODE_BACKGROUND_COLOR": "#DEEBF7", "NODE_BORDER_COLOR": "#525252"},
        "edge": {"EDGE_LINE_COLOR": "#BDBDBD", "EDGE_WIDTH": 1},
    }
    return {"default": default, "nodeMapping": nodes, "edgeMapping": {}}


def write_cx2(graph: Graph, path: Path) -> None:
    """CX2 forbids an attribute ``id``, and wants the symbol as ``name`` and the id as ``represents``."""
    ids = graph.proteins["id"]
    symbols = as_text(graph.proteins["symbol"]) if "symbol" in graph.proteins.column_names else ids
    proteins = _freed(graph.proteins.drop_columns("id"), "name", "represents", "alias")
    proteins = proteins.rename_columns(
        [{"aliases": "alias"}.get(name, name) for name in proteins.column_names]
    )
    proteins = proteins.add_column(0, "represents", ids).add_column(0, "name", symbols.fill_null(ids))
    interactions = _freed(graph.interactions, "id")
    declarations = {
        "networkAttributes": {"name": {"d": "string"}},
        "nodes": _declarations(proteins),
        "edges": _declarations(interactions),
    }
    edges = zip(
        graph.a.tolist(), graph.b.tolist(), records(interactions, len(graph.a), finite=True), strict=True
    )
    aspects: dict[str, list[dict[str, Any]]] = {
        "attributeDeclarations": [declarations],
        "networkAttributes": [{"name": graph.name}],
        "nodes": [{"id": id, "v": v} for id, v in enumerate(records(proteins, len(proteins), finite=True))],
        "edges": [{"id": id, "s": a, "t": b, "v": v} for id, (a, b, v) in enumerate(edges)],
        "visualProperties": [_style(proteins)],
    }
    document = [
        {"CXVersion": "2.0", "hasFragments": False},
        {"metaData": [{"name": name, "elementCount": len(elements)} for name, elements in aspects.items()]},
        *({name: elements} for name, elements in aspects.items()),
        {"status": [{"error": "", "success": True}]},
    ]
    path.write_text(json.dumps(document, separators=(",", ":"), allow_nan=False), "utf-8")
