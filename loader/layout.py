"""Finding the separator, the title rows and the header from the first lines of a table."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

WHITESPACE = " "
COMMENT_MARKS = ("#", "!", "//")
MISSING = ("", "-", "na", "n/a", "nan", "null", "none", "#n/a")
NUMBER = r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?"

_HEADER_WORDS = frozenset(
    """accession accessions acc alias aliases annotation annotations bait baits candidate candidates class
    column combined compartment compartments complex complexes confidence count counts description edge edges
    ensembl entrez entry essential essentiality essentials evidence expression feature first from gene genes
    geneid genename genesymbol group hgnc hit hits id identifier identifiers ids index interaction
    interactions interactor interactors known label labels left list localisation localization location
    locations loci locus member members name names ncbi network node nodes non nonessential number official
    orf orfs organism organisms ortholog orthologs orthologue orthologues partner partners preferred prey
    preys probability prot protein proteins proteinid rank ref right sample score scores second source species
    standard status string subunit subunits symbol symbols synonym synonyms systematic tag target targets
    term terms to type uniprot uniprotkb value vertex weight""".split()  # noqa: SIM905
)
_QUALIFIERS = frozenset("a b u v x y of in the go one two yeast human".split())  # noqa: SIM905
_TITLE_WORDS = _HEADER_WORDS | {"report", "table", "data", "export", "exported", "results", "supplementary"}


@dataclass(frozen=True)
class Line:
    """One of the first rows, with its cells trimmed and without the empty ones at its end."""

    number: int
    cells: list[str]

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith(COMMENT_MARKS)

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def key(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", name.lower())


def is_number(cell: str) -> bool:
    """Whether a cell is a number, with a decimal point or a decimal comma."""
    return re.fullmatch(NUMBER, cell) is not None


def mostly_numbers(cells: Sequence[str]) -> bool:
    """Whether over half of the cells that hold anything are numbers."""
    given = [cell for cell in cells if cell.lower() not in MISSING]
    return 2 * sum(map(is_number, given)) > len(given)


def shape(name: str) -> str:
    """The pattern of a name, which identifiers of one kind share: YAL001C gives AAA999A."""
    return re.sub(r"\d", "9", re.sub(r"[^\W\d_]", "A", name))


def _words(cell: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", cell)]


def _is_heading(cell: str) -> bool:
    """Made of the words that people name columns with."""
    if key(cell).rstrip("ab12") in _HEADER_WORDS or key(cell) in _HEADER_WORDS:
        return True
    words = set(_words(re.sub(r"\(.*\)", "", cell)))
    known = words & _HEADER_WORDS
    return bool(known) and (words <= known | _QUALIFIERS or " " in cell)


def find_separator(lines: Sequence[str]) -> str:
    """The separator that most lines hold. A tab if there is none, which leaves one column."""
    if hint := re.fullmatch(r'"?sep=(.)"?\s*', lines[0]):
        return hint[1]
    data = [line for line in lines if not line.startswith(COMMENT_MARKS)] or list(lines)
    # Quoted text and decimal commas between spaces say nothing about the separator.
    data = [re.sub(r'"[^"]*"|(?<=[^\s,] )\d+,\d+(?=\s|$)', "x", line[:2000]) for line in data]

    def usual(pattern: str) -> bool:
        return 2 * sum(re.search(pattern, line) is not None for line in data) >= len(data)

    tabbed = [index for index, line in enumerate(data) if re.search(r"\S *\t", line)]
    if tabbed and all(data[index].split() == data[index].strip().split("\t") for index in tabbed):
        if any("\t" not in line and " " in line.strip() for line in data[tabbed[0] :]):
            return WHITESPACE
    if usual(r"\S *\t+ *\S") or usual(r"^\t"):
        return "\t"
    marks = [mark for mark in ";,|" if usual(re.escape(mark))]
    if "|" in marks and usual(r"\|[^\s|]+ +[^\s|]"):
        marks.remove("|")
    if marks:
        first = Counter(found[0] for line in data if (found := re.search(f"[{''.join(marks)}]", line)))
        return first.most_common(1)[0][0]
    if usual(r"\S +\S") and not (len(data) == 2 and " " not in data[1].strip()):
        return WHITESPACE
    # Rows of unequal length, most of which hold one name.
    return next((mark for mark in ",;" if any(re.search(rf"\S{mark}\S", line) for line in data[1:])), "\t")


def _is_header(line: Line, below: Sequence[Line], recurs: Callable[[str], bool]) -> bool:
    body = [row for row in below if row.cells != line.cells]
    # Names such as gene1 and gene2 are no headings where the rows below hold gene3.
    stems = {cell.rstrip("0123456789") for row in body[1:] or body for cell in row.cells[:3]}
    numbered = [cell for cell in line.cells[:3] if cell[-1:].isdigit()]
    headings = [cell for cell in line.filled if _is_heading(cell)]
    headings = [
        c for c in headings if c not in numbered or not (c.rstrip("0123456789") in stems or recurs(c))
    ]
    first = line.filled[0]
    like_data = any(shape(first) == shape(row.filled[0]) for row in body)
    if first in headings and first not in numbered and not (first in stems and len(body) > 1):
        # A gene may be called SET or `to`; its neighbour then looks like data too.
        return (
            len(headings) > 1
            or len(line.filled) == 1
            or len(first) > 3
            or first.lower() == "id"
            or (not any(shape(line.filled[1]) == shape(cell) for row in body for cell in row.filled[1:2]))
        )
    if len(headings) > 1 and 2 * len(headings) > len(line.filled) and not set(headings) <= stems:
        return True
    for column, cell in enumerate(line.cells[:20]):
        under = [row.cells[column] for row in body if column < len(row.cells)]
        if not cell and column == 0 and under and all(under) and len(line.filled) > 1:
            return True
        if cell.lower() not in MISSING and not is_number(cell) and mostly_numbers(under):
            if cell in headings or not (like_data or recurs(first) or re.search(r"\d", first)):
                return True
    # Plain words above identifiers that all hold a digit.
    words = all(re.fullmatch(r"[^\W\d][a-zà-ÿ]{3,}([ _]?\w)?", cell) for cell in line.filled)
    coded = len(body) > 2 and all(re.search(r"\d", row.filled[0]) for row in body)
    return words and coded and first.lower() not in MISSING and not like_data and not recurs(first)


def _is_title(line: Line, below: Sequence[Line], width: int, separator: str) -> bool:
    if line.cells[0].startswith("sep=") or line.filled[0].endswith(":"):
        return True
    if any(shape(line.filled[0]) == shape(row.filled[0]) for row in below[1:]):
        if not set(_words(" ".join(line.filled))) & _TITLE_WORDS - {"to", "id"} or len(line.filled) == width:
            return False
    worded = bool(set(_words(" ".join(line.filled))) & _TITLE_WORDS)
    set_apart = below[0].number > line.number + 1
    if len(line.filled) == 1:
        spaced = " " in line.filled[0] and sum(" " in row.filled[0] for row in below) * 2 <= len(below)
        return (spaced and (width > 1 or set_apart or not worded)) or (width > 1 and (worded or set_apart))
    if separator == WHITESPACE:
        return worded and (set_apart or len(line.filled) != width)
    return False


def find_header(
    lines: Sequence[Line], separator: str, wanted: bool | None, recurs: Callable[[str], bool]
) -> tuple[Line | None, int]:
    """The header, if any, and the number of the first line that may hold data.

    Args:
        wanted: the user's own word on whether there is a header.
        recurs: whether a cell's text occurs again in the file, as a protein's name does.
    """
    data = [line for line in lines if not line.is_comment]
    if not data:
        return None, lines[-1].number + 1
    width = Counter(len(line.filled) for line in data[len(data) // 2 :]).most_common(1)[0][0]
    start = 0
    while wanted is not False and start < min(30, len(data) - 1):
        if not _is_title(data[start], data[start + 1 :], width, separator):
            break
        start += 1
    first, below = data[start], data[start + 1 :]
    if wanted is False:
        return None, first.number
    if _is_header(first, below, recurs) or (
        len(below) > 1 and "" in first.cells and len(first.filled) < width
    ):
        # A row of group names may stand above the header proper.
        if len(below) > 1 and all(map(_is_heading, below[0].filled)):
            if _is_header(below[0], below[1:], recurs):
                return below[0], below[0].number + 1
    if _is_header(first, below, recurs):
        return first, first.number + 1
    if len(below) > 1 and all(map(_is_heading, below[0].filled)) and _is_header(below[0], below[1:], recurs):
        if not re.search(r"\d", "".join(first.cells)):
            return below[0], below[0].number + 1
    for comment in [line for line in lines if line.number < first.number and line.is_comment][-1:]:
        cells = [comment.cells[0].lstrip("#!/ "), *comment.cells[1:]]
        cells = cells[1:] if separator == WHITESPACE and not cells[0] else cells
        fits = len(cells) == max(len(line.cells) for line in data) and ":" not in cells[0]
        if fits and (wanted or any(map(_is_heading, cells))):
            return Line(comment.number, cells), first.number
    return (first, first.number + 1) if wanted else (None, first.number)
