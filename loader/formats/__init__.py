"""Every format that ppi reads, and how one is chosen for a file."""

import re

from ppi.loader import layout
from ppi.loader.formats import (
    aliases,
    complexes,
    gene_ontology,
    graphs,
    interactions,
    labels,
    locations,
    measurements,
    mitab,
    orthologs,
    string,
)
from ppi.loader.formats.declaration import Format
from ppi.loader.table import Table

FORMATS: tuple[Format, ...] = tuple(
    declared
    for family in (
        *(gene_ontology, string, mitab, interactions, graphs, complexes),
        *(orthologs, locations, labels, aliases, measurements),
    )
    for declared in family.FORMATS
)
_WEB_PAGE = r"(?is)\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|head|body|title|h1|error)\b"


def _header_line(format: Format, table: Table) -> layout.Line | None:
    for line in table.top[:60]:
        if all(re.search(f"(?m)^(?:{pattern})$", line.keys) for pattern in format.header):
            return line
    return None


def _fits(format: Format, table: Table) -> bool:
    if format.suffix and table.source.path and format.suffix in table.source.path.suffixes:
        return True
    if format.start:
        return re.match(format.start, table.start) is not None
    header = _header_line(format, table) if format.header else None
    if format.header and (header is None or table.source.settings.get("header") is False):
        return False
    if format.row is None:
        return header is not None
    after = header.number if header else 0
    rows = [line for line in table.top if line.number > after and not line.is_comment]
    rows = [line for line in rows if len(line.cells) > 1][:40] or rows[:40]
    fitting = sum(re.match(format.row, "\t".join(line.cells)[:50_000]) is not None for line in rows)
    return fitting > 0 and fitting >= 0.8 * (len(rows) - 1)


def _chosen(table: Table, kind: str) -> Format:
    source = table.source
    own = [format for format in FORMATS if kind in format.kinds]
    if name := source.settings.get("format"):
        named = [format for format in own if format.name == name]
        if not named:
            names = ", ".join(dict.fromkeys(format.name for format in own))
            raise source.error(f"there is no format {name!r} for {kind}. The formats are: {names}.")
        return next((format for format in named if _fits(format, table)), named[0])
    plain = [format for format in own if format.name == "table"]
    if plain and "columns" in source.settings:
        return plain[0]
    if fitting := next((format for format in own if _fits(format, table)), None):
        return fitting
    if other := next((format for format in FORMATS if format.distinctive and _fits(format, table)), None):
        option = {"labels": "--essential", "interactions": "the first argument of `ppi load`"}
        raise table.error(
            f"this looks like {other.title}, which holds {other.kinds[0]}, not {kind}. Give it as "
            f"{option.get(other.kinds[0], '--' + other.kinds[0])}"
            + (f", or choose its columns with {source.remedy('columns', '1,2')}." if plain else ".")
        )
    if not plain:
        raise table.error(f"this is not {' or '.join(format.title for format in own)}. Check the path.")
    return plain[0]


def recognise(table: Table, kind: str) -> Format:
    """Choose the format of a table that should hold ``kind``, and settle its header."""
    source = table.source
    if re.match(_WEB_PAGE, table.start):
        raise table.error("this is a web page (HTML), not data. Download the file itself again.")
    if table.start.startswith("version https://git-lfs"):
        raise table.error("this is a Git LFS pointer, not data. Download the file itself.")
    format = _chosen(table, kind)
    if format.unit != "rows":
        return format
    if re.match(r'\s*(<[?!a-zA-Z][^\n]*>\s*(\n\s*)?<|\{\s*"|\[\s*[{\["]|%PDF-|\{\\rtf)', table.start):
        raise table.error("this is XML, JSON or a document, not a table. Export it as delimited text.")
    if format.header:
        if (line := _header_line(format, table)) is None:
            raise table.error(f"it lacks the header of {format.title}. Correct the setting `format`.")
        table.use_header(line, line.number + 1)
    elif format.row and "header" not in source.settings:
        # These formats are known by their rows, so whatever stands above the first such row is no data.
        lines = table.top
        at = next((i for i, line in enumerate(lines) if re.match(format.row, "\t".join(line.cells))), 0)
        table.find_header()
        headed = at == 1 and not re.search(r"\d\d|^!", lines[0].cells[0])
        if table.first > lines[at].number or (headed and len(lines[0].cells) > 8):
            table.use_header(lines[0] if headed else None, lines[at].number)
    else:
        table.find_header()
    if not table.sample:
        raise table.error(
            "there are no rows of data. If the first row is data, say so with "
            f"{source.remedy('header', 'false')}."
        )
    return format
