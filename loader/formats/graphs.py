"""SIF, GraphML and graphs from Python: the formats that can also list a protein with no interaction."""

import re
from xml.parsers import expat

import numpy as np
import pandas as pd
import pyarrow as pa

from ppi.loader import strings
from ppi.loader.formats.declaration import Format
from ppi.loader.formats.interactions import by_relation, read_table
from ppi.loader.rows import Rows
from ppi.loader.table import Table

_RELATIONS = (
    r"pp|pd|dp|pr|rc|cr|gl|gi|gg|pm|mp|ppi|-|interacts([ _-]?with)?|binds|binding|physical|genetic|activates"
    r"|inhibits|in-complex-with|controls-[a-z-]+|neighbor-of|catalysis-precedes"
)


def _sif(rows: Rows) -> pd.DataFrame:
    table = rows.table
    # A table with a type in its second column may go on with scores, where SIF has more partners.
    if len(table.header or []) > 3 or any(re.fullmatch(r"-?\d*[.,]\d+", cell) for cell in table.values(3)):
        return read_table(rows)
    nodes = pd.DataFrame({"a": rows[0], "dropped": by_relation(rows[1]), "alone": rows[1] == ""})
    frame = nodes.join(rows.spread(2)["value"].rename("b"))
    return frame.assign(b=frame["b"].fillna(""))


def _graph(rows: Rows) -> pd.DataFrame:
    confidence = rows.numbers(rows[2], "confidence")
    return pd.DataFrame({"a": rows[0], "b": rows[1], "confidence": confidence, "alone": rows[1] == ""})


def _elements(table: Table) -> dict[str, list[dict[str, str]]]:
    """The nodes and the edges, each with its line, its XML attributes (as @name) and its data."""
    parser = expat.ParserCreate("utf-8", " ")
    parser.buffer_text = True
    found: dict[str, list[dict[str, str]]] = {"node": [], "edge": []}
    keys: dict[str | None, str] = {}
    inside: list[dict[str, str]] = []
    text: list[str] = []
    key = ""

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal key
        tag = tag.rpartition(" ")[2]
        text.clear()
        if tag == "key":
            keys[attributes.get("id")] = attributes.get("attr.name", attributes.get("id", "")).lower()
        elif tag == "data":
            key = keys.get(attributes.get("key"), attributes.get("key", ""))
        elif tag in found:
            inside.append({f"@{name}": value.strip() for name, value in attributes.items()})
            inside[-1]["@line"] = str(parser.CurrentLineNumber)
            found[tag].append(inside[-1])
        elif tag == "hyperedge":
            raise table.source.error(
                "a hyperedge is no pair. Give it as a complex.", parser.CurrentLineNumber
            )

    def end(tag: str) -> None:
        tag = tag.rpartition(" ")[2]
        if tag == "data" and inside:
            inside[-1][key] = "".join(text).strip()
        elif tag in found:
            inside.pop()

    def refuse_entity(*_: object) -> None:
        raise table.source.error(
            "GraphML has no use for XML entities. Remove them.", parser.CurrentLineNumber
        )

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text.append, refuse_entity
    try:
        for _, block in table.text.blocks():
            parser.Parse(block)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        problem = f"the XML is cut short or damaged ({expat.ErrorString(error.code)}). Export it again."
        raise table.source.error(problem, error.lineno) from error
    return found


def _graphml(table: Table) -> pd.DataFrame:
    found = _elements(table)
    nodes, edges = found["node"], found["edge"]
    name = {node.get("@id", ""): node.get("@id", "") for node in nodes}
    # Cytoscape, igraph and Gephi number their nodes, and keep the protein's name as data.
    if all(re.fullmatch(r"n?\d+", node) for node in name):
        for key in ("name", "shared name", "label"):
            if nodes and all(node.get(key) for node in nodes):
                table.note(f"proteins are named by the node attribute {key!r}")
                name = {node.get("@id", ""): node[key] for node in nodes}
                break
    present = {key for edge in edges for key in edge}
    score = next(
        (
            key
            for key in ("confidence", "combined_score", "score", "stringdb::score", "weight")
            if key in present
        ),
        "",
    )
    linked = {edge.get(end) for edge in edges for end in ("@source", "@target")}
    alone = [
        {"@source": node.get("@id", ""), "@line": node["@line"]}
        for node in nodes
        if node.get("@id") not in linked
    ]
    cells = [
        [name.get(end, end) if end else "" for end in (edge.get("@source", ""), edge.get("@target", ""))]
        + [edge.get(score, ""), edge.get("interaction", "")]
        for edge in edges + alone
    ]
    lines = np.array([int(edge["@line"]) for edge in edges + alone], int)
    rows = Rows(table, pa.array(cells, pa.list_(pa.large_string())), lines)
    return (
        _graph(rows).assign(dropped=by_relation(rows[3]))
        if len(rows)
        else pd.DataFrame({"a": strings.series(strings.arrow([]))})
    )


FORMATS = (
    Format(
        "sif",
        "SIF",
        ("interactions",),
        _sif,
        row=rf"[^\t]+\t({_RELATIONS})\t[^\t]*[^\t\d.,-]|[^\t]+\tp[pd]\t",
        suffix=".sif",
        distinctive=False,
        streamed=True,
    ),
    Format(
        "graphml",
        "GraphML",
        ("interactions",),
        _graphml,
        start=r"(?s)\s*<(?=.{0,5000}?graphml[\s>])",
        unit="elements",
    ),
    Format("graph", "a graph from Python", ("interactions",), _graph, streamed=True),
)
